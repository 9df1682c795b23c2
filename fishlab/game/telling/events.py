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
    names = (Phrase("gather"),)
    too_late = {"gather": Phrase("Not after gathering")}

    def button(self, option: Option) -> Button | None:
        if option.verb != "gather":
            return None
        rule = self.edition.actions.gather
        if not rule.energy:
            return Button(_("Draw an event"))
        button = Button(_("Gather {energy} energy", energy=rule.energy), title=_("Gather"))
        button.energy = self.table.storable(self.player, rule.energy)
        if not button.energy:
            button.detail = _("Your energy is full")
        elif rule.draws_card:
            button.detail = _("Then draw an event")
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
