"""Pieces of a template that are drawn once, since one move changes few of them."""

from collections.abc import Callable, Hashable
from functools import lru_cache


def remembered(*key: Hashable, caller: Callable[[], str]) -> str:
    """For a `call` block. `key` is a name for the block, and every value that it reads."""
    if not (drawn := _place_for(key)):
        drawn.append(caller())
    return drawn[0]


@lru_cache(maxsize=2048)
def _place_for(_key: Hashable) -> list[str]:
    return []
