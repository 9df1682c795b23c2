"""What a table plays: a lesson's game, or an edition for its own sake."""

from functools import lru_cache
from typing import Any

import msgspec

from fishlab.content.editions import EditionRef, load_edition, shipped_edition
from fishlab.content.lessons import Lesson
from fishlab.engine.edition import Edition, Reef
from fishlab.engine.mechanisms.food_web.rules import Habitat, Web
from fishlab.engine.table import MAX_SEATS
from fishlab.game.bots import advisor


def habitat_of(edition: Edition) -> Reef | Habitat | None:
    """The rules for its patches of coral, if it has any."""
    web: Web | None = edition.part("web")
    return web.habitat if web else edition.reef or None


class TableGame(msgspec.Struct, frozen=True):
    edition_ref: EditionRef
    overrides: dict[str, Any]
    # For the seats that nobody takes.
    bots: tuple[str, ...]
    # Empty in free play.
    lesson_key: str = ""
    # That of a sent lesson.
    edit: str = ""

    @classmethod
    def free_play(cls, edition_id: str) -> "TableGame":
        ref = shipped_edition(edition_id)
        return cls(ref, {}, (advisor(load_edition(ref)),))

    @classmethod
    def of_lesson(cls, lesson: Lesson) -> "TableGame":
        # The hard bot would think while the whole class waited for the database.
        bots = (
            advisor(lesson.edition) if bot == "search" else bot for bot in lesson.plan.opponents
        )
        game = cls(lesson.edition_ref, lesson.overrides, tuple(bots), lesson.key, lesson.edit)
        # As it will be read back, so that the two are equal.
        return msgspec.json.decode(msgspec.json.encode(game), type=cls)

    def is_of(self, lesson: Lesson) -> bool:
        return (self.lesson_key, self.edit) == (lesson.key, lesson.edit)

    @property
    def lesson_id(self) -> str:
        return self.lesson_key.partition("/")[0]

    @property
    def edition(self) -> Edition:
        return _edition(msgspec.json.encode(self))

    @property
    def has_coral(self) -> bool:
        """Such games also have weather that no move changes, so their reefs can be compared."""
        return bool(habitat_of(self.edition))

    @property
    def species(self) -> list[str]:
        """One for each seat."""
        return list(self.edition.species)[:MAX_SEATS]


@lru_cache(maxsize=32)
def _edition(encoded: bytes) -> Edition:
    game = msgspec.json.decode(encoded, type=TableGame)
    return load_edition(game.edition_ref, game.overrides)
