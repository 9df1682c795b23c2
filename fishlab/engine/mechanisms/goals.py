"""Goal cards, which go to the first player to meet them, and the bonuses at the end."""

from collections.abc import Iterator
from typing import Any

from fishlab.engine.edition import (
    Bonuses,
    BreedNeed,
    BroodNeed,
    Deal,
    Edition,
    Need,
    OwnNeed,
    PointsNeed,
    RatioNeed,
    SchoolNeed,
)
from fishlab.engine.happenings import Reveal
from fishlab.engine.mechanism import Mechanism, Mistakes, unknown_species
from fishlab.engine.state import State
from fishlab.engine.table import MAX_SEATS, Ending, Player, Table

# Having enough of each fish is not yet having them in the right ratio.
_SHORT_OF_A_RATIO = 0.6


class GoalClaimed(Reveal, frozen=True):
    seat: int
    goal: str
    private: bool

    def show(self, table: Table) -> None:
        table.players[self.seat].claimed += (self.goal,)
        table.goals = tuple(other for other in table.goals if other != self.goal)


def progress(need: Need, player: Player) -> float:
    """From 0 to 1, where only 1 meets the need. Bots steer by the values in between."""
    match need:
        case OwnNeed(fish):
            return _share_owned(fish, player)
        case RatioNeed(fish):
            first = next(iter(fish))
            owned = player.fish.get(first, 0)
            exact = all(player.fish.get(s, 0) * fish[first] == owned * n for s, n in fish.items())
            share = _share_owned(fish, player)
            return 1 if exact and share == 1 else share * _SHORT_OF_A_RATIO
        case SchoolNeed(size):
            return min(1, max(player.fish.values()) / size)
        case PointsNeed(points):
            return min(1, player.points / points)
        case BroodNeed(size):
            return any(tokens >= size for _, tokens in player.broods)
        case BreedNeed(count, among, times):
            bred = [species for species, _ in player.broods]
            counted = sorted([min(bred.count(species), times) for species in among or player.fish])
            return sum(counted[-count:]) / (count * times)


def _share_owned(fish: dict[str, int], player: Player) -> float:
    owned = 0
    for species, wanted in fish.items():
        owned += min(wanted, player.fish.get(species, 0))
    return owned / sum(fish.values())


class Goals(Mechanism):
    name = "goals"

    def used_by(self, edition: Edition) -> Iterator[str]:
        yield from filter(edition.part, ("goals", "end.claims"))
        if edition.deal != Deal():
            yield "deal"
        if edition.bonuses != Bonuses():
            yield "bonuses"

    def mistakes(self, edition: Edition) -> Mistakes:
        if len(edition.goals) < (dealt := edition.deal.public + MAX_SEATS * edition.deal.private):
            yield "goals", f"dealing to {MAX_SEATS} seats takes {dealt} goals"
        if edition.end.claims and not dealt:
            yield "end.claims", "cannot be reached, as no goals are dealt"
        if edition.bonuses.balance and not edition.bonuses.ratio:
            yield "bonuses.ratio", "is needed for a balance bonus"
        yield from unknown_species(edition, "bonuses.ratio", edition.bonuses.ratio)
        for key, goal in edition.goals.items():
            named = getattr(goal.need, "fish", getattr(goal.need, "among", ()))
            yield from unknown_species(edition, f"goals.{key}.need", named)

    def set_up(self, state: State) -> None:
        table, deal = state.table, state.table.edition.deal
        state.luck["goals"].shuffle(goals := sorted(table.edition.goals))
        table.goals = tuple(goals.pop() for _ in range(deal.public))
        state.secrets = [tuple(goals.pop() for _ in range(deal.private)) for _ in table.players]

    def judge(self, state: State) -> None:
        """If one card brings a goal to several players, the first from the current turn gets it."""
        table, seats = state.table, len(state.table.players)
        for seat in ((table.turn + step) % seats for step in range(seats)):
            for goal in table.goals + state.secrets[seat]:
                if progress(table.edition.goals[goal].need, table.players[seat]) == 1:
                    state.record(GoalClaimed(seat, goal, private=goal not in table.goals))
                    state.secrets[seat] = tuple(g for g in state.secrets[seat] if g != goal)

    def early_ending(self, table: Table) -> Ending | None:
        enough = table.edition.end.claims
        is_reached = enough and sum(len(player.claimed) for player in table.players) >= enough
        return "claims" if is_reached else None

    def score_parts(self, table: Table, player: Player) -> dict[str, int]:
        goals, bonuses, parts = table.edition.goals, table.edition.bonuses, {}
        if goals:
            parts["goals"] = sum(goals[goal].points for goal in player.claimed)
        if bonuses.majority:
            rivals = [other.fish for other in table.players if other is not player]
            led = (all(n > rival.get(s, 0) for rival in rivals) for s, n in player.fish.items())
            parts["majorities"] = bonuses.majority * sum(led)
        if bonuses.balance:
            parts["balance"] = bonuses.balance * (progress(bonuses.balance_need, player) == 1)
        return parts

    def snapshot(self, table: Table, seen: dict[str, Any]) -> None:
        seen["goals"] += table.goals
        for seat, player in enumerate(table.players):
            seen["players"][seat]["goals"] += player.claimed
