"""What is said about challenging a neighbor."""

from fishlab.engine import happenings as h
from fishlab.engine.decisions import Decision, Option
from fishlab.engine.edition import CompeteRule
from fishlab.engine.mechanisms import competition
from fishlab.game.telling.base import Button, Happenings, Telling, Tips
from fishlab.game.telling.names import amount
from fishlab.words import Phrase, _, ngettext


class Competition(Telling):
    mechanism = "competition"
    names = {"compete": Phrase("compete")}
    labels = {
        "compete": Phrase("Compete with {name}"),
        "pay:fish": Phrase("Lose 1 fish"),
        "pay:energy": Phrase("Lose {number} energy"),
    }
    prompts = {
        "penalty": Phrase("you lost the challenge. What do you give up?"),
        "loot": Phrase("you won the challenge. Take a resource from the ocean, free."),
    }
    waiting = {
        "penalty": Phrase("{name} lost the challenge, and is choosing what to give up."),
        "loot": Phrase("{name} won the challenge, and is taking a resource."),
    }
    obstacles = {"compete": Phrase("Not after competing"), "not ahead": Phrase("Not ahead of you")}
    stories = {competition.Challenged}
    outcomes = {"competition"}
    sources = {"competition": (3, Phrase("Challenges made the biggest difference"))}
    regrets = {
        "competition": (
            3,
            Phrase(
                "Lost challenges cost you {points} of fish. Keep enough energy to pay with instead."
            ),
        )
    }

    @property
    def _rule(self) -> CompeteRule:
        assert self.edition.actions.compete
        return self.edition.actions.compete

    def button(self, option: Option) -> Button | None:
        match option.verb, option.target:
            case "compete", seat:
                dice = max(0, competition.dice_against(self.table, self._rule, int(seat)))
                chance = competition.chance_to_win(self._rule, dice)
                odds = _("over 99%") if 0.99 < chance < 1 else f"{chance:.0%}"
                rolled = ngettext("{count} die", "{count} dice", dice)
                return Button(_("{dice}, {odds} to win", dice=rolled, odds=odds))
            case "pay", owed:
                held = self.player.energy if owed == "energy" else sum(self.player.fish.values())
                return Button(_("You have {count}", count=held), icon=owed)
        return None

    def why_not(self, option: Option, obstacle: str) -> str | None:
        if (option.verb, obstacle) == ("compete", "energy"):
            return _("Needs {energy} energy in hand", energy=self._rule.energy_needed)
        return None

    def prompt(self, decision: Decision) -> str | None:
        if decision.kind != "penalty" or decision.options[1:]:
            return super().prompt(decision)
        if decision.find("pay", "fish"):
            return _("you lost the challenge, and can only pay with a fish.")
        return _("you lost the challenge, and can only pay with energy.")

    def tips(self, decision: Decision) -> Tips:
        if decision.kind == "penalty":
            text = _("The loser of a challenge pays, with energy only if they have enough.")
            yield 0, "penalty", text
        elif not self.table.actions_taken and decision.find("compete"):
            text = _(
                "You can challenge a neighbour who is ahead. Any die of {roll} or more wins you"
                " {loot}. The loser gives up a fish or {energy} energy.",
                roll=self._rule.wins_on,
                loot=amount(self._rule.loot, "resources"),
                energy=self._rule.penalty_energy,
            )
            yield 7, "compete", text

    def sentence(self, happening: h.Happening, outcomes: Happenings) -> Phrase | None:
        match happening:
            case competition.Challenged(defender=self.you, won=True):
                return Phrase("{who} challenged you, rolled {rolls}, and won.")
            case competition.Challenged(defender=self.you):
                return Phrase("{who} challenged you, rolled {rolls}, and lost.")
            case competition.Challenged(defender=seat, won=True):
                name = self.name(seat)
                return Phrase("{who} challenged {name}, rolled {rolls}, and won.", name=name)
            case competition.Challenged(defender=seat):
                name = self.name(seat)
                return Phrase("{who} challenged {name}, rolled {rolls}, and lost.", name=name)
        return None
