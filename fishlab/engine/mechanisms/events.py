"""Events: gathering energy, which draws a card, and the deck that grows as the rounds pass."""

from fishlab.engine.cards import draw_cards, play_card, seats_meant
from fishlab.engine.decisions import Offers, offer
from fishlab.engine.edition import Edition, Effect, GatherRule, Signed, Who
from fishlab.engine.happenings import Happening
from fishlab.engine.mechanism import Action, Mechanism, Mistakes
from fishlab.engine.state import State
from fishlab.engine.table import Player, Table

# Enough for any column event to draw in full.
MIN_CARDS = 4
_GATHER = (offer("gather"),)


class Gathered(Happening, frozen=True):
    seat: int
    energy: int


class CardsJoined(Happening, frozen=True):
    begins_a_beat = True
    round: int
    cards: tuple[str, ...]

    def show(self, table: Table) -> None:
        table.round = self.round


class Gather(Action[GatherRule]):
    def offers(self, table: Table, player: Player) -> Offers:
        return _GATHER

    def perform(self, state: State, target: str) -> None:
        table, seat, rule = state.table, state.table.turn, self.rule
        state.happenings.append(Gathered(seat, table.storable(table.players[seat], rule.energy)))
        state.change_energy(seat, rule.energy, "gather")
        if rule.draws_card:
            self.play_an_event(state, seat)

    def play_an_event(self, state: State, seat: int) -> None:
        play_card(state, seat, draw_cards(state, seat, 1)[0])


class FishEffect(Effect, frozen=True, tag="fish"):
    amount: Signed
    who: Who = "all"

    def carry_out(self, state: State, drawer: int | None, dice: int) -> None:
        for seat in seats_meant(state.table, self.who, drawer):
            for species in state.table.players[seat].fish:
                if isinstance(self.who, str) or species in self.who:
                    state.change_fish(seat, species, self.amount, "card")


class EnergyEffect(Effect, frozen=True, tag="energy"):
    amount: Signed
    who: Who = "all"

    def carry_out(self, state: State, drawer: int | None, dice: int) -> None:
        for seat in seats_meant(state.table, self.who, drawer):
            state.change_energy(seat, self.amount, "card")


class Events(Mechanism):
    name = "events"
    tables = {"actions.gather": GatherRule}
    needs = ("actions.gather",)
    actions = {"gather": Gather}
    effects = FishEffect, EnergyEffect

    def mistakes(self, edition: Edition) -> Mistakes:
        if "start" not in edition.actions.gather.after:
            yield "actions.gather.after", 'must include "start", or a turn could have no legal move'
        if edition.actions.gather.extra:
            yield "actions.gather.extra", "must be false, or a turn could have no legal move"
        if len(edition.cards_by_round.get(1, [])) < MIN_CARDS:
            yield "cards", f"the deck needs at least {MIN_CARDS} cards in the first round"

    def begin_round(self, state: State) -> None:
        number = state.table.round
        if number > 1 and (joining := state.table.edition.cards_by_round.get(number)):
            for card in joining:
                state.deck.shuffle_back(card)
                for spare in state.spare_decks:
                    spare.deck.shuffle_back(card)
            state.happenings.append(CardsJoined(number, tuple(joining)))
