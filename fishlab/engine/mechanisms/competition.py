"""Interspecific Competition: the dice, the loser's penalty and the winner's loot."""

from fishlab.engine.chance import SIDES
from fishlab.engine.decisions import Offers, offer, offer_each
from fishlab.engine.edition import CompeteRule
from fishlab.engine.happenings import Reveal
from fishlab.engine.mechanism import Action, Mechanism
from fishlab.engine.mechanisms.market import Gift
from fishlab.engine.state import State, Task
from fishlab.engine.table import Player, Table


class Challenged(Reveal, frozen=True):
    seat: int
    defender: int
    rolls: tuple[int, ...]
    won: bool


def dice_against(table: Table, rule: CompeteRule, defender: int) -> int:
    lead = table.players[defender].points - table.players[table.turn].points
    return lead if lead < rule.max_dice else rule.max_dice


def chance_to_win(rule: CompeteRule, dice: int) -> float:
    return 1 - ((rule.wins_on - 1) / SIDES) ** dice


class Compete(Action[CompeteRule]):
    def offers(self, table: Table, player: Player) -> Offers:
        offered: Offers = ()
        if player.energy >= self.rule.energy_needed:
            for seat in player.neighbours:
                if table.players[seat].points > player.points:
                    offered += offer_each("compete", seat)
        return offered

    def moves(self, table: Table, player: Player) -> Offers:
        return offer_each("compete", *player.neighbours)

    def perform(self, state: State, target: str) -> None:
        rule, attacker, defender = self.rule, state.table.turn, int(target)
        dice = dice_against(state.table, rule, defender)
        rolls = state.luck[f"fight {attacker}"].rolls(dice, SIDES)
        won = max(rolls) >= rule.wins_on
        state.happenings.append(Challenged(attacker, defender, rolls, won))
        if won:
            state.tasks += [Loot(attacker)] * rule.loot
        state.tasks.append(Penalty(defender if won else attacker, rule.penalty_energy))


class Penalty(Task, frozen=True):
    kind = "penalty"
    energy: int

    def options(self, table: Table) -> Offers:
        player = table.players[self.seat]
        fish = offer_each("pay", "fish") if max(player.fish.values()) > table.edition.floor else ()
        if player.energy >= self.energy:
            return (*fish, offer("pay", "energy", self.energy))
        return fish or (offer("pay", "energy", player.energy),)

    def resolve(self, state: State, target: str) -> None:
        if target == "energy":
            state.change_energy(self.seat, -self.energy, "competition")
        else:
            fish = state.table.players[self.seat].fish
            state.change_fish(self.seat, max(fish, key=fish.__getitem__), -1, "competition")


class Loot(Gift, frozen=True):
    kind = "loot"
    cause = "competition"


class Competition(Mechanism):
    name = "competition"
    tables = {"actions.compete": CompeteRule}
    needs = "actions.compete", "bank"
    actions = {"compete": Compete}
