"""What the columns of a roster are, when it has no header to say."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest

from fishlab.classroom.people import address_in, plain_id, words
from fishlab.classroom.reading.roles import LOGIN, Role

_ROWS_SAMPLED = 200


def is_key(cell: str) -> bool:
    return bool(address_in(cell) or re.fullmatch(r"\w{0,4}\d+", plain_id(cell[:40].strip())))


def untitled(body: list[list[str]]) -> tuple[tuple[str, ...], tuple[Role, ...]]:
    """Titles that say what each column holds, and roles."""
    columns = list(zip_longest(*body[:_ROWS_SAMPLED], fillvalue=""))
    kinds = [_kind_of(list(filter(None, cells))) for cells in columns]
    if "names" not in kinds:
        kinds = ["names" if kind == "words" else kind for kind in kinds]
    for place, (cells, next_ones) in enumerate(pairwise(columns)):
        if kinds[place : place + 3] == ["names"] * 3 and _are_made_from(cells, next_ones):
            kinds[place] = "logins"
    wanted: dict[str, Role] = {"addresses": "login", "ids": "number", "names": "name"}
    wanted["logins" if "logins" in kinds else "words"] = "login"
    roles = {kinds.index(kind): role for kind, role in wanted.items() if kind in kinds}
    first = kinds.index("names") if "names" in kinds else len(kinds)
    if kinds[first + 1 : first + 2] == ["names"] and _are_halves(*columns[first : first + 2]):
        logins = [columns[place] for place, role in roles.items() if role == "login"]
        ours, next_ones = columns[first : first + 2]
        is_turned = _spelled_so(next_ones, ours, logins) > _spelled_so(ours, next_ones, logins)
        roles[first], roles[first + 1] = ("surname", "name") if is_turned else ("name", "surname")
    titles = (f"Column {place} ({kind})" for place, kind in enumerate(kinds, 1))
    return tuple(titles), tuple(roles.get(place, "ignored") for place in range(len(kinds)))


def _are_made_from(logins: Sequence[str], names: Sequence[str]) -> bool:
    """As ORTIZM is from Ortiz."""
    pairs = zip(map(words, logins), map(words, names), strict=True)
    return 2 * sum(" " not in login and name in login for login, name in pairs) > len(logins)


def _are_halves(first: Sequence[str], second: Sequence[str]) -> bool:
    """Not a student's whole name and then a parent's."""
    return any(
        3 * sum(" " in cell for cell in cells) <= 2 * len(cells) for cells in (first, second)
    )


def _spelled_so(
    givens: Sequence[str], surnames: Sequence[str], logins: list[tuple[str, ...]]
) -> int:
    """How many logins are like maya, mortiz, ortizm or maya.ortiz, if these are the given names."""

    def letters(text: str) -> str:
        return re.sub(r"[\d ]", "", words(text.partition("@")[0]))

    rows = zip(map(letters, givens), map(letters, surnames), *logins, strict=True)
    return sum(
        letters(login) in (given, given[:1] + surname, surname + given[:1], given + surname)
        for given, surname, *theirs in rows
        for login in theirs
    )


def _kind_of(cells: list[str]) -> str:
    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(plain_id(cell))) for cell in cells) > len(cells)

    # Such as a period, a grade level or a teacher, which is no one student's.
    if len(cells) > 2 and len(set(cells)) <= max(1, len(cells) // 10):
        return "shared"
    if mostly(address_in):
        return "addresses"
    if mostly(lambda cell: is_key(cell) and len(cell) > 3):
        return "ids"
    if mostly(lambda cell: re.search(r"\d", cell)):
        is_login = mostly(lambda cell: LOGIN.fullmatch(cell) and cell[0].islower())
        return "logins" if is_login else "figures"
    if mostly(lambda cell: cell.islower() and LOGIN.fullmatch(cell)):
        return "words"
    return "names" if mostly(lambda cell: len(cell) > 1 or not cell.isascii()) else "letters"
