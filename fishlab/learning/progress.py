"""Everything that a student has done in a lesson. The order of fields is the code's format."""

import secrets
from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fishlab.content.identity import Version, Versioned
from fishlab.lab.experiment import MAX_ROUNDS, METHOD, Effect, caution_about
from fishlab.lab.fishery import FishingPlan
from fishlab.lab.sweep import TOP_NOTCH

UNANSWERED, NOT_SURE = -1, -2
Notch = Annotated[int, Meta(ge=0, le=TOP_NOTCH)]
Route = Annotated[tuple[Notch, ...], Meta(max_length=2 * TOP_NOTCH)]

_ADJECTIVES = (
    "Amber Azure Bold Brave Bright Calm Clever Cosmic Curious Daring Eager Gentle Gliding Golden"
    " Jade Jolly Keen Lively Lucky Lunar Merry Mighty Nimble Noble Quick Quiet Roving Silver"
    " Steady Sunny Swift Tidal"
)
_ANIMALS = (
    "Albatross Anemone Angelfish Barracuda Conch Cowrie Dolphin Dugong Egret Gannet Goby Grouper"
    " Heron Lionfish Lobster Marlin Moray Narwhal Nautilus Octopus Orca Osprey Otter Pelican"
    " Petrel Puffin Sailfish Seahorse Starfish Tern Turtle Wrasse"
)
# No vowels, so that it spells nothing, and no characters that look alike.
_TAG_CHARACTERS = "23456789BCDFGHJKMNPQRSTVWXZ"


class GameRecord(Struct, array_like=True):
    seed: int
    # Indexes into the edition's species in alphabetical order, in turn order.
    species: list[int]
    human_seats: list[int]
    my_seat: int
    moves: int
    packed_moves: bytes


_Tenths = Annotated[int, Meta(ge=-(10**6), le=10**6)]
# An effect's four figures in tenths, and then the method that found it, unless that was the first.
_StoredEffect = Annotated[tuple[_Tenths, ...], Meta(min_length=4, max_length=5)]


def in_tenths(effect: Effect) -> _StoredEffect:
    return *(round(10 * value) for value in effect), METHOD


def _effect_in(stored: _StoredEffect) -> Effect:
    return Effect(*(value / 10 for value in stored[:4]))


def _method_in(stored: _StoredEffect) -> int:
    return stored[4] if stored[4:] else 1


class Trial(Struct, array_like=True):
    """A lesson's experiment. Its result is stored, since 600 games are too many to play again."""

    family: str
    predicted: str
    most_changed: list[str]
    tenths: _StoredEffect

    @classmethod
    def of(cls, family: str, predicted: str, most_changed: list[str], effect: Effect) -> "Trial":
        return cls(family, predicted, most_changed, in_tenths(effect))

    @property
    def was_predicted(self) -> bool:
        return self.predicted in self.most_changed

    @property
    def effect(self) -> Effect:
        return _effect_in(self.tenths)

    @property
    def method(self) -> int:
        return _method_in(self.tenths)

    @property
    def caution(self) -> str:
        return caution_about(self.method)


_Means = Annotated[list[_Tenths], Meta(min_length=2, max_length=MAX_ROUNDS + 1)]


class Outcome(Struct, array_like=True):
    """What an investigation measured, in tenths: the effect, and each arm's mean by round."""

    effect: _StoredEffect
    control: _Means
    treated: _Means

    @property
    def method(self) -> int:
        return _method_in(self.effect)


class Investigation(Struct, array_like=True):
    """A test that the student designed. It has no outcome while it is running."""

    changed: str
    times: int
    # A threat that both arms meet more often than usual, if any.
    backdrop: str
    measure: Literal["coral", "population"]
    predicted: Literal["fall", "unclear", "rise"]
    outcome: Outcome | None = None

    @property
    def effect(self) -> Effect | None:
        return _effect_in(self.outcome.effect) if self.outcome else None


class Answers(Struct, omit_defaults=True):
    """One step's. Each kind uses the fields that it needs, and a code names only those."""

    choices: list[int] = []
    written: list[str] = []
    games: list[GameRecord] = []
    # Which game the choices are about.
    game_read: int = 0
    trial: Trial | None = None
    # The threat and the prediction of an experiment that is still running.
    trial_plan: tuple[str, str] | None = None
    investigations: list[Investigation] = []
    # Where fishing was taken in the published model.
    route: Route = ()
    # The name of the chart that goes with the writing.
    graph: Annotated[str, Meta(max_length=60)] = ""
    # By box, how many characters a code for a form left off the end. Empty if it left off none.
    cut: list[Annotated[int, Meta(ge=0, le=10**5)]] = []
    # By game, for one played at a table: the moves that a bot made in a person's seat.
    stood_in: dict[int, bytes] = {}
    # The fishing plans that were tested, each with its result.
    plans: list[FishingPlan] = []

    def cut_from(self, box: int) -> int:
        return self.cut[box] if box < len(self.cut) else 0

    def set_words(self, box: int, text: str, cut: int = 0) -> None:
        self.written[box] = text
        cuts = [cut if n == box else self.cut_from(n) for n in range(len(self.written))]
        self.cut = cuts if any(cuts) else []


class Progress(Versioned, Struct, array_like=True):
    lesson: str
    plan_version: Version
    quiz_version: Version
    class_label: str
    alias: str
    seed: int
    # Counts every change, so that the later of two codes can be told without a clock.
    edits: int
    steps_done: int
    house_rules: str
    # By step id.
    answers: dict[str, Answers]
    # That of the lesson from a link or a file in which it was last worked on, if any.
    edit: str = ""
    # As `supported_work` describes.
    supports: Annotated[str, Meta(max_length=400)] = ""

    @property
    def key(self) -> str:
        return f"{self.lesson}/{self.identity}"

    @property
    def is_mixed(self) -> bool:
        """Whether the plan or the quiz was reworded between two of its answers."""
        return len(self.wordings) > 2

    @property
    def how_far(self) -> tuple[int, int]:
        """Of two copies of one attempt, the greater is the later."""
        return self.steps_done, self.edits

    @property
    def characters_cut(self) -> int:
        return sum(sum(answers.cut) for answers in self.answers.values())


def random_tag(length: int, below: Callable[[int], int] = secrets.randbelow) -> str:
    return "".join(_TAG_CHARACTERS[below(len(_TAG_CHARACTERS))] for _ in range(length))


def new_alias(below: Callable[[int], int] = secrets.randbelow) -> str:
    """One of 400 billion: the odds of any clash among 5,000 aliases are about 1 in 30,000."""
    names = (words[below(len(words))] for words in (_ADJECTIVES.split(), _ANIMALS.split()))
    return " ".join([*names, random_tag(6, below)])
