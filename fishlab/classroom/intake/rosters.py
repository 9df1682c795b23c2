"""Reading a class list: a gradebook's export, an address book, or a name on each line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import astuple

from fishlab.classroom.intake.columns import judge
from fishlab.classroom.intake.untitled import is_key, untitled
from fishlab.classroom.matching import names
from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.people import Person, address_in, is_a_label, plain_id, tidy
from fishlab.classroom.reading.canvas import CanvasExport, is_canvas_export
from fishlab.classroom.reading.roles import Role, people_in, with_choices
from fishlab.classroom.reading.sheets import ROWS, Allowance, Sheet, filled
from fishlab.classroom.reading.titles import hint
from fishlab.refusal import Refusal

_MOST_NAMESAKES = 10
_ADDRESS_BOOK_ENTRY = re.compile(r"(?:^|(?<=>))([^<>]{0,200})<([^<>\s]+@[^<>\s]+)>")


@dataclass
class Roster:
    people: list[Person]
    # These three are empty for a list that has no columns to choose among.
    titles: tuple[str, ...] = ()
    roles: tuple[Role, ...] = ()
    example: Sequence[str] = ()


def read_roster(sheet: Sheet, choices: Mapping[tuple[str, ...], Mapping[int, Role]]) -> Roster:
    """`choices` are the roles that the teacher has given to columns, by a sheet's titles."""
    rows = [line.cells for line in sheet.lines]
    if is_canvas_export(sheet):
        roster = Roster(CanvasExport(sheet).people)
    elif (header_at := _header_place(rows)) is None and not _is_a_table(rows):
        people = (person for cells in rows for person in _people_on_a_line(cells))
        roster = Roster(list(islice(people, ROWS.most + 1)))
        Allowance().spend(ROWS, len(roster.people))
        roster.people = _without_labels(roster.people)
    else:
        header = [] if header_at is None else rows[header_at]
        body = [list(map(tidy, cells)) for cells in rows[header_at or 0 :] if cells != header]
        titles, roles = _titled(header, body) if header else untitled(body)
        roles = with_choices(roles, choices.get(titles, {}))
        roster = Roster(_students(body, roles), titles, roles, body[len(body) // 2] if body else ())
    roster.people = _each_once(filter(None, roster.people))
    if not (roster.people or roster.example):
        raise Refusal(f"{sheet.origin} has no names or emails in it.")
    return roster


def _header_place(rows: list[list[str]]) -> int | None:
    """The fullest early row that has titles in it, or only words above ids and addresses."""
    ranked = []
    for place, cells in enumerate(rows[:10]):
        if any(map(address_in, cells)):
            break
        titles = sum(hint(cell).strength == 2 for cell in cells[:50])
        is_above_keys = not any(map(is_key, cells)) and any(
            title.strip() and is_key(cell)
            for below in rows[place + 1 : place + 5]
            for title, cell in zip(cells[1:], below[1:], strict=False)
        )
        if titles or is_above_keys:
            ranked.append((titles, filled(cells), -place))
    return -max(ranked)[2] if ranked else None


def _is_a_table(rows: list[list[str]]) -> bool:
    """“Doe, Sam” has a space after its comma. Two columns of a sheet do not."""
    in_columns = sum(
        filled(cells) > (3 if cells[1].startswith(" ") else 1) and "<" not in "".join(cells)
        for cells in rows
        if cells[1:]
    )
    return 2 * in_columns > len(rows) and not all(map(address_in, filter(None, rows[0])))


def _titled(header: list[str], body: list[list[str]]) -> tuple[tuple[str, ...], tuple[Role, ...]]:
    titles = tuple(map(tidy, header))
    return titles, judge(titles, body, Directory([]))


def _students(body: list[list[str]], roles: Sequence[Role]) -> list[Person]:
    """Gradebooks have rows for dates, points and averages, with only a label to name them."""
    people = [(people_in(cells, roles)[0], cells) for cells in body]
    in_use = [place for place, role in enumerate(roles) if role != "ignored"]

    def has_only_half_a_name(person: Person, cells: list[str]) -> bool:
        given = filled([cells[place] for place in in_use if place < len(cells)])
        return bool(given == 1 and len(in_use) > 2 and "surname" in roles and person.name)

    return _without_labels([one for one, cells in people if not has_only_half_a_name(one, cells)])


def _without_labels(people: list[Person]) -> list[Person]:
    """Such as “Total 28”, or “Printed 10/15/2026” where the students have ids or addresses."""
    most_have_keys = 2 * sum(bool(one.details) for one in people) > len(people)

    def is_a_student(person: Person) -> bool:
        said = f"{person.name} {person.number} {person.login}"
        is_a_count = not re.search(r"[^\W\d]", said)
        is_dated = not person.details and re.search(r"\d", person.name)
        return not (is_a_label(said) or (most_have_keys and (is_a_count or is_dated)))

    return [one for one in people if one.email or is_a_student(one)]


def _each_once(people: Iterable[Person]) -> list[Person]:
    """A student in two groups is listed twice. Twins who share an address stay apart."""
    found: list[Person] = []
    places: dict[str, list[int]] = defaultdict(list)
    for person in people:
        keys = [key.casefold() for key in astuple(person) if key]
        near = (place for key in keys for place in places[key][-_MOST_NAMESAKES:])
        place = next((one for one in near if _is_same(found[one], person)), len(found))
        earlier = found[place] if place < len(found) else person
        pairs = zip(astuple(earlier), astuple(person), strict=True)
        found[place : place + 1] = [Person(*(ours or theirs for ours, theirs in pairs))]
        for key in keys:
            places[key].append(place)
    return found


def _is_same(one: Person, other: Person) -> bool:
    # An initial, as in “M. Ortiz”, says nothing against it.
    spelled_out = (
        tuple(w for w in names.parsed(p.name) if len(w) > 1 or not w.isascii())
        for p in (one, other)
    )
    if names.are_two_peoples(*spelled_out):
        return False
    ours, theirs = ([part.casefold() for part in astuple(person)] for person in (one, other))
    keys = [a == b for a, b in zip(ours[1:], theirs[1:], strict=True) if a and b]
    return ours == theirs or (bool(keys) and all(keys)) or ours[1] == theirs[1] != ""


def _people_on_a_line(cells: list[str]) -> list[Person]:
    if entries := _ADDRESS_BOOK_ENTRY.findall(",".join(cells)):
        return [Person(tidy(name).strip(' ,;"'), address_in(address)) for name, address in entries]
    addresses = [address for cell in cells if (address := address_in(cell))]
    if len(addresses) == filled(cells):
        rest = tidy(cells[0].replace(addresses[0], "")).strip(" ()-") if len(cells) == 1 else ""
        return [Person(rest, address) for address in addresses]
    keys = [plain_id(tidy(cell)) for cell in cells if is_key(cell) and not address_in(cell)]
    parts = [cell for cell in cells if cell.strip() and not is_key(cell)]
    parts[1:] = [part for part in parts[1:2] if not re.search(r"\d", part)]
    # "Doe, Sam" has a space after its comma. Two columns of a sheet do not.
    name = ("," if parts[1:] and parts[1].startswith(" ") else " ").join(parts)
    name = re.sub(r"^(\d+[.)]|[-*•]) ", "", tidy(name))
    return [Person(name, next(iter(addresses), ""), next(iter(keys), ""))]
