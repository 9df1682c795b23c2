"""Reads a source, or makes a changed copy, by a path such as "quiz.questions.0.text"."""

import re
from typing import Any

from msgspec.structs import asdict

from fishlab.learning.sent.source import LessonSource
from fishlab.learning.steps import KINDS

Table = dict[str, Any]


def kind_of(step: Table) -> str:
    return str(step.get("kind", step["id"]))


def title_of(step: Table) -> str:
    return str(step.get("title", "").strip() or KINDS[kind_of(step)].usual_title)


def shape_of(path: str) -> str:
    """With # for each place in a list."""
    return re.sub(r"\b\d{1,2}\b", "#", path)


def value_at(source: LessonSource, path: str) -> Any:
    """None if there is nothing there."""
    value: Any = asdict(source)
    for key in path.split("."):
        if isinstance(value, list):
            value = value[int(key)] if key.isdecimal() and int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def with_value(source: LessonSource, path: str, value: Any) -> LessonSource:
    """None takes out whatever is there."""
    return LessonSource(**_with(asdict(source), path.split("."), value))


def _with(holder: Any, keys: list[str], value: Any) -> Any:
    key, *rest = keys
    if isinstance(holder, list):
        place = int(key)
        item = _with(holder[place], rest, value) if rest else value
        return [*holder[:place], *([] if item is None else [item]), *holder[place + 1 :]]
    table = holder | {key: _with(holder[key], rest, value) if rest else value}
    return {name: one for name, one in table.items() if one is not None}
