"""What the play page keeps in the browser, and its pieces for the rule in `newest`."""

from typing import Any

import msgspec

from fishlab.learning.newest import Pieces
from fishlab.refusal import Refusal


class StoredGame(msgspec.Struct, omit_defaults=True):
    save: str
    tips_seen: list[str]
    # The save of an unfinished game that this one took the place of.
    put_aside: str = ""

    @classmethod
    def load(cls, text: str) -> "StoredGame":
        try:
            return msgspec.json.decode(text, type=cls)
        except ValueError:
            raise Refusal("It is damaged.") from None

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()


class GameWork:
    def split(self, text: str) -> Pieces:
        stored = StoredGame.load(text)
        games = {"game": stored.save, "put aside": stored.put_aside}
        tips = {f"tip {tip}": tip for tip in stored.tips_seen}
        return Pieces(
            {key: save for key, save in games.items() if save} | tips, (len(stored.save),)
        )

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        tips = sorted(tip for key, tip in values.items() if key.startswith("tip "))
        return StoredGame(values.get("game", ""), tips, values.get("put aside", "")).dump()
