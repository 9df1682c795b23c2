"""The page for preparing a lesson: a Binder link with its QR code, and the printable guide."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import mistune
import msgspec
import segno
from markupsafe import Markup

from fishlab.classroom.live import SHARED_AT_VARIABLE
from fishlab.content import house_rules
from fishlab.content.files import read_text
from fishlab.content.lessons import Lesson, content_folder, lesson_file, readable_lessons
from fishlab.learning.binder_link import binder_link, lesson_query
from fishlab.learning.newest import Pieces
from fishlab.panels import markup
from fishlab.panels.addresses import Addresses
from fishlab.panels.page import Arrival, Frame, Handlers, Kept, Page
from fishlab.panels.stage import Panel


class _FieldsWork:
    def split(self, text: str) -> Pieces:
        fields = msgspec.json.decode(text, type=dict[str, str])
        return Pieces({name: typed for name, typed in fields.items() if typed})

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        return msgspec.json.encode(values).decode()


class PreparePage(Page):
    slot = "prepare"
    work = _FieldsWork()

    def __init__(self, is_shared: bool = False) -> None:
        self._is_shared = is_shared
        lessons, self._problems = readable_lessons(content_folder())
        self._lessons = {lesson.id: lesson for lesson in lessons}
        self._fields = {"repository": "", "ref": "", "class_label": "", "seed": ""}
        self._rules: house_rules.Chosen = {}
        self._lesson = next(iter(self._lessons.values()))

    def arrive(self, arrival: Arrival) -> None:
        self._addresses = Addresses(arrival.path)
        self.catch_up(arrival.shelf)

    def catch_up(self, shelf: Mapping[str, str]) -> bool:
        with suppress(ValueError):
            self.restore(shelf.get("", ""))
        return False

    def kept(self) -> Kept:
        return Kept(msgspec.json.encode(self._fields).decode())

    def restore(self, kept: str) -> None:
        stored = msgspec.json.decode(kept, type=dict[str, str])
        self._fields = {name: stored.get(name, "") for name in self._fields}

    def handlers(self) -> Handlers:
        return {"type": self._type, "lesson": self._choose_lesson, "house-rule": self._set_rule}

    def render(self, part: str) -> Frame:
        query, link, problem, qr = "", "", "", None
        try:
            lesson = self._lesson.under(house_rules.as_text(self._rules))
            query = lesson_query(lesson, self._fields["class_label"], self._fields["seed"])
            link = binder_link(lesson=lesson, **self._fields)
            qr = segno.make(link, error="l").svg_data_uri(scale=8, light="white")
        except ValueError as error:
            problem = str(error)
        guide = markup.render("guide", lesson=self._lesson, prose=_guide_prose(self._lesson))
        html = markup.render(
            "prepare",
            addresses=self._addresses,
            is_shared=self._is_shared,
            problems=self._problems,
            lessons=self._lessons.values(),
            lesson=self._lesson,
            fields=self._fields,
            query=query,
            link=link,
            rules=house_rules.HOUSE_RULES,
            chosen=self._rules,
            problem=problem,
            qr=qr,
            guide=Markup(guide),
        )
        return Frame(html, announcement=problem or "The link is ready.")

    def _type(self, name_and_text: str) -> None:
        name, _, text = name_and_text.partition(":")
        self._fields[name] = text

    def _set_rule(self, setting: str) -> None:
        self._rules = house_rules.changed(self._rules, setting)

    def _choose_lesson(self, lesson_id: str) -> None:
        self._lesson = self._lessons[lesson_id]


def _guide_prose(lesson: Lesson) -> Markup:
    """Up to the key, which is printed from the quiz so that it follows a teacher's edits."""
    path = lesson_file(f"{lesson.id}.guide.md", content_folder())
    text = read_text(path).partition("\n## Key")[0] if path.is_file() else f"# {lesson.plan.title}"
    return Markup(mistune.create_markdown(escape=True, plugins=["table"])(text))


def prepare() -> Panel:
    return Panel(PreparePage(is_shared=SHARED_AT_VARIABLE in os.environ))
