"""A toy mechanism, whole: the tide rises each round, and a seat may surf it for energy."""

from fishlab.engine.decisions import offer
from fishlab.engine.edition import ActionRule, Data, Effect, Positive, Signed
from fishlab.engine.happenings import Happening
from fishlab.engine.mechanism import Action, Mechanism
from fishlab.game.telling.base import Button, Telling
from fishlab.words import Phrase, _

SURF = offer("surf")


class TideRules(Data, frozen=True):
    rise: Positive
    # Everyone loses if a round ends with the tide this high.
    floods_at: Positive = 99


class TideMoved(Happening, frozen=True):
    amount: int

    def show(self, table):
        table.pieces["tides"]["height"] += self.amount


class Surfed(Happening, frozen=True):
    seat: int

    def show(self, table):
        table.pieces["tides"]["rides"][self.seat] += 1


def height(table):
    return table.pieces["tides"]["height"]


class Surf(Action):
    def offers(self, table, player):
        return (SURF,) if height(table) > 0 else ()

    def perform(self, state, target):
        state.record(Surfed(state.table.turn))
        state.change_energy(state.table.turn, height(state.table), "surf")


class TideEffect(Effect, frozen=True, tag="tide"):
    amount: Signed

    def carry_out(self, state, drawer, dice):
        state.record(TideMoved(self.amount))


class Tides(Mechanism):
    name = "tides"
    tables = {"tides": TideRules, "actions.surf": ActionRule}
    needs = "tides", "actions.surf"
    actions = {"surf": Surf}
    effects = (TideEffect,)

    def set_up(self, state):
        state.table.pieces["tides"] = {"height": 0, "rides": [0] * len(state.table.players)}

    def end_round(self, state):
        rules = state.table.edition.part("tides")
        state.record(TideMoved(rules.rise))
        return "flood" if height(state.table) >= rules.floods_at else None

    def score_parts(self, table, player):
        return {"rides": table.pieces["tides"]["rides"][table.players.index(player)]}

    def snapshot(self, table, seen):
        seen["tide"] = height(table)

    def stock(self, table):
        return {"tide": height(table)}


class TidesTelling(Telling):
    mechanism = "tides"
    names = Phrase("surf"), Phrase("rides")
    stories = {Surfed}
    outcomes = {"surf"}

    def button(self, option):
        if option != SURF:
            return None
        return Button(
            _("Surf the tide"),
            icon="water",
            energy=height(self.table),
            why_not=_("The tide is out"),
        )

    def sentence(self, happening, outcomes):
        phrases = {Surfed: Phrase("{who} surfed."), TideMoved: Phrase("The tide rose by {amount}.")}
        return phrases.get(type(happening))

    def defeat(self, happenings):
        return (_("Flooded"), _("The sea took the reef.")) if self.table.ending == "flood" else None
