"""Running totals of a balance run, which take no more room for more games."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt

from fishlab.lab.balance import SeatResult
from fishlab.words import listed

_Z = 1.96
_ENDINGS = {
    "points": "at the points target",
    "bank": "with the reef bare",
    "claims": "by goals claimed",
    "rounds": "at the round limit",
    "collapse": "with the reef collapsed",
}


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """At 95%. Unlike the plain one, it holds near 0 and for few games."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(max(0, wins * (games - wins)) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0, middle - margin), min(1, middle + margin)


class Tally:
    def __init__(self, species_names: Mapping[str, str]) -> None:
        self._names = species_names
        self._seatings: dict[str, Counter[str]] = defaultdict(Counter)
        self._wins: dict[tuple[str, str], float] = defaultdict(float)
        self._lengths: Counter[int] = Counter()
        self._endings: Counter[str] = Counter()
        self._lost = 0

    def add(self, rows: list[SeatResult]) -> None:
        won = {row.game for row in rows if row.win}
        for row in rows:
            species, seat = self._names[row.species], f"Seat {row.seat + 1}"
            for group in ("species", species), ("seat", seat), ("bot", row.bot):
                self._seatings[group[0]][group[1]] += row.game in won
                self._wins[group] += row.win
            if row.seat == 0:
                self._lengths[row.rounds] += 1
                self._endings[row.ending] += 1
                self._lost += row.game not in won

    def __str__(self) -> str:
        games, bots = self._lengths.total(), sorted(self._seatings["bot"])
        lines = [f"{games:,} games played by {listed(bots)} bots. Other bots give other results."]
        if self._lost:
            lines.append(f"Nobody won {self._lost:,} of them, which the shares of wins leave out.")
        even = 1 / len(self._seatings["seat"])
        for by, groups in self._seatings.items():
            if len(+groups) > 1:
                lines += ["", f"Wins by {by}, with 95% intervals. An even share is {even:.0%}."]
                for name, count in sorted((+groups).items()):
                    low, high = wilson_interval(wins := self._wins[by, name], count)
                    lines.append(f"  {name:26} {wins / count:6.1%}  ({low:.1%} to {high:.1%})")
        mean = sum(rounds * count for rounds, count in self._lengths.items()) / games
        endings = (
            f"{n / games:.1%} {_ENDINGS.get(ending, f'by {ending}')}"
            for ending, n in self._endings.most_common()
        )
        span = f"{min(self._lengths)} to {max(self._lengths)}"
        length = f"Games last {mean:.1f} rounds on average ({span})."
        return "\n".join([*lines, "", length, f"They end {listed(endings)}."])
