"""Playing at a table, with a visitor in each seat."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from harness.visitor import Visitor

Player = TypeVar("Player", bound=Visitor)
Pick = Callable[[list[str]], str]


def look(visitors: Sequence[Player]) -> Sequence[Player]:
    for visitor in visitors:
        visitor.send(type="poll")
    return visitors


def mover(visitors: Sequence[Player]) -> Player | None:
    """Whoever is to decide, if anyone."""
    return next((visitor for visitor in look(visitors) if visitor.options), None)


def preferring(*wanted: str) -> Pick:
    def pick(options: list[str]) -> str:
        found = (one for verb in wanted for one in options if one.split(":")[1] == verb)
        return next(found, options[0])

    return pick


PROTECTING = preferring("end-turn", "protect", "gather")
CARELESS = preferring("end-turn", "gather")


def play(
    visitors: Sequence[Player],
    pick: Pick = PROTECTING,
    until: Callable[[Player], object] = lambda visitor: False,
) -> Player | None:
    """Gives whoever is to decide when it stops."""
    while (visitor := mover(visitors)) and not until(visitor):
        visitor.press("choose", pick(visitor.options))
        assert not visitor.notice
    return visitor


def join_by_word(student: Player, word: str) -> Player:
    student.press("table-word", "word", typed=word)
    student.press("join-table")
    return student


def values_of(visitor: Visitor, action: str) -> list[str]:
    return re.findall(rf'data-action="{action}" data-value="([^"]*)"', visitor.html)
