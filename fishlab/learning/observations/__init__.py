"""What a lesson can ask about a student's own game."""

from collections.abc import Iterable

from fishlab.content.lessons import ObservationId
from fishlab.engine.edition import Edition
from fishlab.learning.observations.any_game import IN_ANY_GAME
from fishlab.learning.observations.food_web import IN_A_FOOD_WEB
from fishlab.learning.observations.living_reef import ON_A_LIVING_REEF
from fishlab.learning.observations.observation import Observation

OBSERVATIONS = IN_ANY_GAME | ON_A_LIVING_REEF


def observation_of(name: ObservationId, edition: Edition) -> Observation:
    """A food web has other graphs, so it words and answers a question in its own way."""
    if edition.part("web") and name in IN_A_FOOD_WEB:
        return IN_A_FOOD_WEB[name]
    # One that does not suit the edition is found too, so that `unanswerable` can say why.
    return OBSERVATIONS.get(name) or IN_A_FOOD_WEB[name]


def unanswerable(names: Iterable[ObservationId], edition: Edition) -> str | None:
    """Why one of these cannot be asked of that edition."""
    for name in names:
        if edition.part("web"):
            if name not in IN_A_FOOD_WEB:
                others = ", ".join(IN_A_FOOD_WEB)
                return f"{name!r} cannot be asked of a food web. Choose from: {others}"
        elif name not in OBSERVATIONS:
            return f"{name!r} needs an edition with a food web"
        elif name in ON_A_LIVING_REEF and not edition.reef:
            return f"{name!r} needs an edition with a living reef"
        if not (asked := observation_of(name, edition)).choices(edition):
            return f"“{asked.after}” would have no choices in this game"
    return None
