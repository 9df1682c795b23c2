"""What is said about swapping resources."""

from fishlab.engine import happenings as h
from fishlab.engine.decisions import Option
from fishlab.engine.mechanisms import trading
from fishlab.game.telling.base import Button, Happenings, Telling
from fishlab.game.telling.market import Market
from fishlab.game.telling.names import name_of, title_of
from fishlab.words import Phrase, _


class Trading(Telling):
    mechanism = "trading"
    names = (Phrase("trade"),)
    prompts = {
        "offer": Phrase("what will you offer? Undo takes it back."),
        "trade": Phrase("{name} offers you a trade."),
    }
    waiting = {"trade": Phrase("{name} has been offered a trade.")}
    too_late = {"trade": Phrase("Not after trading")}

    def button(self, option: Option) -> Button | None:
        match option.verb:
            case "trade":
                label = _("Trade with {name}", name=self.name(int(option.target)))
                return Button(label, _("One for one"), why_not=_("Nothing to swap"))
            case "swap" | "accept":
                give, get = trading.swapped(option.target)
                swap = Phrase("Give {give}, get {get}")
                if option.verb == "swap":
                    swap = Phrase("Offer {give} for {name}’s {get}", name=self.name(option.number))
                need = Market(self.table, self.you).need(get)
                detail = _("{resource}: {need}", resource=title_of(get), need=need)
                return Button(swap(give=name_of(give), get=name_of(get)), detail, icon=get)
            case "refuse":
                return Button(_("Refuse"), icon="close")
        return None

    def sentence(self, happening: h.Happening, outcomes: Happenings) -> Phrase | None:
        if not isinstance(happening, trading.Traded):
            return None
        reply = Phrase("{who} agreed") if happening.accepted else Phrase("{who} refused")
        answer = self.about([happening.partner], reply)
        return Phrase("{who} offered {offered} for {asked}, and {answer}.", answer=answer)
