"""What heat and Care did in a food web. Each can be read from the `threats` chart."""

from fishlab.content.lessons import ObservationId
from fishlab.game.food_web.toll import Toll, tolls
from fishlab.game.match import Match
from fishlab.learning.observations.observation import Observation, any_of

_FIRST_HEAT = ["Nothing", "Only turned it white", "Killed some of it"]
_DEADLY = [
    "None",
    "Only severe",
    "Only repeated",
    "Severe or repeated",
    "Even one mild one",
]
_SAVED = ["None of them", "Only heat waves", "Only the other threats", "Both kinds"]


def _heat_waves(match: Match) -> list[Toll]:
    return [one for one in tolls(match.rounds()) if one.bleaches]


def _first_heat(match: Match, _: int) -> list[int]:
    return [2 if one.killed else 1 for one in _heat_waves(match)[:1]] or [0]


def _deadly_heat(match: Match, _: int) -> list[int]:
    deadly = [one for one in _heat_waves(match) if one.killed]
    alone = [one for one in deadly if not one.was_bleached]
    if any(one.strength == 1 for one in alone):
        return [4]
    return [bool(alone) + 2 * (len(alone) < len(deadly))]


def _saved_by_care(match: Match, _: int) -> list[int]:
    was_heat = {one.bleaches for one in tolls(match.rounds()) if one.saved}
    return [(True in was_heat) + 2 * (False in was_heat)]


OF_THREATS: dict[ObservationId, Observation] = {
    "first-heat": any_of(
        "What will the first heat wave do to the coral?",
        "What did the first heat wave do to the coral?",
        _FIRST_HEAT,
        _first_heat,
    ),
    "deadly-heat": any_of(
        "Which heat waves will kill coral?", "Which heat waves killed coral?", _DEADLY, _deadly_heat
    ),
    "saved-by-care": any_of(
        "From which threats will Care save coral?",
        "From which threats did Care save coral?",
        _SAVED,
        _saved_by_care,
    ),
}
