"""What the explorer shows besides games: threats, ways to save a reef, and real measurements."""

import csv
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import field
from msgspec.structs import replace

from fishlab.content.files import convert, read_text
from fishlab.content.quizzes import Choice, Text
from fishlab.content.shipped import shipped_table
from fishlab.engine.edition import Data, Edition, Family, Prose, Source
from fishlab.paths import DATA

T = TypeVar("T")


class Threat(Data, frozen=True):
    name: str
    picture: str
    summary: str
    how: str
    simplification: str
    on_a_living_reef: str
    sources: tuple[Source, ...]


class Measure(Data, frozen=True):
    name: str
    picture: str
    science: str
    sources: tuple[Source, ...]
    cost: int
    in_the_game: str
    # By family, how many times as often as usual its cards then come.
    cards: dict[Family, int] = field(default_factory=dict)
    # How much more coral each patch grows back to.
    regrowth: int = 0


class Scenario(Data, frozen=True):
    name: str
    picture: str
    story: str
    cards: dict[str, int]
    budget: int
    # The rise in population, in percent, that saves it.
    target: int


class Reading(Data, frozen=True):
    text: Text
    explanation: Prose
    choices: tuple[Choice, ...]


class Record(Data, frozen=True):
    label: str
    title: str
    intro: str
    credit: str
    cautions: tuple[str, ...]
    questions: tuple[Reading, ...]
    # Its file in data/reefs/, unless it is a calculation.
    table: str = ""


def threats(edition: Edition) -> dict[str, Threat]:
    """Those in the edition's deck. Protection is among them."""
    families = {card.family for card in edition.cards.values() if card.copies}
    return {
        key: replace(one, simplification=_simplification(key, one, edition))
        for key, one in _load("threats.toml", Threat).items()
        if key in families
    }


def _simplification(family: str, threat: Threat, edition: Edition) -> str:
    if edition.part("web"):
        cards = (card for card in edition.cards.values() if card.family == family)
        return " ".join(card.simplification for card in cards)
    return threat.on_a_living_reef if edition.reef else threat.simplification


def measures() -> dict[str, Measure]:
    return _load("measures.toml", Measure)


def scenarios() -> dict[str, Scenario]:
    return _load("scenarios.toml", Scenario)


@cache
def records() -> dict[str, Record]:
    return _load("reefs.toml", Record)


def table_file(table: str) -> Path:
    return DATA / "reefs" / f"{table}.csv"


@cache
def measurements(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader(read_text(table_file(table)).splitlines()))


def _load(name: str, shape: type[T]) -> dict[str, T]:
    return {key: convert(entry, shape, name, key) for key, entry in shipped_table(name).items()}
