"""The story of a game in plain sentences, told from its happenings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from msgspec.structs import asdict

from fishlab.engine.happenings import CardPlayed, Happening
from fishlab.engine.table import Table
from fishlab.game.telling.base import Happenings, Voice, first, seat_of, tellings
from fishlab.game.telling.names import amount, capitalized, name_of
from fishlab.words import Phrase, _, language, listed, ngettext

_GAINED, _LOST = Phrase("{who} gained {things}."), Phrase("{who} lost {things}.")


@dataclass
class Entry:
    """One thing that a seat or the reef did, with what came of it. It holds no words."""

    # How many of the game's happenings came before it.
    place: int
    round: int
    # None for the reef.
    seat: int | None
    step: str | None
    happening: Happening
    # None unless it is a story, which takes the outcomes that follow it.
    outcomes: tuple[Happening, ...] | None

    def __post_init__(self) -> None:
        self.card: str | None = getattr(self.happening, "card", None)
        self.rolls: tuple[int, ...] = getattr(self.happening, "rolls", ())
        self.die_sides: int = getattr(self.happening, "sides", 6)


class Narrator(Voice):
    def __init__(self, table: Table, you: int | None = None) -> None:
        super().__init__(table, you)
        self._told = told = tellings(table, you)
        self._stories = {kind for one in told for kind in one.stories}
        self._outcomes = {cause for one in told for cause in one.outcomes}
        self._said: dict[object, tuple[str, str]] = {}

    def entries(
        self, happenings: Iterable[Happening], earlier: Sequence[Entry] = ()
    ) -> list[Entry]:
        """`earlier` tell how these happenings begin, and are kept as far as they cannot change."""
        story = first(entry for entry in reversed(earlier) if entry.outcomes is not None)
        start, number, seat, step = (
            (story.place, story.round, story.seat, story.step) if story else (0, 0, None, None)
        )
        entries = [entry for entry in earlier if entry.place < start]
        for place, happening in islice(enumerate(happenings), start, None):
            kind = type(happening)
            # What follows belongs to its `round`, `seat` and `step`.
            if happening.begins_a_beat:
                number = getattr(happening, "round", number)
                seat, step = seat_of(happening), getattr(happening, "step", None)
            if getattr(happening, "cause", kind) in self._outcomes and story:
                story.outcomes = *(story.outcomes or ()), happening
            elif not hasattr(happening, "thing") and self._phrase(happening):
                if kind in self._stories:
                    entries.append(story := Entry(place, number, seat, step, happening, ()))
                else:
                    entries.append(Entry(place, number, seat, None, happening, None))
        return entries

    def headline(self, entry: Entry) -> str:
        return self._in_words(entry)[0]

    def outcome(self, entry: Entry) -> str:
        return self._in_words(entry)[1]

    def recap(self, happenings: Happenings, seat: int) -> str:
        """Net changes: all of that seat's, the whole reef's, and the others' fish. Then cards."""
        own = Counter(dict.fromkeys(("fish", "coral", "energy"), 0))
        whole = Counter({thing: 0 for one in self._told for thing in one.shared})
        fish: Counter[int] = Counter()
        for happening in happenings:
            if change := _change(happening):
                thing, count = change[:2]
                if thing in whole:
                    whole[thing] += count
                if (whose := seat_of(happening)) == seat:
                    own[thing] += count
                if thing == "fish" and whose is not None:
                    fish[whose] += count
        said = [self._net(seat, own), self._net(None, whole, who=_("the whole reef"))]
        said += (self._net(one, {"fish": fish[one]}) for one in sorted(fish) if one != seat)
        if not any(said):
            level = _("As many fish were lost as were gained.")
            said = [level if fish else _("Nobody gained or lost fish.")]
        if cards := sum(isinstance(one, CardPlayed) for one in happenings):
            said.append(ngettext("{count} card was played.", "{count} cards were played.", cards))
        return " ".join(filter(None, said))

    def _in_words(self, entry: Entry) -> tuple[str, str]:
        key = language(), entry.happening, entry.outcomes
        if (said := self._said.get(key)) is None:
            headline = self._sentence(entry.happening, entry.outcomes or ())
            outcome = " ".join(filter(None, self._outcomes_of(entry)))
            nothing = (one.no_outcome(entry.happening) for one in self._told)
            said = self._said[key] = headline, outcome or first(nothing) or ""
        return said

    def _phrase(self, happening: Happening, outcomes: Happenings = ()) -> Phrase | None:
        for one in self._told:
            if phrase := one.sentence(happening, outcomes):
                return phrase
        return None

    def _sentence(self, happening: Happening, outcomes: Happenings) -> str:
        fields = {name: _shown(value) for name, value in asdict(happening).items()}
        phrase = self._phrase(happening, outcomes)
        return capitalized(self.about([seat_of(happening)], phrase, **fields)) if phrase else ""

    def _outcomes_of(self, entry: Entry) -> Iterator[str]:
        """In as few sentences as they allow. Only a card's or a roll's must keep their order."""
        outcomes = list(entry.outcomes or ())
        if not (entry.card or entry.rolls):
            changes = list(map(_change, outcomes))
            outcomes.sort(key=lambda one: changes.index(_change(one)))
        for change, alike in groupby(outcomes, _change):
            if not change:
                yield from (self._sentence(happening, outcomes) for happening in alike)
                continue
            thing, count, cause = change[:3]
            loss = first(one.losses.get((thing, cause)) for one in self._told) or _LOST
            # A seat with several species can be hit several times.
            hits = Counter(map(seat_of, alike))
            for times in dict.fromkeys(hits.values()):
                seats = [seat for seat in hits if hits[seat] == times]
                details = {"things": amount(count * times, thing)}
                if len(seats) == len(self.table.players):
                    details["who"] = _("everyone")
                yield capitalized(self.about(seats, _GAINED if count > 0 else loss, **details))

    def _net(self, seat: int | None, counts: Mapping[str, int], **details: str) -> str:
        gains = [amount(count, thing) for thing, count in counts.items() if count > 0]
        losses = [amount(count, thing) for thing, count in counts.items() if count < 0]
        if not (gains or losses):
            return ""
        phrase = _GAINED if gains else _LOST
        if gains and losses:
            phrase = Phrase("{who} gained {things}, but lost {losses}.", losses=listed(losses))
        return capitalized(self.about([seat], phrase, things=listed(gains or losses), **details))


def _change(happening: Any) -> tuple[str, int, str, bool] | None:
    """The thing, amount and cause, and if it is the reef's. Like ones share a sentence."""
    if not hasattr(happening, "thing"):
        return None
    return happening.thing, happening.amount, happening.cause, seat_of(happening) is None


def _shown(field: object) -> object:
    if isinstance(field, tuple) and field:
        return listed(map(_shown, field))
    return name_of(field) if isinstance(field, str) else field
