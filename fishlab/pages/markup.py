"""The templates, with everything escaped unless it is itself a template."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from msgspec.structs import replace

from fishlab.art import arrows, board, ocean
from fishlab.charts.live import key_of, live_svg
from fishlab.charts.quiz_graphs import quiz_chart
from fishlab.charts.svg import can_draw, svg
from fishlab.classroom.rounding import percent
from fishlab.engine import scoring
from fishlab.engine.table import Table
from fishlab.game import telling
from fishlab.learning.writing import characters_left
from fishlab.pages.slots import slot
from fishlab.words import english, language
from fishlab.words.content import translated
from fishlab.words.in_templates import TEMPLATE_GLOBALS

# By folder, so that none is imported. A student's tab lacks the teachers'.
_FEATURES = {
    one.parent.name: FileSystemLoader(one) for one in Path(__file__).parent.glob("*/templates")
}
LOADER = ChoiceLoader([PrefixLoader(_FEATURES), PackageLoader("fishlab.art")])


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap would be walked at every import, on every render."""
        return {**self.globals, **(d or {})}


def _cached(macro: Callable[..., str]) -> Callable[..., str]:
    """For what is drawn on every move. An imported macro sees nothing but its arguments."""
    drawn = lru_cache(512, typed=True)(lambda _language, *given, **named: macro(*given, **named))
    return lambda *given, **named: drawn(language(), *given, **named)


@dataclass(frozen=True)
class _Still:
    """A table as it is just now, in a form that can be an argument of a cached macro."""

    key: tuple[int, str]
    table: Table = field(compare=False)

    @classmethod
    def of(cls, table: Table) -> "_Still":
        return cls((id(table.edition), repr(replace(table, edition=None))), table)


templates = _Templates(
    loader=LOADER,
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
templates.globals.update(
    TEMPLATE_GLOBALS,
    arrows=arrows,
    board=board,
    ocean=ocean,
    cached=_cached,
    still=_Still.of,
    slot=slot,
    translated=translated,
    scoring=scoring,
    telling=telling,
    english=english,
    characters_left=characters_left,
    percent=percent,
    quiz_chart=quiz_chart,
    svg=svg,
    can_draw=can_draw,
    live_svg=live_svg,
    key_of=key_of,
    enumerate=enumerate,
    tuple=tuple,
    zip=zip,
)
templates.filters["name_of"] = telling.name_of


def with_templates_of(package: str) -> Environment:
    """The pages' templates and those of a package outside them, such as "paper"."""
    own = PrefixLoader({package: PackageLoader(f"fishlab.{package}")})
    return templates.overlay(loader=ChoiceLoader([own, LOADER]))


def render(template: str, **values: Any) -> str:
    """`template` is a feature and a name, as in "game/result"."""
    return templates.get_template(f"{template}.html.j2").render(values)
