"""The templates, with everything escaped unless it is itself a template."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from fishlab.art import board
from fishlab.engine import scoring
from fishlab.game import wording
from fishlab.learning.writing import characters_left

_templates = Environment(
    loader=ChoiceLoader([PackageLoader("fishlab.panels"), PackageLoader("fishlab.art")]),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_templates.globals.update(
    board=board,
    scoring=scoring,
    wording=wording,
    characters_left=characters_left,
    enumerate=enumerate,
    zip=zip,
)


def compile_ahead(folder: str) -> None:
    """Those in the folder, and the shared ones outside any folder."""
    for name in _templates.list_templates():
        if name.startswith(folder) or "/" not in name:
            _templates.get_template(name)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html.j2").render(values)
