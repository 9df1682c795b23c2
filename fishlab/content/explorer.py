"""What the explorer shows besides games: threats, ways to save a reef, and real measurements."""

import csv
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from fishlab.content.editions import read_entry
from fishlab.content.files import convert, read_text
from fishlab.content.quizzes import Choice
from fishlab.content.shipped import shipped_table
from fishlab.engine.edition import Card, Data, Edition, Family, Source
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
    blanks: Family | None = None
    # Whether the family's cards that are in the deck from the start stay in it.
    only_those_to_come: bool = False
    adds: Card | None = None

    def stops(self, card: Card) -> bool:
        return card.family == self.blanks and (card.joins > 1 or not self.only_those_to_come)


class Scenario(Data, frozen=True):
    name: str
    picture: str
    story: str
    edition: str
    cards: dict[str, int]
    budget: int
    # The rise in population, in percent, that saves it.
    target: int


class Reading(Data, frozen=True):
    text: str
    explanation: str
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
        key: replace(one, simplification=one.on_a_living_reef) if edition.reef else one
        for key, one in _load("threats.toml", Threat).items()
        if key in families
    }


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
    def read(key: str, entry: dict[str, Any]) -> T:
        if "adds" in entry:
            entry = entry | {"adds": read_entry(entry["adds"], Card, name, f"{key}.adds")}
        return convert(entry, shape, name, key)

    return {key: read(key, entry) for key, entry in shipped_table(name).items()}
