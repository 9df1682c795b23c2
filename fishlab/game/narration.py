"""The story of a game in plain sentences, told from its happenings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from fishlab.engine import happenings as h
from fishlab.engine.edition import Edition
from fishlab.engine.mechanisms.breeding import Bred, Exchanged
from fishlab.engine.mechanisms.competition import Challenged
from fishlab.engine.mechanisms.contests import ContestEffect, Threw
from fishlab.engine.mechanisms.events import CardsJoined, Gathered
from fishlab.engine.mechanisms.goals import GoalClaimed
from fishlab.engine.mechanisms.market import Bought, ColumnEmptied, GiftEffect
from fishlab.engine.mechanisms.patches import (
    Grazed,
    MarkerChanged,
    PatchesRolled,
    Protected,
    ReefStep,
    ReefStepped,
    Weeded,
)
from fishlab.engine.mechanisms.trading import Traded
from fishlab.game.outcomes import Change, outcomes_in_words
from fishlab.game.wording import MARKERS, counted, listed, sentence

_TRIGGERS = {
    "points": "A species has reached the target",
    "bank": "The reef is bare",
    "claims": "Enough goals have been claimed",
}
_Caused, _Uncaused = Change | MarkerChanged, Threw | PatchesRolled | h.Shielded
# A change from any other cause is told by its entry's own text.
_TOLD_AFTERWARDS: set[h.Cause] = {
    "card",
    "contest",
    "competition",
    "grazing",
    "restocking",
    "shelter",
    "sunlight",
    "upkeep",
}
_FEEDING = {"sunlight": "coral caught sunlight", "upkeep": "the fish ate"}


@dataclass
class Entry:
    """One thing that a seat or the reef did, with what came of it."""

    # How many of the game's happenings came before it.
    place: int
    round: int
    # None for the reef.
    seat: int | None
    text: str
    card: str | None = None
    step: ReefStep | None = None
    die_sides: int = 6
    rolls: tuple[int, ...] = ()
    # What a card, a challenge or the reef changed, which the text cannot know in advance.
    outcomes: list[h.Happening] = field(default_factory=list)


class Narrator:
    """`names` are the seats as the reader knows them: "you" or "Blenny"."""

    def __init__(self, edition: Edition, names: list[str]) -> None:
        self._edition = edition
        self._names = tuple(names)

    def entries(
        self, happenings: Iterable[h.Happening], earlier: Sequence[Entry] = ()
    ) -> list[Entry]:
        """`earlier` tell how these happenings begin, and are kept as far as they cannot change."""
        last = next(filter(_is_open, reversed(earlier)), Entry(0, 0, None, ""))
        entries = [entry for entry in earlier if entry.place < last.place]
        number, seat, step = last.round, last.seat, last.step
        for place, happening in islice(enumerate(happenings), last.place, None):
            if isinstance(happening, h.TurnStarted):
                number, seat, step = happening.round, happening.seat, None
            elif isinstance(happening, ReefStepped):
                seat, step = None, happening.step
            elif isinstance(happening, CardsJoined):
                number, seat, step = happening.round, None, None
            if _is_an_outcome(happening):
                entry = next(filter(_is_open, reversed(entries)))
                entry.outcomes.append(happening)
                entry.text = _step_in_hindsight(entry) or entry.text
            elif not isinstance(happening, Change) and (text := self._headline(happening, seat)):
                entry = Entry(place, number, seat, sentence(text))
                if isinstance(happening, h.CardPlayed | Grazed | ReefStepped):
                    entry.step = step
                match happening:
                    case h.CardPlayed(card=card):
                        entry.card = card
                    case Challenged(rolls=rolls):
                        entry.rolls = rolls
                    case Bred(sides=sides, rolls=rolls):
                        entry.die_sides, entry.rolls = sides, rolls
                entries.append(entry)
        return entries

    def outcome(self, entry: Entry) -> str:
        is_a_story = bool(entry.card or entry.rolls)
        said = outcomes_in_words(tuple(entry.outcomes), self._names, in_order=is_a_story)
        if not said and entry.card and entry.seat is None:
            effects = self._edition.cards[entry.card].effects
            if any(isinstance(effect, GiftEffect | ContestEffect) for effect in effects):
                return "No player drew it, so nothing came of it."
        if not said and entry.step == "shelter":
            # A population floor keeps fish that have no room.
            return "No fish was lost." if self._edition.floor else "Every fish has room."
        return "No patch changed." if not said and entry.step == "grazing" else said

    def name(self, seat: int | None) -> str:
        return "the reef" if seat is None else self._names[seat]

    def whose(self, seat: int | None) -> str:
        return "your" if (name := self.name(seat)) == "you" else f"{name}’s"

    def _headline(self, happening: h.Happening, seat: int | None) -> str | None:
        who = self.name(seat)
        match happening:
            case Bought(_, resource, price, from_ocean):
                where = " from the open ocean" if from_ocean else ""
                paid = f"bought {resource}{where} for {price} energy"
                return f"{who} {paid if price else f'took {resource}{where}'}."
            case Gathered(_, energy) if energy:
                return f"{who} gathered {energy} energy."
            case Gathered() if self._edition.actions.gather.energy:
                return f"{who} gathered, but could hold no more energy."
            case Protected(_, grazers):
                return f"{who} protected the reef, which gained {counted(grazers, 'grazer')}."
            case Weeded(_, energy, coral):
                return f"{who} spent {energy} energy to turn {coral} seaweed into coral."
            case Bred(_, species, _, rolls, tokens):
                bred = (
                    f"bred {self._fish(species)}" if self._edition.every_species else "reproduced"
                )
                rolled = listed(map(str, rolls))
                return f"{who} {bred} and rolled {rolled}, which for this species is {tokens} fish."
            case Exchanged(_, species, energy):
                return f"{who} exchanged a {self._fish(species)} for {energy} energy."
            case Traded(_, partner, offered, asked, accepted):
                answer = "agreed" if accepted else "refused"
                return f"{who} offered {offered} for {asked}, and {self._names[partner]} {answer}."
            case GoalClaimed(claimer, goal, private):
                card, kind = self._edition.goals[goal], "private goal" if private else "goal"
                prize = counted(card.points, "point")
                return f"{self._names[claimer]} claimed the {kind} {card.title}, for {prize}."
            case Challenged(_, defender, rolls, won):
                return (
                    f"{who} challenged {self._names[defender]}, rolled {listed(map(str, rolls))},"
                    f" and {'won' if won else 'lost'}."
                )
            case ColumnEmptied(_, price):
                return f"{who} emptied the {price}-energy column: a column event."
            case h.CardPlayed(_, card):
                return f"{who} drew {self._edition.cards[card].title}."
            case h.EndTriggered(ending):
                return f"{_TRIGGERS[ending]}: this is the last round."
        return self._reefs_headline(happening)

    def _reefs_headline(self, happening: h.Happening) -> str | None:
        match happening:
            case Grazed(grazers, held_back_by):
                fed = f"Grazing: {counted(grazers, 'grazer')} fed."
                if not held_back_by:
                    return fed
                state = listed(MARKERS[marker] for marker in held_back_by)
                return f"{fed} No coral grew, because the reef is {state}."
            case ReefStepped("restocking"):
                return "Restocking: nothing was added."
            case ReefStepped("shelter"):
                return "Shelter: the fish looked for room in their coral."
            case ReefStepped("feeding"):
                return "Feeding: nobody gained or burned energy."
            case MarkerChanged(marker, 0, "time"):
                return f"The reef is no longer {MARKERS[marker]}."
            case CardsJoined(_, cards):
                copies = Counter(self._edition.cards[card].title for card in cards).items()
                joined = listed(counted(count, f"{title} card") for title, count in copies)
                return f"{joined} joined the deck."
            case h.GameEnded("collapse"):
                return "The reef has collapsed."
        return None

    def _fish(self, species: str) -> str:
        edition = self._edition
        return edition.species[species].short_name.lower() if edition.every_species else "fish"


def _step_in_hindsight(entry: Entry) -> str | None:
    """These steps of the reef's are said to have done nothing, until something comes of them."""
    if entry.step == "restocking":
        return "Restocking: healthy patches renewed the reef’s resources."
    if entry.step == "feeding":
        causes = {one.cause for one in entry.outcomes if isinstance(one, h.EnergyChanged)}
        if done := [words for cause, words in _FEEDING.items() if cause in causes]:
            return f"Feeding: {', and '.join(done)}."
    return None


def _is_an_outcome(happening: h.Happening) -> bool:
    if isinstance(happening, _Caused):
        return happening.cause in _TOLD_AFTERWARDS
    return isinstance(happening, _Uncaused)


def _is_open(entry: Entry) -> bool:
    """Whether it takes the outcomes that follow it."""
    return bool(entry.card or entry.rolls or entry.step)
