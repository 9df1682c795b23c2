"""A teacher's choice of length and threats, and the plan's `rules` that it stands for.

Nothing is stored but the rules. They are worked out afresh from our lesson's at each change, so
going back to our choice leaves no difference.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any, Literal, NamedTuple

from fishlab.content.editions import EditionRef, load_edition, merged
from fishlab.engine.edition import Edition
from fishlab.learning.sent.source import LessonSource, edition_of, our_source
from fishlab.pages.editor.game.length import length_overrides, shortest
from fishlab.refusal import Refusal

Level = Literal["off", "usual", "more"]
Table = dict[str, Any]

THREATS = {
    "heat": "Heat waves",
    "storms": "Storms",
    "crown-of-thorns": "Starfish",
    "overfishing": "Overfishing",
    "destructive-fishing": "Blast fishing",
    "pollution": "Pollution",
    "acidification": "Acidification",
}
_LONGEST = 20
# A threat that is added to a script comes about as often as it would from a whole deck.
_ROUNDS_PER_THREAT = 6
_MOST_COPIES = 99
_CALM = {"title": "Calm water", "family": "nature", "effects": []}


class Choice(NamedTuple):
    rounds: int
    # By family, for those that are not as usual.
    threats: dict[str, Level]


@dataclass(frozen=True)
class UsualGame:
    """The game that a teacher's choice is measured from."""

    ref: EditionRef
    rules: Table

    @cached_property
    def edition(self) -> Edition:
        return load_edition(self.ref, self.rules)

    @property
    def lengths(self) -> range:
        return range(shortest(self.edition), max(_LONGEST, self.edition.end.rounds) + 1)

    @cached_property
    def families(self) -> list[str]:
        """With any that the edition has and the lesson leaves out."""
        cards = *load_edition(self.ref).cards.values(), *self.edition.cards.values()
        return [family for family in THREATS if any(card.family == family for card in cards)]

    def levels(self, family: str) -> tuple[Level, ...]:
        return ("off", "usual", "more") if _amounts(self.edition)[family] else ("usual", "more")

    def choice_in(self, edition: Edition) -> Choice:
        usual, now = _amounts(self.edition), _amounts(edition)
        changed = (family for family in self.families if now[family] != usual[family])
        return Choice(edition.end.rounds, {one: "more" if now[one] else "off" for one in changed})

    def rules_for(self, choice: Choice) -> Table:
        rules: Table = merged(self.rules, length_overrides(self.edition, choice.rounds))
        is_scripted = not any(self.edition.cards_by_round.values())
        # Those that are turned off come last, so that they move no other threat.
        for family in (one for one in self.families if choice.threats.get(one) == "more"):
            rules = self._with_more(rules, family, is_scripted)
        for family in (one for one in self.families if choice.threats.get(one) == "off"):
            rules = _without(rules, load_edition(self.ref, rules), family)
        return rules

    def _with_more(self, rules: Table, family: str, is_scripted: bool) -> Table:
        """Twice as much, or for one that was left out, about as much as the edition has."""
        whole, now = load_edition(self.ref), load_edition(self.ref, rules)
        dealt = {key: now.cards[key] for key in _dealt(now, family)}
        cards: Table = {}
        if not dealt:
            known = whole.cards if _dealt(whole, family) else now.cards
            keys = [key for key, card in known.items() if card.family == family]
            rules = _put_back(rules, keys)
            if is_scripted:
                count = ceil(now.end.rounds / _ROUNDS_PER_THREAT)
                cards[keys[0]] = {"dealt_in": _quiet_rounds(now, family, count), "copies": 1}
                cards |= {key: {"copies": 0} for key in keys[1:]}
            else:
                cards = {key: {"copies": known[key].copies or 1} for key in keys}
        elif scripted := [key for key, card in dealt.items() if card.dealt_in]:
            key = max(scripted, key=lambda key: len(dealt[key].dealt_in))
            extra = _quiet_rounds(now, family, len(dealt[key].dealt_in))
            cards[key] = {"dealt_in": sorted({*dealt[key].dealt_in, *extra})}
        else:
            cards = {k: {"copies": min(2 * c.copies, _MOST_COPIES)} for k, c in dealt.items()}
        return dict(merged(rules, {"cards": cards}))


def game_of(source: LessonSource) -> tuple[UsualGame, Choice]:
    """Rules that no choice would give were written by hand, and are then the usual ones."""
    own = _game_in(source)
    if source.revision:
        # Those written by hand may not fit together with ours.
        with suppress(Refusal):
            ours = _game_in(our_source(source.id, source.revision))
            choice = ours.choice_in(own.edition)
            is_offered = ours.ref == own.ref and choice.rounds in ours.lengths
            if is_offered and ours.rules_for(choice) == own.rules:
                return ours, choice
    return own, Choice(own.edition.end.rounds, {})


def _game_in(source: LessonSource) -> UsualGame:
    return UsualGame(edition_of(source), source.plan.get("rules", {}))


def _dealt(edition: Edition, family: str) -> list[str]:
    cards = edition.cards.items()
    return [key for key, card in cards if card.family == family and (card.copies or card.dealt_in)]


def _amounts(edition: Edition) -> Counter[str]:
    amounts = Counter[str]()
    for card in edition.cards.values():
        amounts[card.family] += len(card.dealt_in) or card.copies
    return amounts


def rounds_of(edition: Edition, family: str) -> list[int]:
    """Those in which the script deals it."""
    cards = (card for card in edition.cards.values() if card.family == family)
    return sorted({n for card in cards for n in card.dealt_in if n <= edition.end.rounds})


def _quiet_rounds(edition: Edition, family: str, count: int) -> list[int]:
    """The emptiest, and the latest of those, since a lesson's pattern builds up from the start."""
    taken, script = rounds_of(edition, family), edition.scheduled_cards

    def how_busy(number: int) -> tuple[int, int, int]:
        families = [edition.cards[key].family for key in script.get(number, ())]
        return sum(one in THREATS for one in families), len(families), -number

    room = edition.reef.cards if edition.reef else len(edition.cards) + 1
    rounds = range(1, edition.end.rounds + 1)
    free = (
        number for number in rounds if number not in taken and len(script.get(number, ())) < room
    )
    return sorted(sorted(free, key=how_busy)[:count])


def _put_back(rules: Table, cards: list[str]) -> Table:
    paths = [f"cards.{key}" for key in cards]
    left_out = [path for path in rules.get("without", ()) if path not in paths]
    return rules | {"without": left_out} if "without" in rules else rules


def _without(rules: Table, edition: Edition, family: str) -> Table:
    gone = {key: edition.cards[key] for key in _dealt(edition, family)}
    cards: Table = {
        key: {"copies": 0} | ({"dealt_in": []} if card.dealt_in else {})
        for key, card in gone.items()
    }
    shuffled = sum(card.copies for card in gone.values() if not card.dealt_in)
    if shuffled and edition.part("forecast"):
        # A card is dealt in every round, so without these the other threats would come more often.
        calm = edition.cards.get("calm")
        copies = min(shuffled + (calm.copies if calm else 0), _MOST_COPIES)
        cards["calm"] = ({} if calm else _CALM) | {"copies": copies}
    changes: Table = {"cards": cards}
    if edition.first_cards & gone.keys():
        changes["first_cards"] = sorted(edition.first_cards - gone.keys())
    return dict(merged(rules, changes))
