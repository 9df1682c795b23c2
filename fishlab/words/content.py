"""Translates what our data files say, by each text's id and the English that it was made from.

So a text that has been reworded since, by us or by a teacher, is shown as it is written.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fishlab.words.speech import ENGLISH, catalog, language

Content = TypeVar("Content")
# The fields that are there to be read. Every other one is an id or a number.
TEXTS = frozenset(
    {"name", "short_name", "summary", "title", "science", "simplification", "ecology"}
    | {"strategy", "breeding", "trade_off", "fact"}
)


def translated(content: Content) -> Content:
    """A copy in the language being spoken, for display. It is kept on its original."""
    if (code := language()) == ENGLISH:
        return content
    copies: dict[str, Content] = vars(content).setdefault("translations", {})
    if code not in copies:
        copies[code] = reworded(content, catalog(code).pgettext)
    return copies[code]


def reworded(content: Any, reword: Callable[[str, str], str], place: str = "") -> Any:
    """`reword` is given each text's id, such as "cards.cyclone.title", and the text."""
    if isinstance(content, dict):
        return {key: reworded(one, reword, f"{place}{key}.") for key, one in content.items()}
    if not isinstance(content, Struct):
        return content
    fields = ((name, getattr(content, name)) for name in content.__struct_fields__)
    return replace(
        content,
        **{
            name: reword(place + name, value)
            if name in TEXTS and value
            else reworded(value, reword, f"{place}{name}.")
            for name, value in fields
        },
    )
