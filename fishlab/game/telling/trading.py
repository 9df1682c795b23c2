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
    names = {"trade": Phrase("trade")}
    labels = {"trade": Phrase("Trade with {name}"), "refuse": Phrase("Refuse")}
    prompts = {
        "offer": Phrase("what will you offer? Undo takes it back."),
        "trade": Phrase("{name} offers you a trade."),
    }
    waiting = {"trade": Phrase("{name} has been offered a trade.")}
    obstacles = {"trade": Phrase("Not after trading"), "nothing to swap": Phrase("Nothing to swap")}

    def label(self, option: Option) -> str | None:
        match option.verb:
            case "swap":
                give, get = map(name_of, trading.swapped(option.target))
                name = self.name(option.number)
                return _("Offer {give} for {name}’s {get}", give=give, name=name, get=get)
            case "accept":
                give, get = map(name_of, trading.swapped(option.target))
                return _("Give {give}, get {get}", give=give, get=get)
        return None

    def button(self, option: Option) -> Button | None:
        match option.verb:
            case "trade":
                return Button(_("One for one"))
            case "swap" | "accept":
                get = trading.swapped(option.target)[1]
                need = Market(self.table, self.you).need(get)
                return Button(_("{resource}: {need}", resource=title_of(get), need=need), icon=get)
            case "refuse":
                return Button(icon="close")
        return None

    def sentence(self, happening: h.Happening, outcomes: Happenings) -> Phrase | None:
        if not isinstance(happening, trading.Traded):
            return None
        reply = Phrase("{who} agreed") if happening.accepted else Phrase("{who} refused")
        answer = self.about([happening.partner], reply)
        return Phrase("{who} offered {offered} for {asked}, and {answer}.", answer=answer)
