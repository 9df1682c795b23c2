"""The mechanisms that an edition can be made of."""

from fishlab.engine.edition import Bonuses, ContestEffect, Edition
from fishlab.engine.mechanism import Mechanism


def mechanisms_of(edition: Edition) -> tuple[Mechanism, ...]:
    if "own mechanisms" not in (kept := vars(edition)):
        effects = [effect for card in edition.cards.values() for effect in card.effects]
        has = {
            "market": True,
            "events": True,
            "competition": edition.actions.compete,
            "contests": any(isinstance(effect, ContestEffect) for effect in effects),
            "patches": edition.reef,
            "breeding": True,
            "trading": edition.actions.trade,
            "goals": edition.goals or edition.bonuses != Bonuses(),
        }
        kinds = (type(name, (Mechanism,), {"name": name}) for name in has if has[name])
        kept["own mechanisms"] = tuple(kind() for kind in kinds)
    return tuple(kept["own mechanisms"])
