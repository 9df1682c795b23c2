"""What each column of a sheet is: judged by its cells, its fit with a class list and its title."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fishlab.classroom.matching.directory import Directory, Places
from fishlab.classroom.people import Person, address_in, plain_id
from fishlab.classroom.reading.roles import LOGIN, Cells, Role, people_in, says_who
from fishlab.classroom.reading.titles import hint
from fishlab.learning import code

_CELLS_SAMPLED = 20_000
_WORD = r"[^\W\d_][^\s\d,;:!?/@]*"
_NAME = re.compile(rf"{_WORD}(?:,? {_WORD}){{0,5}}")
_ID = re.compile(r"[A-Za-z]{0,4}-?\d{1,12}")


class _Column:
    def __init__(self, place: int, title: str, cells: list[str]) -> None:
        self.place, self.hint = place, hint(title)
        self.cells = [plain_id(cell) if says_who(cell) else "" for cell in cells]
        self.filled = list(filter(None, self.cells))
        self.distinct = len({cell.casefold() for cell in self.filled})

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.filled) > len(self.filled)

    @cached_property
    def holds_addresses(self) -> bool:
        return self.mostly(address_in)

    @cached_property
    def holds_names(self) -> bool:
        return self.mostly(_NAME.fullmatch)

    @cached_property
    def holds_single_words(self) -> bool:
        return self.mostly(lambda cell: " " not in cell)

    @property
    def holds_long_ids(self) -> bool:
        return self.mostly(lambda cell: len(cell) > 3 and _ID.fullmatch(cell))

    def strength(self, *parts: str) -> int:
        return self.hint.strength if self.hint.part in parts else 0


@dataclass
class _Option:
    """One way to fill a role: a column, or a name's column and then its surnames'."""

    role: Role
    columns: tuple[_Column, ...]
    title_strength: int
    # Whether what it holds would be enough, with no title and no list to go by.
    is_plausible: bool = False
    # Whether it could fit a list by luck, as scores and row numbers do.
    needs_support: bool = False
    pointed_to: Sequence[Places] = ()

    @property
    def roles(self) -> list[Role]:
        return [self.role if column is self.columns[0] else "surname" for column in self.columns]

    @cached_property
    def people(self) -> list[Person]:
        rows = zip(*(column.cells for column in self.columns), strict=True)
        return [people_in(cells, self.roles)[0] for cells in rows]

    @cached_property
    def fit(self) -> int:
        return len(set(filter(None, self.pointed_to)))

    def agreement(self, other: "_Option") -> int:
        """In how many rows both point to one student, less those in which they point to two."""
        pairs = zip(self.pointed_to, other.pointed_to, strict=True)
        return sum(1 if ours & theirs else -1 for ours, theirs in pairs if ours and theirs)


def judge(titles: Cells, rows: Sequence[Cells], class_list: Directory) -> tuple[Role, ...]:
    sample = rows[:: 1 + len(rows) * len(titles) // _CELLS_SAMPLED]
    columns = [
        _Column(place, title, [row[place] if place < len(row) else "" for row in sample])
        for place, title in enumerate(titles)
    ]
    own = [column for column in columns if column.filled and not column.hint.is_someone_elses]
    contests = _without_shared(
        [_addresses(own), _names(own), _logins(own), _numbers(own), _accounts(own)]
    )
    for options in contests:
        for option in options:
            # Any two columns side by side might hold a part of some name.
            is_guess = len(option.columns) > 1 and not option.title_strength
            option.pointed_to = [class_list.pointed_to(one, is_guess) for one in option.people]
    roles: dict[int, Role] = {}
    picked: dict[int, _Option] = {}
    # Twice, since a column picked for a later role can settle an earlier one.
    for number, options in [*enumerate(contests)] * 2:
        free = [one for one in options if not any(c.place in roles for c in one.columns)]
        if number not in picked and (best := _best(free, [*picked.values()], class_list)):
            picked[number] = best
            for option in [best, *(one for one in free if _is_asked_again(one, best))]:
                if roles.keys().isdisjoint(places := [column.place for column in option.columns]):
                    roles |= dict(zip(places, option.roles, strict=True))
    for place in _code_places(columns, rows):
        roles.setdefault(place, "code")
    return tuple(roles.get(place, "ignored") for place in range(len(titles)))


def _code_places(columns: list[_Column], rows: Sequence[Cells]) -> list[int]:
    """Not a partner's, nor the question's own example, which Moodle repeats in every row."""
    codes: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for place, cell in enumerate(row[: len(columns)]):
            if code.resembles_one(cell):
                codes[place].append(cell)
    own = [
        place
        for place, found in codes.items()
        if not columns[place].hint.is_a_partners and (len(found) == 1 or len(set(found)) > 1)
    ]
    return own or list(codes)


def _addresses(columns: list[_Column]) -> list[_Option]:
    return [
        _Option("login", (column,), column.strength("login"), is_plausible=True)
        for column in columns
        if column.holds_addresses and not column.mostly(lambda cell: " <" in cell)
    ]


def _logins(columns: list[_Column]) -> list[_Option]:
    return [
        _Option("login", (column,), column.strength("login"), needs_support=column.holds_names)
        for column in columns
        if column.mostly(LOGIN.fullmatch)
        if column.hint.part == "login" or not (column.hint.part or column.mostly(str.isdigit))
    ]


def _numbers(columns: list[_Column]) -> list[_Option]:
    return [
        _Option(
            "number",
            (column,),
            0 if column.hint.is_bare_id else column.strength("number"),
            is_plausible=column.holds_long_ids and column.distinct == len(column.cells) > 1,
            needs_support=not column.holds_long_ids,
        )
        for column in columns
        if column.mostly(LOGIN.fullmatch if column.hint.part == "number" else _ID.fullmatch)
        or column.mostly(str.isdigit)
    ]


def _accounts(columns: list[_Column]) -> list[_Option]:
    """Canvas's quiz report calls it "id", as other forms call their row numbers."""
    return [
        _Option("account", (column,), column.strength("account"), needs_support=True)
        for column in columns
        if column.hint.part == "account" or (column.hint.is_bare_id and column.mostly(str.isdigit))
    ]


