"""The templates, with everything escaped unless it is itself a template."""

from collections.abc import MutableMapping
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from fishlab.art import board
from fishlab.art.fragments import remembered
from fishlab.charts.quiz_graphs import quiz_chart
from fishlab.charts.svg import svg
from fishlab.classroom.rounding import percent
from fishlab.engine import scoring
from fishlab.engine.mechanisms import patches
from fishlab.game import telling, wording
from fishlab.learning.writing import characters_left
from fishlab.words.in_templates import TEMPLATE_GLOBALS

_FEATURES = "shared", "game", "table", "lesson", "explorer", "teacher", "home", "prepare"
LOADER = ChoiceLoader(
    [
        PrefixLoader({name: PackageLoader(f"fishlab.pages.{name}") for name in _FEATURES}),
        PackageLoader("fishlab.art"),
    ]
)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap would be walked at every import, on every render."""
        return {**self.globals, **(d or {})}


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
    board=board,
    remembered=remembered,
    reef_rules=patches,
    scoring=scoring,
    telling=telling,
    wording=wording,
    characters_left=characters_left,
    percent=percent,
    quiz_chart=quiz_chart,
    svg=svg,
    enumerate=enumerate,
    zip=zip,
)


def render(template: str, **values: Any) -> str:
    """`template` is a feature and a name, as in "game/result"."""
    return templates.get_template(f"{template}.html.j2").render(values)
