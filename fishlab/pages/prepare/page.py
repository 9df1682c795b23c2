"""The page for preparing a lesson: a class's link with its QR code, and the printable guide."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import mistune
import msgspec
import segno
from markupsafe import Markup

from fishlab.content import house_rules
from fishlab.content.files import read_text
from fishlab.learning.binder_link import binder_link
from fishlab.learning.catalogue import Catalogue, is_ours
from fishlab.learning.class_link import link_settings
from fishlab.learning.newest import Pieces
from fishlab.pages import markup
from fishlab.pages.actions import action, one_of
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.page import Arrival, Frame, Page, WorkToStore
from fishlab.refusal import Refusal

_THIS_COMPUTER = "localhost", "127.0.0.1", "::1", "0.0.0.0"


class _FieldsWork:
    def split(self, text: str) -> Pieces:
        fields = msgspec.json.decode(text, type=dict[str, str])
        return Pieces({name: typed for name, typed in fields.items() if typed})

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        return msgspec.json.encode(values).decode()


class PreparePage(Page):
    storage_key = "prepare"
    work = _FieldsWork()

    def __init__(self, catalogue: Catalogue, host: Host = OUR_SERVER) -> None:
        self.host = host
        lessons, self._problems = catalogue.readable()
        self._lessons = {lesson.id: lesson for lesson in lessons}
        self._fields = {"repository": "", "ref": "", "class_label": "", "seed": "", "starters": ""}
        self._rules: house_rules.Chosen = {}
        self._lesson = next(iter(self._lessons.values()))
        self._unit_guide, self._shows_unit = catalogue.unit_guide(), False
        self._prefers_binder = False

    def arrive(self, arrival: Arrival) -> None:
        self.catch_up(arrival.stored)

    def catch_up(self, stored: Mapping[str, str]) -> bool:
        with suppress(ValueError):
            self.restore(stored.get("", ""))
        return False

    def to_store(self) -> WorkToStore:
        return WorkToStore(msgspec.json.encode(self._fields).decode())

    def restore(self, text: str) -> None:
        stored = msgspec.json.decode(text, type=dict[str, str])
        self._fields = {name: stored.get(name, "") for name in self._fields}

    def render(self, part: str) -> Frame:
        host, link, problem, qr = self.host, "", "", None
        address = host.lesson(self._lesson)
        via_binder = self._prefers_binder or not (host.handed_out_as and address)
        try:
            lesson = self._lesson.under(house_rules.as_text(self._rules))
            typed = (self._fields[name] for name in ("class_label", "seed", "starters"))
            settings = link_settings(lesson, *typed)
            link = address = host.lesson(lesson, settings)
            if via_binder:
                link = binder_link(
                    self._fields["repository"], self._fields["ref"], lesson, settings
                )
            qr = segno.make(link, error="l").svg_data_uri(scale=8, light="white")
        except Refusal as error:
            problem = str(error)
        html = markup.render(
            "prepare/prepare",
            shows_unit=self._shows_unit,
            is_edited=not is_ours(self._lesson),
            host=host,
            address=address,
            via_binder=via_binder,
            is_only_here=urlsplit(link).hostname in _THIS_COMPUTER,
            problems=self._problems,
            lessons=self._lessons.values(),
            lesson=self._lesson,
            fields=self._fields,
            link=link,
            rules=house_rules.HOUSE_RULES,
            chosen=self._rules,
            problem=problem,
            qr=qr,
            guide=self._guide(),
        )
        return Frame(html, announcement=problem or "The link is ready.")

    def _guide(self) -> Markup:
        """Up to the key, which is printed from the quiz so that it follows a teacher's edits."""
        lesson = None if self._shows_unit else self._lesson
        path = lesson.guide if lesson else self._unit_guide
        text = f"# {lesson.plan.title if lesson else 'The unit'}"
        if path and path.is_file():
            text = read_text(path).partition("\n## Key")[0]
        prose = Markup(mistune.create_markdown(escape=True, plugins=["table"])(text))
        return Markup(markup.render("prepare/guide", lesson=lesson, prose=prose))

    @action("guide")
    def _choose_guide(self, shows_unit: bool) -> None:
        self._shows_unit = shows_unit

    @action("via-binder")
    def _choose_host(self, prefers_binder: bool) -> None:
        self._prefers_binder = prefers_binder

    @action("type")
    def _type(self, field: str, text: str) -> None:
        self._fields[one_of(self._fields, field)] = text

    @action("house-rule")
    def _set_rule(self, setting: str) -> None:
        self._rules = house_rules.changed(self._rules, setting)

    @action("lesson")
    def _choose_lesson(self, lesson: str) -> None:
        self._lesson = self._lessons[one_of(self._lessons, lesson)]
        self._shows_unit = False