def _names(columns: list[_Column]) -> list[_Option]:
    def titled(*parts: str) -> list[_Column]:
        return [one for one in columns if one.hint.part in parts and one.mostly(_is_short)]

    firsts, lasts, wholes = titled("first"), titled("last"), titled("name")
    # Beside "Vorname" or "Prénom", a plain "Name" or "Nom" is the surname, and the other way round.
    halves = [one for one in wholes if one.holds_single_words] or wholes * (not firsts)
    givens = firsts or [one for one in halves if lasts]
    surnames = lasts or [one for one in halves if firsts]
    options = [
        _Option("name", (given, *surnames[:2]), given.hint.strength) for given in givens if surnames
    ]
    used = {column for option in options for column in option.columns}
    options += [
        _Option("name", (one,), one.hint.strength)
        for one in [*wholes, *firsts, *lasts]
        if one not in used
    ]
    unknown = [one for one in columns if one.holds_names and one not in used]
    options += [
        _Option("name", pair, 0, is_plausible=all(map(_holds_capitalised_words, pair)))
        for pair in pairwise(unknown)
        if pair[1].place == pair[0].place + 1 and pair[0].holds_single_words
    ]
    return options + [
        _Option("name", (one,), 0, is_plausible=_holds_whole_names(one))
        for one in columns
        if not one.hint.part and (one.holds_names or one.mostly(lambda cell: " <" in cell))
    ]


def _is_short(cell: str) -> bool:
    return cell.count(" ") < 7 and not re.match(r"\d+[/:-]\d", cell)


def _holds_capitalised_words(column: _Column) -> bool:
    return column.mostly(lambda cell: not (cell[0].islower() or cell.split()[-1][0].islower()))


def _holds_whole_names(column: _Column) -> bool:
    in_address_book = column.mostly(lambda cell: " <" in cell)
    return in_address_book or (_holds_capitalised_words(column) and not column.holds_single_words)


def _without_shared(contests: list[list[_Option]]) -> list[list[_Option]]:
    """Such as the class's own address, or its period, which would make many students into one."""

    def distinct(option: _Option) -> int:
        return len({str(person).casefold() for person in option.people if person})

    telling = [one for group in contests for one in group if one.title_strength or one.is_plausible]
    students = max(map(distinct, telling), default=0)
    return [
        [
            one
            for one in group
            if min(students, sum(map(bool, one.people))) <= 2 * distinct(one)
            or (one.role == "name" and one.title_strength == 2)
        ]
        for group in contests
    ]


def _best(options: list[_Option], picked: list[_Option], class_list: Directory) -> _Option | None:
    """None if two fit the list equally well and disagree: one may be a partner's."""

    def support(option: _Option) -> int:
        return sum(map(option.agreement, picked))

    def is_credible(option: _Option) -> bool:
        if option.title_strength:
            return option.title_strength == 2 or support(option) >= 0
        if option.needs_support:
            return 2 * support(option) > sum(map(bool, option.people))
        if option.fit:
            return support(option) >= 0
        return option.is_plausible and (option.role == "login" or not class_list.people)

    credible = list(filter(is_credible, options))
    # One lucky row is too little to overrule a title.
    least_fit = 1 if any(one.fit > 1 for one in credible) else 0

    def rank(option: _Option) -> tuple[bool, int, int]:
        return option.fit >= least_fit, option.title_strength, support(option)

    best = max(credible, key=lambda one: (rank(one), one.fit), default=None)
    if best and any(
        rank(one) == rank(best) and 2 * one.fit > best.fit and one.agreement(best) < 0
        for one in credible
    ):
        return None
    return best


def _is_asked_again(option: _Option, best: _Option) -> bool:
    """In another branch of the form, or of a student whose account has answered already."""
    overlaps = any(ours and theirs for ours, theirs in zip(option.people, best.people, strict=True))
    is_as_good = option.title_strength == 2 and (option.fit > 0 or option.role == "name")
    return is_as_good or (option.title_strength > 0 and not overlaps)
