"""The rules, taught one at a time as each first comes up."""

from collections.abc import Collection
from operator import itemgetter
from typing import NamedTuple

from fishlab.engine.decisions import Decision
from fishlab.engine.table import Table
from fishlab.game.telling.base import tellings


class Tip(NamedTuple):
    id: str
    text: str


def next_tip(decision: Decision, table: Table, seen: Collection[str]) -> Tip | None:
    tips = (tip for one in tellings(table, decision.seat) for tip in one.tips(decision))
    unseen = [tip for tip in tips if tip[1] not in seen]
    return Tip(*min(unseen, key=itemgetter(0))[1:]) if unseen else None
