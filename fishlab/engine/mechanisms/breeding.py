"""Breeding: a recipe of resources buys a roll for young, and a fish can be exchanged for energy."""

from fishlab.engine.decisions import Offers, offer_each
from fishlab.engine.edition import Edition, ExchangeRule, ReproduceRule
from fishlab.engine.happenings import Happening, Reveal
from fishlab.engine.mechanism import Action, Mechanism, Mistakes
from fishlab.engine.mechanisms.market import change_hand
from fishlab.engine.state import State
from fishlab.engine.table import Player, Table


class Bred(Reveal, frozen=True):
    seat: int
    species: str
    sides: int
    rolls: tuple[int, ...]
    tokens: int


class Exchanged(Happening, frozen=True):
    seat: int
    species: str
    energy: int


class Reproduce(Action[ReproduceRule]):
    runs_out = True

    def __init__(self, rule: ReproduceRule, edition: Edition) -> None:
        super().__init__(rule, edition)
        self._recipes = {key: tuple(one.recipe.items()) for key, one in edition.species.items()}

    def offers(self, table: Table, player: Player) -> Offers:
        offered: Offers = ()
        hand = player.resources
        for species in player.fish:
            for resource, needed in self._recipes[species]:
                if hand[resource] < needed:
                    break
            else:
                offered += offer_each("reproduce", species)
        return offered

    def moves(self, table: Table, player: Player) -> Offers:
        return offer_each("reproduce", *player.fish)

    def perform(self, state: State, target: str) -> None:
        seat, brood = state.table.turn, state.table.edition.species[target].brood
        for resource, needed in self._recipes[target]:
            change_hand(state, seat, resource, -needed, "brood")
        player, tokens = state.table.players[seat], 0
        dice = self.rule.dice_for(player.fish[target])
        rolls = state.luck[f"brood {seat}"].rolls(dice, len(brood))
        for roll in rolls:
            tokens += brood[roll - 1]
        player.broods += ((target, tokens),)
        state.happenings.append(Bred(seat, target, len(brood), rolls, tokens))
        state.change_fish(seat, target, tokens, "brood")
        # Even a brood of none counts as breeding.
        state.worth_judging |= state.has_judges


class Exchange(Action[ExchangeRule]):
    runs_out = True

    def offers(self, table: Table, player: Player) -> Offers:
        offered: Offers = ()
        for species in player.fish:
            if player.fish[species] > table.edition.floor:
                offered += offer_each("exchange", species)
        return offered

    def moves(self, table: Table, player: Player) -> Offers:
        return offer_each("exchange", *player.fish)

    def perform(self, state: State, target: str) -> None:
        table, seat = state.table, state.table.turn
        price = self.rule.energy_for(table.edition.species[target])
        energy = table.storable(table.players[seat], price)
        state.happenings.append(Exchanged(seat, target, energy))
        state.change_fish(seat, target, -1, "exchange")
        state.change_energy(seat, energy, "exchange")


class Breeding(Mechanism):
    name = "breeding"
    tables = {"actions.reproduce": ReproduceRule, "actions.exchange": ExchangeRule}
    needs = "actions.reproduce", "bank"
    actions = {"reproduce": Reproduce, "exchange": Exchange}

    def mistakes(self, edition: Edition) -> Mistakes:
        for key, species in edition.species.items():
            if not species.recipe:
                yield f"species.{key}.recipe", "needs at least one resource"
