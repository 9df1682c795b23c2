"""How a food web is shown: everyone moves at once, so a whole round is one beat."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any

from fishlab.engine.happenings import Happening
from fishlab.engine.mechanisms.food_web.happenings import MovesShown
from fishlab.game.food_web.rounds import Round, rounds_from
from fishlab.game.match import Match
from fishlab.game.telling import Entry
from fishlab.game.telling.food_web import RoundTeller
from fishlab.words import _

# As long as the picture takes to act one out.
ROUND_MS = 3000


class RoundByRound:
    screens = "game/food_web/"
    # Its rounds are told whole.
    entries: Sequence[Entry] = ()

    def __init__(self, match: Match, you: int | None) -> None:
        self._you = you
        self._rounds: list[Round] = []
        # Where each begins among the happenings.
        self._starts: list[int] = []
        # How many of the latest a bot played in your seat.
        self._missed = 0

    def follow(self, match: Match, happenings: list[Happening], told: int) -> None:
        """The first `told` of the happenings are as they were."""
        if not told:
            self._rounds, self._starts = [], []
            self._table, told = match.opening_table.copy(), match.happened_before(0)
        new = happenings[told:]
        self._rounds += rounds_from(self._table, new)
        self._starts += (n for n, one in enumerate(new, told) if isinstance(one, MovesShown))
        self._end = len(happenings)
        for happening in new:
            happening.show(self._table)
        yours = [move for move, step in enumerate(match.steps) if step.seat == self._you]
        latest = reversed(yours[: len(self._rounds)])
        self._missed = len([*takewhile(match.stood_in.__contains__, latest)])

    def last_seen_by(self, seats: Sequence[int]) -> int:
        return self._starts[-1] if self._starts else self._end

    def beats(self, start: int) -> list[range]:
        return [range(*ends) for ends in pairwise([*self._starts, self._end]) if ends[0] >= start]

    def news_in_words(self) -> str:
        if self._missed:
            return self._since_your_move()
        return self._in_words(self._rounds[-1]) if self._rounds else ""

    def values(self, since: int) -> dict[str, Any]:
        return {"rounds": self._rounds, "played": None}

    def beat(self, beat: range) -> dict[str, Any]:
        earlier = self._starts.index(beat.start)
        played = self._rounds[earlier]
        return {
            "rounds": self._rounds[:earlier],
            "played": played,
            "table": played.before,
            "deciding": None,
            "said": self._in_words(played),
            "lasts_ms": ROUND_MS,
        }

    def graphed_until(self, beat: range) -> int:
        """The graphs must not give a round away while it is being acted out."""
        return beat.start

    def changes(self, since: int, seat: int) -> dict[str, Any]:
        if not self._rounds:
            return {"recap": "", "brief_recap": ""}
        teller = RoundTeller(last := self._rounds[-1], seat)
        recaps = {"recap": teller.recap(seat), "brief_recap": teller.recap(seat, is_brief=True)}
        if self._missed:
            recaps = {"recap": self._since_your_move(), "brief_recap": self._since_your_move(True)}
        return recaps | {"before": last.before}

    def _since_your_move(self, is_brief: bool = False) -> str:
        first, last = self._rounds[-self._missed].number, self._rounds[-1].number
        said = _("A bot played round {round} for you.", round=last)
        if first < last:
            said = _("A bot played rounds {first} to {last} for you.", first=first, last=last)
        if self._you is None or not (earlier := self._rounds[: -self._missed]):
            return said
        return f"{RoundTeller(earlier[-1], self._you).recap(self._you, is_brief=is_brief)} {said}"

    def _in_words(self, played: Round) -> str:
        return " ".join(RoundTeller(played, self._you).story())
