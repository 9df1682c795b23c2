"""Save the reef: a stressed deck left alone, against the same deck with measures taken."""

from collections.abc import Collection

from msgspec.structs import replace

from fishlab.content.editions import load_edition, shipped_edition
from fishlab.content.explorer import Scenario, measures
from fishlab.lab.experiment import PAGE_GAMES, Effect, Experiment, scaled
from fishlab.refusal import Refusal


def cost(plan: Collection[str]) -> int:
    return sum(measures()[name].cost for name in plan)


def trial(scenario: Scenario, plan: Collection[str], games: int = PAGE_GAMES) -> Experiment:
    """Every plan for a scenario is measured against the very same games."""
    if cost(plan) > scenario.budget:
        raise Refusal(f"That plan costs {cost(plan)}, and your budget is {scenario.budget}.")
    edition = load_edition(shipped_edition(scenario.edition))
    extra = {name: measure.adds for name, measure in measures().items() if measure.adds}
    edition = replace(edition, cards=edition.cards | extra)
    times = scenario.cards.copy()
    for name in plan:
        for family, most in measures()[name].limits.items():
            times[family] = min(most, times.get(family, 1))
    untreated = scaled(edition, scenario.cards) | dict.fromkeys(extra, 0)
    treated = scaled(edition, times) | dict.fromkeys(extra.keys() - set(plan), 0)
    return Experiment(edition, treated, untreated, games)


def is_saved(scenario: Scenario, effect: Effect) -> bool:
    return round(effect.percent) >= scenario.target
