"""A lesson with markup in every one of its texts, and a watch on all that a visitor is shown."""

import html
import json
import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from fishlab.content.editions import merged
from fishlab.content.lessons import Lesson
from fishlab.learning.sent.source import LessonSource, source_of
from fishlab.pages.editor.fields import spelled_out
from fishlab.pages.page import MAIN
from harness.visitor import Json, Visitor

# A formula, a way out of any attribute, a tag, and two kinds of placeholder. It fits any title.
MARKUP = "=\"'><img src=x>{a}%s"
_TEXTS = {
    *("title", "summary", "extension", "comments", "name", "levels", "claim", "evidence"),
    *("reasoning", "text", "explanation", "follow_up", "source", "play", "misconception"),
    *("written", "across", "up", "description", "credit", "means", "short_name", "latin"),
    *("strategy", "breeding", "trade_off", "fact", "simplification", "by", "science", "ecology"),
}


def hostile(lesson: Lesson) -> LessonSource:
    source, numbers = spelled_out(source_of(lesson)), count()

    def spoiled(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: spoiled(one, name) for name, one in value.items()}
        if isinstance(value, list | tuple):
            return [spoiled(one, key) for one in value]
        if key == "url" and value:
            return f"https://sent.invalid/{MARKUP}"
        is_text = isinstance(value, str) and (key in _TEXTS or (key == "question" and " " in value))
        return f"{MARKUP}{next(numbers)}" if is_text else value

    edition = to_builtins(lesson.edition)
    texts = {
        section: {
            key: {name: one for name, one in entry.items() if name in {*_TEXTS, "sources"}}
            for key, entry in edition[section].items()
        }
        for section in ("species", "cards", "goals")
    }
    rules = spoiled(texts | {"name": "", "summary": ""})
    plan = spoiled(source.plan | {"steps": [{"title": ""} | one for one in source.plan["steps"]]})
    return replace(
        source,
        plan=plan | {"rules": merged(source.plan.get("rules", {}), rules)},
        quiz=spoiled(source.quiz),
        glossary=spoiled(source.glossary) | {f"a{MARKUP}a": {"means": MARKUP}},
        prose={step: [f"A reef. a{MARKUP}a"] for step in lesson.steps},
    )


class Watchful(Visitor):
    """Mixed in before another visitor. It fails at a frame in which markup has come alive."""

    times_shown = 0

    def take(self, replies: Iterable[tuple[str, Json]], part: str = MAIN) -> None:
        super().take(replies := [*replies], part)
        for _, reply in replies:
            shown = reply.get("html", "") + reply.get("if_lost", "")
            self.times_shown += "<img src=x>" in html.unescape(shown)
            check_inert(shown + json.dumps(reply.get("charts")))


def check_inert(shown: str) -> None:
    """Of HTML, or of a chart, in whose labels Plotly reads tags."""
    assert "<img src=x" not in shown, re.findall(r".{0,200}<img src=x", shown)[0]
    assert not re.search("<[^<>]*=\"'", shown), "a quotation mark can end an attribute"
