"""Reading a class list: a gradebook's export, an address book, or a name on each line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from fishlab.classroom.canvas import CanvasExport, is_canvas_export
from fishlab.classroom.columns import judge
from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.people import Person, address_in, tidy, words
from fishlab.classroom.roles import Role, people_in, with_choices
from fishlab.classroom.sheets import ROWS, Allowance, Sheet, filled
from fishlab.classroom.titles import hint
from fishlab.refusal import Refusal

_NOT_A_STUDENT = re.compile(r"(class |overall )?(average|total|date|(max )?points( possible)?)")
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
    elif (header_at := _header_place(rows)) is None:
        people = (person for cells in rows for person in _people_on_a_line(cells))
        roster = Roster(list(islice(people, ROWS.most + 1)))
        Allowance().spend(ROWS, len(roster.people))
    else:
        titles = tuple(map(tidy, rows[header_at]))
        body = [
            list(map(tidy, cells)) for cells in rows[header_at + 1 :] if cells != rows[header_at]
        ]
        roles = with_choices(judge(titles, body, Directory([])), choices.get(titles, {}))
        roster = Roster(_students(body, roles), titles, roles, body[-1] if body else ())
    roster.people = list(dict.fromkeys(filter(None, roster.people)))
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
        is_above_keys = not any(map(_is_key, cells)) and any(
            title.strip() and _is_key(cell)
            for below in rows[place + 1 : place + 5]
            for title, cell in zip(cells[1:], below[1:], strict=False)
        )
        if titles or is_above_keys:
            ranked.append((titles, filled(cells), -place))
    return -max(ranked)[2] if ranked else None


def _is_key(cell: str) -> bool:
    return bool(address_in(cell) or re.fullmatch(r"\s*\w{0,4}\d+\s*", cell[:40]))


def _students(body: list[list[str]], roles: Sequence[Role]) -> list[Person]:
    """Gradebooks have rows for dates, points and averages, with only a label to name them."""
    people = [(people_in(cells, roles)[0], cells) for cells in body]
    in_use = [place for place, role in enumerate(roles) if role != "ignored"]

    def is_a_label(person: Person, cells: list[str]) -> bool:
        given = filled([cells[place] for place in in_use if place < len(cells)])
        has_only_half_a_name = given == 1 and len(in_use) > 2 and "surname" in roles and person.name
        return bool(
            has_only_half_a_name or (given == 1 and _NOT_A_STUDENT.fullmatch(words(person.name)))
        )

    return [person for person, cells in people if not is_a_label(person, cells)]


def _people_on_a_line(cells: list[str]) -> list[Person]:
    if entries := _ADDRESS_BOOK_ENTRY.findall(",".join(cells)):
        return [Person(tidy(name).strip(' ,;"'), address_in(address)) for name, address in entries]
    addresses = [address for cell in cells if (address := address_in(cell))]
    if len(addresses) == filled(cells):
        rest = tidy(cells[0].replace(addresses[0], "")).strip(" ()-") if len(cells) == 1 else ""
        return [Person(rest, address) for address in addresses]
    keys = [tidy(cell) for cell in cells if _is_key(cell) and not address_in(cell)]
    parts = [cell for cell in cells if cell.strip() and not _is_key(cell)]
    parts[1:] = [part for part in parts[1:2] if not re.search(r"\d", part)]
    # "Doe, Sam" has a space after its comma. Two columns of a sheet do not.
    name = ("," if parts[1:] and parts[1].startswith(" ") else " ").join(parts)
    name = re.sub(r"^(\d+[.)]|[-*•]) ", "", tidy(name))
    return [Person(name, next(iter(addresses), ""), next(iter(keys), ""))]
