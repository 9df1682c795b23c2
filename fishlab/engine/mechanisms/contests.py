"""The rock-paper-scissors contests that some event cards call for."""

from typing import Literal

from fishlab.engine.decisions import Offers, offer_each
from fishlab.engine.edition import Effect, Few, Resource
from fishlab.engine.happenings import Reveal
from fishlab.engine.mechanism import Mechanism
from fishlab.engine.mechanisms.market import change_hand
from fishlab.engine.state import State, Task
from fishlab.engine.table import Table

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
# Two stubborn players could tie for ever, so this many ties in a row go to a coin toss.
MAX_TIES = 10


class Threw(Reveal, frozen=True):
    seat: int
    rival: int
    throws: tuple[str, str]
    winner: int | None


class ContestEffect(Effect, frozen=True, tag="contest"):
    prize: Literal["resource", "energy"]
    amount: Few = 1

    def carry_out(self, state: State, drawer: int | None, dice: int) -> None:
        if drawer is not None:
            state.tasks.append(PickRival(drawer, self))


class PickRival(Task, frozen=True):
    kind = "rival"
    contest: ContestEffect

    def options(self, table: Table) -> Offers:
        return offer_each("contest", *table.others(self.seat))

    def resolve(self, state: State, target: str) -> None:
        state.tasks.append(Throw(self.seat, int(target), self.contest))


class Throw(Task, frozen=True):
    """The drawer's throw waits here, off the table, until the rival has thrown too."""

    kind = "throw"
    rival: int
    contest: ContestEffect
    ties: int = 0
    rival_throw: str | None = None

    def options(self, table: Table) -> Offers:
        return offer_each("throw", *BEATS)

    def resolve(self, state: State, target: str) -> None:
        if self.rival_throw is None:
            state.tasks.append(Throw(self.rival, self.seat, self.contest, self.ties, target))
            return
        drawer, rival = self.rival, self.seat
        winner: int | None = None
        if target != self.rival_throw:
            winner = rival if BEATS[target] == self.rival_throw else drawer
        elif self.ties + 1 == MAX_TIES:
            winner = (drawer, rival)[state.luck[f"fight {drawer}"].below(2)]
        state.happenings.append(Threw(drawer, rival, (self.rival_throw, target), winner))
        if winner is None:
            state.tasks.append(Throw(drawer, rival, self.contest, self.ties + 1))
        else:
            _award(state, self.contest, winner, loser=rival if winner == drawer else drawer)


class Steal(Task, frozen=True):
    kind = "steal"
    loser: int

    def options(self, table: Table) -> Offers:
        hand = table.players[self.loser].resources
        return offer_each("take", *(resource for resource in hand if hand[resource]))

    def resolve(self, state: State, target: Resource) -> None:
        change_hand(state, self.loser, target, -1, "contest")
        change_hand(state, self.seat, target, 1, "contest")


def _award(state: State, contest: ContestEffect, winner: int, loser: int) -> None:
    if contest.prize == "resource":
        state.tasks += [Steal(winner, loser)] * contest.amount
    else:
        energy = min(contest.amount, state.table.players[loser].energy)
        state.change_energy(loser, -energy, "contest")
        state.change_energy(winner, energy, "contest")


class Contests(Mechanism):
    name = "contests"
    effects = (ContestEffect,)
