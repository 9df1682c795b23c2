"""Which languages there are, and which one is being spoken."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
# `<language>.po`, and the `.mo` that is compiled from it when the package is built.
CATALOGS = Path(__file__).with_name("catalogs")

_spoken = ContextVar("language", default=ENGLISH)
# Not wrapped in a function, since every sentence and every decision asks.
language: Callable[[], str] = _spoken.get


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGS.glob("*.mo"))]


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """`code` is one of `languages()`. Other threads and tasks keep their own."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def catalog(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with (CATALOGS / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)
