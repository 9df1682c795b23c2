"""Observations that need patches of coral."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from fishlab.content.explorer import threats
from fishlab.content.lessons import ObservationId
from fishlab.engine.edition import Edition, Marker
from fishlab.engine.happenings import CardPlayed, FishChanged
from fishlab.engine.mechanisms import patches
from fishlab.engine.mechanisms.patches import CoralChanged, GrazersChanged, MarkerChanged
from fishlab.game.history import History
from fishlab.game.match import Match
from fishlab.game.telling import tone
from fishlab.learning.observations.observation import Observation

# A smaller change than this share of a population is hard to see on its curve.
_VISIBLE = 0.25


@dataclass
class _Blow:
    """One card that was played, and what it took."""

    family: str
    # Those in force as it struck.
    markers: frozenset[Marker]
    coral: int = 0
    grazers: int = 0
    fished_seats: set[int] = field(default_factory=set)

    @property
    def did_harm(self) -> bool:
        return bool(self.coral or self.grazers or self.fished_seats)


def _blows(match: Match, family: str | None = None) -> list[_Blow]:
    blows, markers = list[_Blow](), set[Marker]()
    for happening in match.happenings():
        match happening:
            case CardPlayed(_, card):
                blows.append(_Blow(match.edition.cards[card].family, frozenset(markers)))
            case MarkerChanged(marker, rounds):
                markers = markers | {marker} if rounds else markers - {marker}
            case CoralChanged(_, amount, "card") if amount < 0:
                blows[-1].coral -= amount
            case GrazersChanged(amount, "card") if amount < 0:
                blows[-1].grazers -= amount
            case FishChanged(seat, _, amount, _, "card") if amount < 0:
                blows[-1].fished_seats.add(seat)
    return [blow for blow in blows if family in (None, blow.family)]


def _calm_leader(match: Match, history: History) -> tuple[int, list[int]]:
    """The seat that was biggest in the rounds before any threat, and its curve until then."""
    struck = (
        e["round"] for e in history.events if tone(match.edition.cards[e["card"]]) == "threat"
    )
    calm_rounds = next(struck, len(history.life))
    curves = [history.curve(seat, "points")[:calm_rounds] for seat in range(len(match.seating))]
    return max(enumerate(curves), key=lambda seat_and_curve: sum(seat_and_curve[1]))


def _growth_shape(match: Match) -> int:
    _, curve = _calm_leader(match, match.history())
    if max(curve) <= curve[0] * (1 + _VISIBLE):
        return 0
    if curve[-1] < max(curve) * (1 - _VISIBLE):
        return 3
    return 2 if curve[-1] - curve[-2] <= 1 else 1


def _what_ran_out(match: Match) -> int:
    seat, curve = _calm_leader(match, history := match.history())
    last, worth = len(curve) - 1, match.edition.species[match.seating[seat]].worth
    if curve[-1] + worth > patches.shelter(match.state.table, history.patches[last][seat]):
        return 1
    return 2 if history.curve(seat, "energy")[last] else 0


def _fish_after_coral_loss(match: Match) -> int:
    history = match.history()
    worst = min(range(1, len(history.life)), key=lambda n: _coral_gains(history)[n - 1])
    curves = [history.curve(seat, "points") for seat in range(len(match.seating))]
    change = sum(curve[worst] - curve[worst - 1] for curve in curves)
    return 0 if change > 0 else 2 if change < 0 else 1


def _fished_against_unfished(match: Match) -> int:
    history, gains = match.history(), Counter[bool]()
    fished = {seat for blow in _blows(match, "overfishing") for seat in blow.fished_seats}
    for seat in range(len(match.seating)):
        curve = history.curve(seat, "points")
        gains[seat in fished] += curve[-1] - curve[0]
    return 0 if gains[True] > gains[False] else 2 if gains[True] < gains[False] else 1


def _deadly_heat(match: Match) -> int:
    deadly = {"bleached" in blow.markers for blow in _blows(match, "heat") if blow.coral}
    return (False in deadly) + 2 * (True in deadly)


def _harm_in_a_reserve(match: Match) -> int:
    harms = {blow.family for blow in _blows(match) if "reserve" in blow.markers and blow.did_harm}
    return ("overfishing" in harms) + 2 * ("heat" in harms)


def _coral_gains(history: History) -> list[int]:
    return [new.coral - old.coral for old, new in pairwise(history.life)]


def _regrowth(match: Match) -> int:
    history, grown = match.history(), Counter[bool]()
    for gain, markers in zip(_coral_gains(history), history.markers[1:], strict=True):
        grown["bleached" in markers] += max(0, gain)
    return 2 if not grown.total() else 0 if grown[True] > grown[False] else 1


def _threat_names(edition: Edition) -> Iterator[tuple[str, str]]:
    return ((key, one.name) for key, one in threats(edition).items() if key != "protection")


def _coral_killed(match: Match, _: int) -> dict[str, int]:
    return {
        name: sum(blow.coral for blow in _blows(match, family))
        for family, name in _threat_names(match.edition)
    }


def _one_of(
    before: str, after: str, choices: list[str], verdict: Callable[[Match], int]
) -> Observation:
    """`verdict` gives the place of the choice that the game bears out."""
    return Observation(
        before, after, lambda _: choices, lambda match, _: {choices[verdict(match)]: 1}
    )


ON_A_LIVING_REEF: dict[ObservationId, Observation] = {
    "growth-shape": _one_of(
        "While no threat strikes, what will the curve of the biggest population do?",
        "Look at the biggest population before any threat struck. What did its curve do?",
        ["Hardly change", "Keep on rising", "Rise, then level off", "Rise, then crash"],
        _growth_shape,
    ),
    "what-ran-out": _one_of(
        "While no threat strikes, what will the biggest population run out of?",
        "Look at the biggest population just before any threat. What had it run out of?",
        ["Energy", "Room in the coral", "Neither"],
        _what_ran_out,
    ),
    "fish-after-coral-loss": _one_of(
        "When the reef loses most coral, what will its total of fish do?",
        "Find the round when the room in the coral fell most. What did the total of fish do?",
        ["Rise", "Stay the same", "Fall"],
        _fish_after_coral_loss,
    ),
    "fished-against-unfished": _one_of(
        "From the start to the end, which species will do better?",
        "Look at the population curves. From the start to the end, which species did better?",
        ["Those that are fished", "No difference", "Those that are not fished"],
        _fished_against_unfished,
    ),
    "worst-threat": Observation(
        "Which threat will kill the most coral?",
        "Look at the falls in the coral. Which threat killed the most?",
        lambda edition: [name for _, name in _threat_names(edition)],
        _coral_killed,
    ),
    "deadly-heat": _one_of(
        "Which heatwaves will kill coral?",
        "Compare a heatwave on healthy coral with one on bleached coral. Which killed coral?",
        ["Neither", "The one on healthy coral", "The one on bleached coral", "Both"],
        _deadly_heat,
    ),
    "harm-in-a-reserve": _one_of(
        "While a reserve lasts, which will still do harm?",
        "Look at the rounds with a reserve. Which still did harm?",
        ["Neither", "Fishing", "Heat", "Both"],
        _harm_in_a_reserve,
    ),
    "regrowth": _one_of(
        "When will the coral grow most?",
        "Look at the rises in the coral. When did it grow most?",
        ["While it is bleached", "Between bleachings", "Never"],
        _regrowth,
    ),
}
