"""The story of a game in plain sentences, told from its happenings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from fishlab.engine import happenings as h
from fishlab.engine.edition import Edition
from fishlab.game.wording import counted, listed, sentence

Change = h.EnergyChanged | h.FishChanged | h.HandChanged | h.BankChanged

_TRIGGERS = {
    "points": "A species has reached the target",
    "bank": "The reef is bare",
    "claims": "Enough goals have been claimed",
}


@dataclass
class Entry:
    """One thing that a seat did, with what came of it."""

    round: int
    seat: int
    text: str
    card: str | None = None
    die_sides: int = 6
    rolls: tuple[int, ...] = ()
    # Changes caused by a card or a challenge, which the text cannot know in advance.
    outcomes: list[h.Happening] = field(default_factory=list)


class Narrator:
    """`names` are the seats as the reader knows them: "you" or "Blenny"."""

    def __init__(self, edition: Edition, names: list[str]) -> None:
        self._edition = edition
        self._names = names

    def entries(self, happenings: Iterable[h.Happening]) -> list[Entry]:
        entries: list[Entry] = []
        turn = h.TurnStarted(0, 0)
        for happening in happenings:
            if isinstance(happening, h.TurnStarted):
                turn = happening
            elif isinstance(happening, Change):
                if happening.cause in ("card", "contest", "competition"):
                    _latest_open(entries).outcomes.append(happening)
            elif isinstance(happening, h.Threw):
                _latest_open(entries).outcomes.append(happening)
            elif text := self._headline(happening, turn.seat):
                entry = Entry(turn.round, turn.seat, sentence(text))
                match happening:
                    case h.CardPlayed(card=card):
                        entry.card = card
                    case h.Challenged(rolls=rolls):
                        entry.rolls = rolls
                    case h.Bred(sides=sides, roll=roll):
                        entry.die_sides, entry.rolls = sides, (roll,)
                entries.append(entry)
        return entries

    def outcome(self, entry: Entry) -> str:
        return " ".join(map(sentence, self._outcomes(entry.outcomes)))

    def _headline(self, happening: h.Happening, seat: int) -> str | None:
        who = self._names[seat]
        match happening:
            case h.Bought(_, resource, price, from_ocean):
                where = " from the open ocean" if from_ocean else ""
                paid = f"bought {resource}{where} for {price} energy"
                return f"{who} {paid if price else f'took {resource}{where}'}."
            case h.Gathered(_, energy):
                return f"{who} gathered {energy} energy." if energy else None
            case h.Bred(_, species, _, roll, tokens):
                bred = (
                    f"bred {self._fish(species)}" if self._edition.every_species else "reproduced"
                )
                return f"{who} {bred} and rolled {roll}, which for this species is {tokens} fish."
            case h.Exchanged(_, species, energy):
                return f"{who} exchanged a {self._fish(species)} for {energy} energy."
            case h.Traded(_, partner, offered, asked, accepted):
                answer = "agreed" if accepted else "refused"
                return f"{who} offered {offered} for {asked}, and {self._names[partner]} {answer}."
            case h.GoalClaimed(claimer, goal, private):
                card, kind = self._edition.goals[goal], "private goal" if private else "goal"
                prize = counted(card.points, "point")
                return f"{self._names[claimer]} claimed the {kind} {card.title}, for {prize}."
            case h.Challenged(_, defender, rolls, won):
                return (
                    f"{who} challenged {self._names[defender]}, rolled {listed(map(str, rolls))},"
                    f" and {'won' if won else 'lost'}."
                )
            case h.ColumnEmptied(_, price):
                return f"{who} emptied the {price}-energy column: a column event."
            case h.CardPlayed(_, card):
                return f"{who} drew {self._edition.cards[card].title}."
            case h.EndTriggered(ending):
                return f"{_TRIGGERS[ending]}: this is the last round."
        return None

    def _fish(self, species: str) -> str:
        edition = self._edition
        return edition.species[species].short_name.lower() if edition.every_species else "fish"

    def _outcomes(self, outcomes: list[h.Happening]) -> Iterator[str]:
        for key, group in groupby(outcomes, _same_change):
            alike = list(group)
            if key is None:
                yield from (self._throws(threw) for threw in alike if isinstance(threw, h.Threw))
                continue
            in_bank, thing, amount = key
            # A seat with several species can be hit several times.
            hits = Counter(getattr(change, "seat", 0) for change in alike)
            for count in dict.fromkeys(hits.values()):
                names = [self._names[seat] for seat, times in hits.items() if times == count]
                everyone = len(names) == len(self._names)
                subject = "the reef" if in_bank else "everyone" if everyone else listed(names)
                verb = "gained" if amount > 0 else "lost"
                yield f"{subject} {verb} {abs(amount) * count} {thing}."

    def _throws(self, threw: h.Threw) -> str:
        result = "a tie" if threw.winner is None else f"{self._names[threw.winner]} won"
        if threw.winner is not None and threw.throws[0] == threw.throws[1]:
            result += " on a coin toss"
        return (
            f"{self._names[threw.seat]} threw {threw.throws[0]},"
            f" {self._names[threw.rival]} threw {threw.throws[1]}: {result}."
        )


def _latest_open(entries: list[Entry]) -> Entry:
    return next(entry for entry in reversed(entries) if entry.card or entry.rolls)


def _same_change(happening: h.Happening) -> tuple[bool, str, int] | None:
    """A key shared by changes that can be told in one sentence."""
    match happening:
        case h.BankChanged(resource, amount):
            return True, resource, amount
        case h.HandChanged(_, resource, amount):
            return False, resource, amount
        case h.EnergyChanged(_, amount):
            return False, "energy", amount
        case h.FishChanged(_, _, amount):
            return False, "fish", amount
    return None
