"""Swapping one resource with a player who may refuse."""

from typing import cast

from fishlab.engine.decisions import Offers, offer, offer_each
from fishlab.engine.edition import ActionRule, Resource
from fishlab.engine.happenings import Reveal
from fishlab.engine.mechanism import Action, Mechanism
from fishlab.engine.mechanisms.market import change_hand
from fishlab.engine.state import State, Task
from fishlab.engine.table import Player, Table


class Traded(Reveal, frozen=True):
    seat: int
    partner: int
    offered: Resource
    asked: Resource
    accepted: bool


def swaps(player: Player, partner: Player) -> list[tuple[Resource, Resource]]:
    """Each resource that the player could give, with each that they could get for it."""
    return [
        (give, get)
        for give, mine in player.resources.items()
        for get, theirs in partner.resources.items()
        if mine and theirs and give != get
    ]


def swapped(target: str) -> tuple[Resource, Resource]:
    """What is given and what is got, from a `swap` or `accept` option's target."""
    return cast(tuple[Resource, Resource], tuple(target.split("-")))


class Trade(Action[ActionRule]):
    def offers(self, table: Table, player: Player) -> Offers:
        moves = self.moves(table, player)
        return tuple(one for one in moves if swaps(player, table.players[int(one.target)]))

    def moves(self, table: Table, player: Player) -> Offers:
        return offer_each("trade", *table.others(table.turn))

    def perform(self, state: State, target: str) -> None:
        state.tasks.append(OfferSwap(state.table.turn, int(target)))


class OfferSwap(Task, frozen=True):
    kind = "offer"
    partner: int

    def options(self, table: Table) -> Offers:
        possible = swaps(table.players[self.seat], table.players[self.partner])
        return tuple(offer("swap", f"{give}-{get}", self.partner) for give, get in possible)

    def resolve(self, state: State, target: str) -> None:
        state.tasks.append(AnswerSwap(self.partner, self.seat, *swapped(target)))


class AnswerSwap(Task, frozen=True):
    kind = "trade"
    proposer: int
    offered: Resource
    asked: Resource

    def options(self, table: Table) -> Offers:
        return offer("accept", f"{self.asked}-{self.offered}"), offer("refuse")

    def resolve(self, state: State, target: str) -> None:
        state.happenings.append(
            Traded(self.proposer, self.seat, self.offered, self.asked, bool(target))
        )
        for seat, sign in ((self.proposer, -1), (self.seat, 1)) if target else ():
            change_hand(state, seat, self.offered, sign, "trade")
            change_hand(state, seat, self.asked, -sign, "trade")


class Trading(Mechanism):
    name = "trading"
    tables = {"actions.trade": ActionRule}
    needs = "actions.trade", "bank"
    actions = {"trade": Trade}
