"""What is said about reproducing, and about exchanging fish for energy."""

from collections import Counter

from fishlab.engine import happenings as h
from fishlab.engine.decisions import Decision, Option
from fishlab.engine.mechanisms import breeding
from fishlab.game.telling.base import A_MOVE, Advice, Button, Happenings, Telling, Tips
from fishlab.game.telling.names import amount, how_often, name_of, species_name
from fishlab.words import Phrase, _, listed


class Breeding(Telling):
    mechanism = "breeding"
    names = {"reproduce": Phrase("reproduce"), "exchange": Phrase("exchange")}
    obstacles = {
        "reproduce": Phrase("Not after reproducing"),
        "exchange": Phrase("Not after exchanging"),
    }
    focus = {"reproduce": 0}
    stories = {breeding.Bred}
    sources = {
        "brood": (1, Phrase("Breeding made the biggest difference")),
        "exchange": (4, Phrase("Exchanging fish made the biggest difference")),
    }
    regrets = {
        "exchange": (
            2,
            Phrase("You exchanged {points} of fish. Gathering brings energy and costs no points."),
        )
    }

    def label(self, option: Option) -> str | None:
        match option.verb:
            case "reproduce" if self.edition.every_species:
                return _("Breed {fish}", fish=self._fish(option.target))
            case "reproduce":
                return _("Reproduce")
            case "exchange":
                fish, energy = self._fish(option.target), self._fetches(option.target)
                return _("Exchange 1 {fish} for {energy} energy", fish=fish, energy=energy)
        return None

    def button(self, option: Option) -> Button | None:
        key = option.target
        pictured = key if self.edition.every_species else None
        match option.verb:
            case "reproduce":
                detail = _("Roll for {least} to {most} new fish", **self.brood(key))
                return Button(detail, species=pictured)
            case "exchange":
                energy = self.table.storable(self.player, self._fetches(key))
                if pictured:
                    title = _("Exchange {fish}", fish=self._fish(key))
                    return Button(title=title, energy=energy, species=key)
                points = amount(self.edition.species[key].worth, "points")
                return Button(_("1 fish, {points}", points=points), _("Exchange"), energy=energy)
        return None

    def why_not(self, option: Option, obstacle: str) -> str | None:
        match obstacle:
            case "recipe":
                missing = Counter(self.player.missing(self.edition.species[option.target]))
                things = (amount(n, one) if n > 1 else name_of(one) for one, n in missing.items())
                return _("Needs {things}", things=listed(things))
            case "no fish":
                return _("None to spare") if self.player.fish[option.target] else _("You have none")
        return None

    def tips(self, decision: Decision) -> Tips:
        if decision.kind != "action":
            return
        text = _(
            "Fish score points. To breed you need a whole recipe of resources. Get one that you"
            " need."
        )
        yield 1, "goal", text
        if decision.find("reproduce"):
            text = _("Your recipe is complete! Reproduce to spend it and roll for young.")
            yield 1, "reproduce", text
        if not any(self.player.fish.values()):
            text = _(
                "No fish left, but you can still reproduce: larvae drift in from other reefs."
                " (A real Banggai cardinalfish has no drifting larvae to do this.)"
            )
            yield 3, "no-fish", text
        if self.table.actions_taken and decision.find("exchange"):
            text = _("Exchange trades a fish for energy. It costs points, so think first.")
            yield 7, "exchange", text

    def sentence(self, happening: h.Happening, outcomes: Happenings) -> Phrase | None:
        match happening:
            case breeding.Bred(species=key) if self.edition.every_species:
                return Phrase(
                    "{who} bred {fish} and rolled {rolls}, which for this species is {young}.",
                    fish=self._fish(key),
                    young=amount(happening.tokens, "fish"),
                )
            case breeding.Bred():
                return Phrase(
                    "{who} reproduced and rolled {rolls}, which for this species is {young}.",
                    young=amount(happening.tokens, "fish"),
                )
            case breeding.Exchanged(species=key):
                return Phrase("{who} exchanged a {fish} for {energy} energy.", fish=self._fish(key))
        return None

    def advice(self, happenings: Happenings) -> Advice:
        table, own = self.table, len(self.player.broods)
        bred = _("You bred {times}", times=how_often(own))
        if self.you in (table.winners or ()):
            idea = _("See if that works for another species, or against Hard bots.")
        else:
            idea = _("Try “What if?” to see how much one threat cost you.")
            best = max(len(other.broods) for other in table.players)
            text = _(
                "{bred}, and another player {times}. Buy what your recipe lacks whenever you can"
                " afford it, and reproduce at once.",
                bred=bred if own else _("You never bred"),
                times=how_often(best),
            )
            yield (best - own) * A_MOVE * 1.5, 6, text
        # It is given only if nothing cost as much as a move.
        yield A_MOVE, 99, _("{bred}, and wasted little. {idea}", bred=bred, idea=idea)

    def brood(self, key: str) -> dict[str, int]:
        faces = self.edition.species[key].brood
        dice = self.edition.actions.reproduce.dice_for(self.player.fish[key])
        return {"least": dice * min(faces), "most": dice * max(faces)}

    def _fetches(self, key: str) -> int:
        assert self.edition.actions.exchange
        return self.edition.actions.exchange.energy_for(self.edition.species[key])

    def _fish(self, key: str) -> str:
        return (
            species_name(self.table.edition, key) if self.edition.every_species else name_of("fish")
        )
