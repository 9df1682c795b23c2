"""The editor's pane for the game's length and threats."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from fishlab.content.editions import load_edition
from fishlab.engine.edition import Edition
from fishlab.learning.sent.source import LessonSource
from fishlab.pages.actions import action
from fishlab.pages.editor.game.cautions import cautions
from fishlab.pages.editor.game.edits import tested_threats, with_length, with_threat
from fishlab.pages.editor.game.rules import THREATS, Choice, Level, UsualGame, game_of, rounds_of
from fishlab.pages.editor.game.sentences import Doubt, doubts
from fishlab.pages.editor.tables import kind_of, title_of
from fishlab.words import listed
from fishlab.words.english import counted

_LEVELS: dict[Level, str] = {"off": "Off", "usual": "Normal", "more": "More"}
# For a threat that the lesson leaves out.
_LEFT_OUT: dict[Level, str] = {"usual": "Off", "more": "On"}


def uses_game(kind: str) -> bool:
    return kind in ("play", "experiment", "investigate", "design")


class ThreatRow(NamedTuple):
    family: str
    name: str
    # When it comes.
    note: str
    offered: dict[Level, str]
    level: Level


class GameSettings:
    def __init__(self, source: LessonSource, change: Callable[[LessonSource], None]) -> None:
        self._source, self._change = source, change

    @cached_property
    def _game(self) -> tuple[UsualGame, Choice]:
        """Only once the pane is shown, since the editor makes one of these for every message."""
        return game_of(self._source)

    @property
    def _usual(self) -> UsualGame:
        return self._game[0]

    @property
    def choice(self) -> Choice:
        return self._game[1]

    @action("game-length")
    def _set_length(self, rounds: int) -> None:
        self._change(with_length(self._source, rounds))

    @action("game-threat")
    def _set_threat(self, family: str, level: Level) -> None:
        self._change(with_threat(self._source, family, level))

    @cached_property
    def edition(self) -> Edition:
        return load_edition(self._usual.ref, self._source.plan.get("rules"))

    @property
    def unit(self) -> str:
        kinds = set(map(kind_of, self._source.plan["steps"]))
        return "year" if "design" in kinds and "play" not in kinds else "round"

    @property
    def lengths(self) -> list[tuple[int, str]]:
        usual = self._usual.edition.end.rounds
        return [
            (n, counted(n, self.unit) + (" (normal)" if n == usual else ""))
            for n in self._usual.lengths
        ]

    @property
    def threats(self) -> list[ThreatRow]:
        return [*map(self._row, self._usual.families)]

    @cached_property
    def cautions(self) -> list[str]:
        return cautions(self._source, self._usual, self.choice)

    @cached_property
    def doubts(self) -> list[Doubt]:
        """Each under the title of its step."""
        titles = {step["id"]: title_of(step) for step in self._source.plan["steps"]}
        found = doubts(self._source, self.choice)
        return [Doubt(titles.get(place, place), sentence) for place, sentence in found]

    def _row(self, family: str) -> ThreatRow:
        level = self.choice.threats.get(family, "usual")
        offered = dict(_LEVELS if "off" in self._usual.levels(family) else _LEFT_OUT)
        if rounds := rounds_of(self.edition, family):
            note = f"{self.unit.title()}{'s' * (len(rounds) > 1)} {listed(map(str, rounds))}"
        else:
            copies = sum(c.copies for c in self.edition.cards.values() if c.family == family)
            note = f"{counted(copies, 'card')} in the deck" if copies else ""
        if family in tested_threats(self._source):
            offered.pop("off", None)
            note += ". Students must test it."
        return ThreatRow(family, THREATS[family], note, offered, level)
