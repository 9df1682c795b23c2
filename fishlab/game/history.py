"""The course of a game in numbers, added up from its happenings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypedDict

from fishlab.engine.edition import Marker, Resource
from fishlab.engine.happenings import (
    CardPlayed,
    Cause,
    EnergyChanged,
    FishChanged,
    Happening,
    TurnStarted,
)
from fishlab.engine.mechanisms.breeding import Bred
from fishlab.engine.mechanisms.market import BankChanged
from fishlab.engine.mechanisms.patches import (
    CoralChanged,
    GrazersChanged,
    MarkerChanged,
    ReefStepped,
)
from fishlab.engine.table import Player


class RoundEnd(TypedDict):
    round: int
    seat: int
    species: str
    fish: int
    points: int
    energy: int


class Event(TypedDict):
    round: int
    # How many turns into the round. Each card that the reef plays counts as one.
    turn: int
    card: str


class ReefLife(NamedTuple):
    coral: int
    grazers: int


class Brood(NamedTuple):
    round: int
    seat: int
    # One die stands for each.
    pairs: int
    young: int


@dataclass
class Ledger:
    """One seat's energy, by where it came from and where it went."""

    gained: Counter[Cause] = field(default_factory=Counter)
    lost: Counter[Cause] = field(default_factory=Counter)

    @property
    def balance(self) -> int:
        return self.gained.total() - self.lost.total()


class History:
    """Round 0 is the set-up. Each other round is as it ended or, for the current one, as it is."""

    def __init__(self, players: list[Player], happenings: Iterable[Happening]) -> None:
        self.rows: list[RoundEnd] = []
        self.stock: list[dict[Resource, int]] = []
        self.life: list[ReefLife] = []
        # By round: each seat's coral, all the energy gained so far, and the markers that were in
        # force at any time in it.
        self.patches: list[list[int]] = []
        self.income: list[int] = []
        self.markers: list[set[Marker]] = []
        self.events: list[Event] = []
        self.broods: list[Brood] = []
        self.ledgers = [Ledger() for _ in players]
        self.seating = [player.species for player in players]
        self._fish = {(seat, s): 0 for seat, player in enumerate(players) for s in player.fish}
        self._points = self._fish.copy()
        self._bank: Counter[Resource] = Counter()
        self._coral, self._markers = [0] * len(players), set[Marker]()
        self._grazers = self._turn = 0
        self._add(happenings)

    def extend(self, happenings: Iterable[Happening]) -> None:
        """With those that have come since."""
        del self.rows[-len(self._fish) :], self.stock[-1], self.life[-1]
        del self.patches[-1], self.income[-1]
        self._markers = self.markers.pop()
        self._add(happenings)

    def _add(self, happenings: Iterable[Happening]) -> None:
        for happening in happenings:
            match happening:
                case EnergyChanged(seat, amount, cause):
                    ledger = self.ledgers[seat]
                    (ledger.gained if amount > 0 else ledger.lost)[cause] += abs(amount)
                case FishChanged(seat, species, amount, points):
                    self._fish[seat, species] += amount
                    self._points[seat, species] += points
                case BankChanged(resource, amount):
                    self._bank[resource] += amount
                case CoralChanged(seat, amount):
                    self._coral[seat] += amount
                case MarkerChanged(marker, rounds, cause) if rounds or cause == "time":
                    self._markers.add(marker)
                case Bred(seat, _, _, rolls, tokens):
                    self.broods.append(Brood(len(self.stock), seat, len(rolls), tokens))
                case GrazersChanged(amount):
                    self._grazers += amount
                case CardPlayed(_, card):
                    self.events.append(Event(round=len(self.stock), turn=self._turn, card=card))
                case TurnStarted(round_number) if round_number > len(self.stock):
                    self._close_round()
                    self._turn = 0
                case TurnStarted() | ReefStepped("events"):
                    self._turn += 1
        self._close_round()

    def curve(self, seat: int, measure: Literal["points", "energy"]) -> list[int]:
        """By round. A seat's points are those of all its species together."""
        values = [0] * len(self.stock)
        for row in self.rows:
            if row["seat"] == seat:
                values[row["round"]] = row[measure] + values[row["round"]] * (measure == "points")
        return values

    def _close_round(self) -> None:
        self.rows += [
            RoundEnd(
                round=len(self.stock),
                seat=seat,
                species=species,
                fish=tokens,
                points=self._points[seat, species],
                energy=self.ledgers[seat].balance,
            )
            for (seat, species), tokens in self._fish.items()
        ]
        self.stock.append(dict(self._bank))
        self.life.append(ReefLife(sum(self._coral), self._grazers))
        self.patches.append(self._coral.copy())
        self.income.append(sum(ledger.gained.total() for ledger in self.ledgers))
        self.markers.append(self._markers)
        self._markers = set()
