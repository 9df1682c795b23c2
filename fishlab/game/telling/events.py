"""What is said about gathering, and about the event cards that it draws."""

from collections import Counter

from fishlab.engine import happenings as h
from fishlab.engine.decisions import Decision, Option
from fishlab.engine.edition import Edition, Effect
from fishlab.engine.mechanisms import events
from fishlab.game.telling.base import A_MOVE, Advice, Button, Happenings, Telling, Tips
from fishlab.game.telling.cards import change
from fishlab.game.telling.names import amount, how_often, species_name
from fishlab.words import Phrase, _, listed, ngettext


class Events(Telling):
    mechanism = "events"
    names = {"gather": Phrase("gather")}
    obstacles = {"gather": Phrase("Not after gathering")}
    focus = {"gather": 2}

    def label(self, option: Option) -> str | None:
        if option.verb != "gather":
            return None
        energy = self.edition.actions.gather.energy
        return _("Gather {energy} energy", energy=energy) if energy else _("Draw an event")

    def button(self, option: Option) -> Button | None:
        rule = self.edition.actions.gather
        if option.verb != "gather" or not rule.energy:
            return None
        button = Button(title=_("Gather"), energy=self.table.storable(self.player, rule.energy))
        if not button.energy:
            button.detail = _("Your energy is full")
        elif rule.draws_card:
            has_run_out = self.edition.reef and not self.table.face_down
            button.detail = _("No event is left") if has_run_out else _("Then draw an event")
        return button

    def tips(self, decision: Decision) -> Tips:
        has_gathered = decision.kind == "action" and self.table.actions_taken[-1:] == ("gather",)
        if has_gathered and self.edition.actions.gather.draws_card and not self.edition.reef:
            text = _("Gathering drew an event card. Read what it did, and its real story.")
            yield 5, "card", text

    @staticmethod
    def rule(effect: Effect, edition: Edition) -> str | None:
        match effect:
            case events.FishEffect(count, tuple(kinds)) if kinds and edition.every_species:
                names = listed(species_name(edition, species) for species in kinds)
                each = Phrase("{count} each of {names}") if kinds[1:] else Phrase("{count} {names}")
                return change("all", count, each(count=abs(count), names=names), edition)
            case events.FishEffect(count, who) if edition.every_species:
                return change(who, count, _("{count} of each species", count=abs(count)), edition)
            case events.FishEffect(count, who):
                return change(who, count, amount(count, "fish"), edition)
            case events.EnergyEffect(count, who):
                return change(who, count, amount(count, "energy"), edition)
        return None

    def sentence(self, happening: h.Happening, outcomes: Happenings) -> Phrase | None:
        match happening:
            case events.Gathered() if happening.energy:
                return Phrase("{who} gathered {energy} energy.")
            case events.Gathered() if self.edition.actions.gather.energy:
                return Phrase("{who} gathered, but could hold no more energy.")
            case events.CardsJoined(cards=cards):
                titles = ((self.edition.cards[card].title, n) for card, n in Counter(cards).items())
                joined = listed(
                    ngettext("{count} {title} card", "{count} {title} cards", count, title=title)
                    for title, count in titles
                )
                return Phrase("{cards} joined the deck.", cards=joined)
        return None

    def advice(self, happenings: Happenings) -> Advice:
        if limit := self.edition.energy_limit:
            full = sum(not one.energy for one in self.own(events.Gathered, happenings))
            text = _(
                "You gathered {times} with {limit} energy, the most that you can hold."
                " Spend it instead.",
                times=how_often(full),
                limit=limit,
            )
            yield full * A_MOVE, 5, text
