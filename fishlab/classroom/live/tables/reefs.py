"""The class's reefs, and what can fairly be said of how they differ."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from fishlab.classroom.live.tables.game_table import GameTable
from fishlab.engine.table import Table
from fishlab.game.match import Match
from fishlab.words.english import counted


@dataclass
class TableReef:
    number: int
    match: Match

    @property
    def board(self) -> Table:
        return self.match.state.table

    @property
    def is_over(self) -> bool:
        return self.match.state.decision is None

    @property
    def has_collapsed(self) -> bool:
        return self.board.ending == "collapse"

    @cached_property
    def coral(self) -> list[int]:
        """By round."""
        return self.match.history().coral

    @cached_property
    def protecting(self) -> Counter[int]:
        """How often each seat protected the reef, whether a person or a bot chose to."""
        return Counter(step.seat for step in self.match.steps if step.choice == "protect")

    @property
    def protection(self) -> float:
        """For each round, since a reef that collapsed had fewer."""
        return self.protecting.total() / self.board.round

    @property
    def has_free_rider_won(self) -> bool:
        counts = [self.protecting[seat] for seat in range(len(self.board.players))]
        least = [seat for seat, count in enumerate(counts) if count == min(counts) < max(counts)]
        return any(seat in least for seat in self.board.winners or ())


def reefs_of(tables: list[GameTable]) -> list[TableReef]:
    """Beside a living reef, a game that has no coral of its own is left out."""
    started = sorted((one for one in tables if one.stage != "gathering"), key=lambda t: t.number)
    shown = [table for table in started if table.game.edition.reef] or started
    return [TableReef(table.number, table.replay()) for table in shown]


def living(reefs: list[TableReef]) -> list[TableReef]:
    """Those on whichever living reef most tables play, since other rules would not compare."""
    groups: list[list[TableReef]] = []
    for reef in (one for one in reefs if one.match.edition.reef):
        if group := next((g for g in groups if g[0].match.edition == reef.match.edition), None):
            group.append(reef)
        else:
            groups.append([reef])
    return max(groups, key=len, default=[])


class Comparison:
    """Of two or more finished games. It describes them, and tests nothing."""

    def __init__(self, reefs: list[TableReef]) -> None:
        self.reefs = sorted(reefs, key=lambda reef: -reef.protection)
        middle = median(reef.protection for reef in reefs)
        # Tables that protected alike stay together, on whichever side leaves both with some.
        is_top = middle == self.reefs[0].protection
        self.more = [
            r for r in self.reefs if r.protection > middle or (is_top and r.protection == middle)
        ]
        self.less = self.reefs[len(self.more) :]
        self.had_same_weather = len({reef.match.setup.seed for reef in reefs}) == 1

    @property
    def finding(self) -> str:
        if not self.less:
            return (
                f"Every table protected as often as the rest, and ended with {_coral(self.reefs)}."
            )
        if len({reef.coral[-1] for reef in self.reefs}) == 1:
            return f"Every table ended with {_coral(self.reefs)}, however often it protected."
        more, less = ([reef.coral[-1] for reef in side] for side in (self.more, self.less))
        ranges = (
            f"Those that protected more ended with {_coral(self.more)},"
            f" and the others with {_coral(self.less)}."
        )
        if min(more) > max(less):
            return ranges
        if max(more) < min(less):
            return f"{ranges} That is the opposite of what you might expect."
        return f"{ranges} The two overlap."

    @property
    def caution(self) -> str:
        weather = "" if self.had_same_weather else " Their weather differed too."
        return (
            f"{counted(len(self.reefs), 'game')} cannot prove a rule. Each table chose for itself,"
            f" and differed in other moves.{weather} And this is a game, not a real reef."
        )

    @property
    def questions(self) -> list[str]:
        by_coral = sorted(self.reefs, key=lambda reef: reef.coral[-1])
        worst, best = by_coral[0], by_coral[-1]
        asked = []
        if best.coral[-1] > worst.coral[-1]:
            weather = "the same weather" if self.had_same_weather else "different weather"
            asked.append(
                f"Tables {best.number} and {worst.number} had {weather}, and ended with"
                f" {best.coral[-1]} and {worst.coral[-1]} coral. In which round did their curves"
                " part, and what was each table doing?"
            )
        if lost := next((reef for reef in by_coral if reef.has_collapsed), None):
            asked.append(
                f"Table {lost.number}: when did you see the collapse coming? Who was to stop it?"
            )
        if worst in self.more and any(reef.coral[-1] > worst.coral[-1] for reef in self.less):
            asked.append(
                f"Table {worst.number} protected more than some, yet none had less coral. Did it"
                " protect before the damage, or after?"
            )
        if riders := sum(reef.has_free_rider_won for reef in self.reefs):
            asked.append(
                f"At {counted(riders, 'table')}, a winner was among those who protected least."
                " Who paid for that? What rule would you agree on next time?"
            )
        return [
            *asked,
            "What would we have to keep the same, and repeat, to test protection fairly?",
        ]


def _coral(reefs: list[TableReef]) -> str:
    low, high = (pick(reef.coral[-1] for reef in reefs) for pick in (min, max))
    return f"{low} coral" if low == high else f"{low} to {high} coral"
