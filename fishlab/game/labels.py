"""Decisions as a user's own code sees them, with a label on each option."""

from msgspec.structs import asdict

from fishlab.engine import decisions
from fishlab.engine.decisions import Decision
from fishlab.engine.edition import Edition, kept_on_the_edition
from fishlab.engine.table import Table
from fishlab.game import telling
from fishlab.words import language


class Option(decisions.Option, frozen=True):
    label: str

    def __repr__(self) -> str:
        return f"Option({self.id!r}, {self.label!r})"


class Labels:
    """For one table. A label is worked out once for all games with its edition and seating."""

    def __init__(self, table: Table) -> None:
        seating = tuple(player.species for player in table.players)
        self._table, self._known = table, _by_seating(table.edition).setdefault(seating, {})

    def on(self, decision: Decision) -> Decision:
        try:
            options = tuple(map(self._known[language()].__getitem__, decision.options))
        except KeyError:
            known = self._known.setdefault(language(), {})
            for one in set(decision.options).difference(known):
                known[one] = Option(**asdict(one), label=telling.label(one, self._table))
            return self.on(decision)
        return Decision(decision.seat, decision.kind, options, decision.private_goals)


@kept_on_the_edition
def _by_seating(edition: Edition) -> dict[object, dict[str, dict[decisions.Option, Option]]]:
    return {}
