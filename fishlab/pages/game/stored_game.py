"""What the play page keeps in the browser, and its pieces for the rule in `newest`."""

from itertools import accumulate
from typing import Any, Literal

import msgspec

from fishlab.learning.newest import Pieces
from fishlab.refusal import Refusal
from fishlab.words import _

MOST_PUT_ASIDE = 20
# Beside the latest. Every message may carry them, and a usual save is a few thousand.
_MOST_CHARACTERS = 200_000


class StoredGame(msgspec.Struct, omit_defaults=True):
    save: str
    tips_seen: list[str]
    # The save of an unfinished game that this one took the place of.
    put_aside: str = ""
    # Since version 2, those put aside before that, the latest first.
    aside_before: tuple[str, ...] = ()
    version: Literal[1, 2] = 1

    @classmethod
    def of(cls, save: str, tips_seen: list[str], all_aside: tuple[str, ...]) -> "StoredGame":
        latest, *before = all_aside[:MOST_PUT_ASIDE] or [""]
        fitting = sum(size <= _MOST_CHARACTERS for size in accumulate(map(len, before)))
        return cls(save, tips_seen, latest, tuple(before[:fitting]), version=2)

    @property
    def all_aside(self) -> tuple[str, ...]:
        return (self.put_aside, *self.aside_before) if self.put_aside else ()

    @classmethod
    def load(cls, text: str) -> "StoredGame":
        try:
            return msgspec.json.decode(text, type=cls)
        except ValueError:
            raise Refusal(_("It is damaged.")) from None

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()


class GameWork:
    def split(self, text: str) -> Pieces:
        stored = StoredGame.load(text)
        games = {"game": stored.save, "put aside": stored.all_aside}
        tips = {f"tip {tip}": tip for tip in stored.tips_seen}
        return Pieces(
            {key: save for key, save in games.items() if save} | tips, (len(stored.save),)
        )

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        tips = sorted(tip for key, tip in values.items() if key.startswith("tip "))
        return StoredGame.of(values.get("game", ""), tips, values.get("put aside", ())).dump()
