"""The shape of an edition: every number, action, species and card that a game is played with."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Annotated, Any, Literal, TypeVar, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import asdict

T = TypeVar("T")
Resource = Literal["water", "coral", "food", "warmth"]
RESOURCES: tuple[Resource, ...] = get_args(Resource)

Family = Literal[
    "heat",
    "acidification",
    "pollution",
    "overfishing",
    "storms",
    "destructive-fishing",
    "crown-of-thorns",
    "protection",
    "nature",
    "contest",
]
Marker = Literal["bleached", "sour", "reserve"]

Count = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Few = Annotated[int, Meta(ge=1, le=9)]
Signed = Annotated[int, Meta(ge=-99, le=99)]
Face = Annotated[int, Meta(ge=1, le=6)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Prose = Annotated[str, Meta(max_length=1000)]
# "all", "drawer", or species ids.
Who = str | tuple[str, ...]
Tokens = Annotated[dict[str, Positive], Meta(min_length=1)]
# A table that only its own mechanism's code reads, and which that code therefore always finds.
LEFT_OUT: Any = None


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """Read-only, and strict about field names so that a misspelt one is reported."""


class Source(Data, frozen=True):
    by: Prose
    title: Prose
    year: int | None = None
    url: Annotated[str, Meta(pattern="^https?://", max_length=1000)] | None = None


class Species(Data, frozen=True):
    name: Name
    short_name: Name
    # Tokens gained for each face of the species' die, from 1 upwards.
    brood: Annotated[tuple[Count, ...], Meta(min_length=2, max_length=20)]
    recipe: dict[Resource, Few] = field(default_factory=dict)
    worth: Few = 1
    starting_fish: Count = 2
    latin: Prose = ""
    picture: Name = "generic"
    colour: Literal["purple", "orange", "green", "turquoise"] = "turquoise"
    strategy: Prose = ""
    breeding: Prose = ""
    trade_off: Prose = ""
    fact: Prose = ""
    simplification: Prose = ""
    sources: tuple[Source, ...] = ()

    @property
    def mean_brood(self) -> float:
        return sum(self.brood) / len(self.brood)


class Effect(Data, frozen=True, kw_only=True, tag_field="on"):
    """It happens only `when` one marker is on the reef, and `unless` another is."""

    when: Marker | None = None
    unless: Marker | None = None

    def carry_out(self, state: Any, drawer: int | None, dice: int) -> None:
        """On a game's `State`. `dice` is the position of a stream that is the card's own."""
        raise NotImplementedError


class Card(Data, frozen=True):
    title: Name
    family: Family
    effects: tuple[Effect, ...]
    copies: Count = 1
    # The round before which it is shuffled into the deck.
    joins: Positive = 1
    # On a living reef, the rounds in which it is dealt for certain. It then stays out of the deck.
    dealt_in: frozenset[Positive] = frozenset()
    picture: Name = "generic"
    science: Prose = ""
    simplification: Prose = ""
    sources: tuple[Source, ...] = ()


class ActionRule(Data, frozen=True, kw_only=True):
    """An action may come straight `after` these or itself, at most `limit` times in a turn.

    An `extra` one may come at any time instead, and does not count as having acted.
    """

    after: frozenset[str] = frozenset()
    limit: Few | Literal["none"] = 1
    extra: bool = False


class GatherRule(ActionRule, frozen=True, kw_only=True):
    energy: Count
    draws_card: bool = True


class CompeteRule(ActionRule, frozen=True, kw_only=True):
    wins_on: Face
    penalty_energy: Count
    loot: Few
    energy_needed: Count = 0
    max_dice: Positive = 99


class ProtectRule(ActionRule, frozen=True, kw_only=True):
    grazers: Few = 1


class WeedRule(ActionRule, frozen=True, kw_only=True):
    energy: Count
    coral: Few = 1


class ReproduceRule(ActionRule, frozen=True, kw_only=True):
    max_dice: Few = 1

    def dice_for(self, tokens: int) -> int:
        """One for each pair of fish."""
        return max(1, min(tokens // 2, self.max_dice))


class ExchangeRule(ActionRule, frozen=True, kw_only=True):
    energy_per_point: Count

    def energy_for(self, species: Species) -> int:
        return self.energy_per_point * species.worth


class Actions(Data, frozen=True, kw_only=True):
    buy: ActionRule = LEFT_OUT
    gather: GatherRule = LEFT_OUT
    compete: CompeteRule | None = None
    protect: ProtectRule | None = None
    weed: WeedRule | None = None
    reproduce: ReproduceRule = LEFT_OUT
    exchange: ExchangeRule | None = None
    trade: ActionRule | None = None


class Bank(Data, frozen=True, dict=True):
    prices: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=6)]
    per_column: Annotated[int, Meta(ge=1, le=4)]
    ocean_price: Count
    column_event_cards: Annotated[int, Meta(ge=0, le=4)] = 2

    @cached_property
    def capacity(self) -> int:
        """How many tokens of one resource the bank holds when full."""
        return len(self.prices) * self.per_column

    @property
    def charges(self) -> bool:
        """Where it does not, energy has no use."""
        return any(self.price_by_stock)

    @cached_property
    def price_by_stock(self) -> tuple[int, ...]:
        """The cheapest column's price, or the ocean's when the bank has none."""
        spaces = (price for price in reversed(self.prices) for _ in range(self.per_column))
        return self.ocean_price, *spaces


class Reef(Data, frozen=True):
    """Each seat has a patch of coral and seaweed, and the reef takes a turn after every round."""

    # A patch's tokens, and how many of them start as coral.
    patch: Annotated[int, Meta(ge=2, le=12)]
    coral: Count
    grazers: Count
    most_grazers: Annotated[int, Meta(ge=1, le=12)]
    # The points of fish that each coral shelters, and that each energy feeds for a round.
    shelter: Few
    upkeep: Positive
    # How many coral it takes to bring their owner one energy a round.
    sunlight: Positive
    # A patch with this much coral restocks the bank.
    restocks_from: Count
    # Dealt face down each round.
    cards: Annotated[int, Meta(ge=1, le=4)]
    no_growth_while: tuple[Marker, ...] = ()


class OwnNeed(Data, frozen=True, tag_field="kind", tag="own"):
    fish: Tokens


class RatioNeed(Data, frozen=True, tag_field="kind", tag="ratio"):
    """At least these fish, and in exactly their proportions."""

    fish: Tokens


class SchoolNeed(Data, frozen=True, tag_field="kind", tag="school"):
    size: Positive


class PointsNeed(Data, frozen=True, tag_field="kind", tag="points"):
    points: Positive


class BroodNeed(Data, frozen=True, tag_field="kind", tag="brood"):
    size: Positive


class BreedNeed(Data, frozen=True, tag_field="kind", tag="breed"):
    """Breed `count` species, from `among` if that is given, `times` each."""

    count: Few
    among: tuple[str, ...] = ()
    times: Few = 1


Need = OwnNeed | RatioNeed | SchoolNeed | PointsNeed | BroodNeed | BreedNeed


class Goal(Data, frozen=True):
    title: Name
    need: Need
    points: Positive = 3
    ecology: Prose = ""
    sources: tuple[Source, ...] = ()


class Deal(Data, frozen=True):
    """How many goals go face up, and how many to each player."""

    public: Annotated[int, Meta(ge=0, le=6)] = 0
    private: Annotated[int, Meta(ge=0, le=3)] = 0


class Bonuses(Data, frozen=True):
    # For each species of which a player has strictly the most.
    majority: Count = 0
    balance: Count = 0
    ratio: dict[str, Positive] = field(default_factory=dict)

    @property
    def balance_need(self) -> RatioNeed:
        return RatioNeed(self.ratio)


class End(Data, frozen=True):
    rounds: Positive
    # "round": a trigger stands and the round is finished. "turn": judged as each turn ends.
    finish: Literal["round", "turn"]
    points: Positive | None = None
    claims: Positive | None = None
    empty_bank: bool = True
    # Everyone loses if a round ends with no more coral than this for each patch.
    collapse: Count | None = None
    ranking: Annotated[tuple[str, ...], Meta(min_length=1)] = ("points", "energy", "resources")


class Edition(Data, frozen=True, dict=True):
    name: Name
    starting_energy: Count
    end: End
    species: Annotated[dict[str, Species], Meta(min_length=2, max_length=8)]
    mechanisms: frozenset[str] = frozenset()
    cards: Annotated[dict[str, Card], Meta(max_length=200)] = field(default_factory=dict)
    actions: Actions = Actions()
    bank: Bank = LEFT_OUT
    reef: Reef | None = None
    energy_limit: Positive | None = None
    # Dealt before the rest, in a shuffled order.
    first_cards: frozenset[str] = frozenset()
    # Each player keeps every species, and not only the one that marks their seat.
    every_species: bool = False
    rotate_first_player: bool = False
    # No loss takes a player's species below this many tokens.
    floor: Count = 0
    goals: Annotated[dict[str, Goal], Meta(max_length=60)] = field(default_factory=dict)
    deal: Deal = Deal()
    bonuses: Bonuses = Bonuses()
    revision: Positive = 1
    summary: Prose = ""
    # Kept to show how the game grew, and listed apart from the editions made for play.
    prototype: bool = False
    # Any other table that a mechanism has, by its place in the file. No file sets this itself.
    added: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def resources(self) -> tuple[Resource, ...]:
        """Coral that lives on patches is not for sale."""
        return tuple(one for one in RESOURCES if not (self.reef and one == "coral"))

    @cached_property
    def cards_by_round(self) -> dict[int, list[str]]:
        """The copies that join the deck. Sorted, so that the file's order affects no shuffle."""
        joining: dict[int, list[str]] = {}
        for key, card in sorted(self.cards.items()):
            if not card.dealt_in:
                joining.setdefault(card.joins, []).extend([key] * card.copies)
        return joining

    @cached_property
    def scheduled_cards(self) -> dict[int, list[str]]:
        """By round, those that are dealt for certain."""
        scheduled: dict[int, list[str]] = {}
        for key, card in sorted(self.cards.items()):
            for number in card.dealt_in:
                scheduled.setdefault(number, []).append(key)
        return scheduled

    @cached_property
    def effects(self) -> list[tuple[str, Effect]]:
        """Every card's, each with its field."""
        return [
            (f"cards.{key}.effects[{index}]", effect)
            for key, card in self.cards.items()
            for index, effect in enumerate(card.effects)
        ]

    @cached_property
    def action_rules(self) -> dict[str, ActionRule]:
        """By verb."""
        added = {path.removeprefix("actions."): rule for path, rule in self.added.items()}
        rules = asdict(self.actions) | added
        return {verb: rule for verb, rule in rules.items() if isinstance(rule, ActionRule)}

    def following(self, previous: str) -> list[str]:
        """The actions that may come straight after `previous`, which may be "start"."""
        rules = self.action_rules.items()
        return [verb for verb, rule in rules if not rule.extra and previous in rule.after]

    def part(self, path: str) -> Any:
        """What the file has at a place such as "actions.buy", or None."""
        section, _, key = path.rpartition(".")
        return self.added.get(path) or getattr(getattr(self, section, self), key, None)


def kept_on_the_edition(work_out: Callable[[Edition], T]) -> Callable[[Edition], T]:
    """A cache that lasts as long as the edition does, and no longer."""
    name = work_out.__name__

    @wraps(work_out)
    def kept(edition: Edition) -> T:
        results: dict[str, T] = edition.__dict__
        try:
            return results[name]
        except KeyError:
            return results.setdefault(name, work_out(edition))

    return kept
