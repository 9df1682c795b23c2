"""Decisions as a user's own code sees them, with a label on each option."""

from msgspec.structs import asdict

from fishlab.engine import decisions
from fishlab.engine.decisions import Decision, Offers
from fishlab.engine.edition import Edition, kept_on_the_edition
from fishlab.engine.table import Table
from fishlab.game import telling
from fishlab.words import language

_MOST_REMEMBERED = 4096


class Option(decisions.Option, frozen=True):
    label: str

    def __repr__(self) -> str:
        return f"Option({self.id!r}, {self.label!r})"


class Labels:
    """Remembers them for all games of one edition and seating, which is all that they depend on."""

    def __init__(self, table: Table) -> None:
        seating = tuple([player.species for player in table.players])
        self.table, self._known = table, _by_seating(table.edition).setdefault(seating, {})

    def __reduce__(self) -> tuple[object, ...]:
        """A copy of a game need not copy what is remembered."""
        return Labels, (self.table,)

    def on(self, decision: Decision) -> Decision:
        try:
            options = self._known[language()][decision.options]
        except KeyError:
            options = self._work_out(decision)
        return Decision(decision.seat, decision.kind, options, decision.private_goals)

    def _work_out(self, decision: Decision) -> Offers:
        if len(known := self._known.setdefault(language(), {})) > _MOST_REMEMBERED:
            known.clear()
        labelled: Offers = ()
        for one in decision.options:
            if (one,) not in known:
                label = telling.label(one, self.table, decision.seat)
                known[one,] = (Option(**asdict(one), label=label),)
            labelled += known[one,]
        return known.setdefault(decision.options, labelled)


@kept_on_the_edition
def _by_seating(edition: Edition) -> dict[object, dict[str, dict[Offers, Offers]]]:
    """Then by language. Whole decisions are kept for speed, and single options to make them of."""
    return {}
