"""Which species a bot breeds next, where it keeps several."""

from collections.abc import Callable

from fishlab.engine.decisions import Decision
from fishlab.engine.edition import Need, RatioNeed
from fishlab.engine.mechanisms.goals import progress
from fishlab.engine.table import Player, Table

Aim = Callable[[Decision, Table], str]

# In points: what a missing ingredient costs in energy and turns.
_INGREDIENT_COST = 1.5
# A lead that is still open counts for this much of a sure one.
_LEAD_DISCOUNT = 0.5


def best_for_goals(decision: Decision, table: Table) -> str:
    return _best(decision, table, list(table.players[decision.seat].fish))


def first_choice_for_ever(decision: Decision, table: Table) -> str:
    broods = table.players[decision.seat].broods
    return broods[0][0] if broods else best_for_goals(decision, table)


def least_bred(decision: Decision, table: Table) -> str:
    player = table.players[decision.seat]
    bred = [species for species, _ in player.broods]
    fewest = min(map(bred.count, player.fish))
    return _best(decision, table, [s for s in player.fish if bred.count(s) == fewest])


def pays_to_lose(decision: Decision, table: Table, species: str) -> bool:
    """Whether one fish fewer makes a ratio: for a goal now, or for the bonus as the game ends."""
    player, edition = table.players[decision.seat], table.edition
    needs = [need for need, _ in _open_goals(decision, table) if isinstance(need, RatioNeed)]
    if edition.bonuses.balance and (table.ending or table.round == edition.end.rounds):
        needs.append(edition.bonuses.balance_need)
    after = player.copy()
    after.fish[species] -= 1
    return any(progress(need, after) == 1 for need in needs)


def _best(decision: Decision, table: Table, candidates: list[str]) -> str:
    player, goals = table.players[decision.seat], _open_goals(decision, table)

    def promise(key: str) -> float:
        species = table.edition.species[key]
        after, tokens = player.copy(), round(species.mean_brood)
        after.fish[key] += tokens
        after.points += tokens * species.worth
        after.broods += ((key, tokens),)
        # Cubed, so that finishing one goal beats starting several.
        towards_goals = sum(points * progress(need, after) ** 3 for need, points in goals)
        lead = _leads(table, player, key, tokens) - _leads(table, player, key, 0)
        return (
            species.mean_brood * species.worth
            + towards_goals
            + _LEAD_DISCOUNT * table.edition.bonuses.majority * lead
            - _INGREDIENT_COST * len(player.missing(species))
        )

    return max(candidates, key=promise)


def _open_goals(decision: Decision, table: Table) -> list[tuple[Need, int]]:
    goals = (table.edition.goals[goal] for goal in table.goals + decision.private_goals)
    return [(goal.need, goal.points) for goal in goals]


def _leads(table: Table, player: Player, species: str, extra: int) -> bool:
    return all(
        player.fish[species] + extra > p.fish[species] for p in table.players if p is not player
    )
