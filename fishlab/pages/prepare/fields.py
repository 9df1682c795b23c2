"""What the teacher has typed and chosen, which the browser keeps for every class and lesson."""

from typing import Any

import msgspec

from fishlab.learning.newest import Pieces

NAMES = "repository", "ref", "class_label", "seed", "starters", "form", "site", "lesson"


def fields_in(text: str) -> dict[str, str]:
    """One that an earlier release did not have is empty."""
    stored = msgspec.json.decode(text, type=dict[str, str])
    return {name: stored.get(name, "") for name in NAMES}


class FieldsWork:
    def split(self, text: str) -> Pieces:
        return Pieces({name: typed for name, typed in fields_in(text).items() if typed})

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        return msgspec.json.encode(values).decode()
