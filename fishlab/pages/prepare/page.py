"""The page for preparing a lesson: choose it, say how work comes back, share it, see results."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

import msgspec

from fishlab.content import house_rules
from fishlab.content.lessons import Lesson
from fishlab.learning import supports, turn_in
from fishlab.learning.binder_link import binder_link
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.class_link import link_settings
from fishlab.learning.sent.link import page_of
from fishlab.learning.site_link import site_link
from fishlab.pages import markup
from fishlab.pages.actions import Actions, Download, action, actions_of, one_of
from fishlab.pages.editor.drafts import DRAFTS_KEY
from fishlab.pages.editor.ready_drafts import drafts_in
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.page import Arrival, Frame, Page, WorkToStore
from fishlab.pages.prepare.choices import Choice, Choices
from fishlab.pages.prepare.fields import NAMES, FieldsWork, fields_in
from fishlab.pages.prepare.guide import guide, guide_file
from fishlab.pages.prepare.handout import Handout, handout
from fishlab.pages.shared.teachers_tool import TeachersTool
from fishlab.refusal import Refusal

# Where students open the lesson.
ROUTES = {
    "link": "On this site",
    "file": "From a file",
    "class": "On this server",
    "binder": "On Binder",
    "site": "On a site",
}


class PreparePage(Page):
    storage_key = "prepare"
    work = FieldsWork()
    reads_storage_of = DRAFTS_KEY
    own_styles = "prepare/prepare", "shared/teachers_tool"
    # Never "form": whoever sent such a link would be sent the class's work.
    link_keys = "edit", "lesson"

    def __init__(self, catalogue: Catalogue, host: Host = OUR_SERVER) -> None:
        self.host, self._tool = host, TeachersTool()
        self._choices = Choices(catalogue)
        self._chosen = next(iter(self._choices.offered))
        # Why the lesson in the page's address did not open. Until another is chosen, none is.
        self._unopened = ""
        self._fields = dict.fromkeys(NAMES, "")
        self._rules: house_rules.Chosen = {}
        self._supports: set[str] = set()
        self._unit_guide, self._shows_unit = catalogue.unit_guide(), False
        self._preferred_route = ""

    def arrive(self, arrival: Arrival) -> None:
        self._tool.arrive(arrival)
        self.catch_up(arrival.stored)
        self._choices.add_drafts(drafts_in(arrival))
        self._preferred_route = "site" if self._fields["site"] else ""
        # The tab remembers a choice of the original. A later visit starts from the teacher's own.
        last, *set_aside = arrival.place.split("/") if arrival.place else [self._fields["lesson"]]
        try:
            if token := arrival.link.get("edit"):
                self._choose_lesson(self._choices.add_own(token))
            elif (named := arrival.link.get("lesson", last)) in self._choices.offered:
                self._choose_lesson(named)
            elif arrival.link.get("lesson"):
                self._unopened = f"There is no lesson “{named[:60]}” here."
        except Refusal as error:
            self._unopened = str(error)
        if arrival.is_return:
            self._choices.set_aside = {*set_aside} & {*self._choices.with_both}

    def place(self) -> str:
        return "/".join([self._chosen, *sorted(self._choices.set_aside)])

    def catch_up(self, stored: Mapping[str, str]) -> bool:
        with suppress(ValueError):
            self.restore(stored.get("", ""))
        return False

    def to_store(self) -> WorkToStore:
        return WorkToStore(msgspec.json.encode(self._fields).decode())

    def restore(self, text: str) -> None:
        self._fields = fields_in(text)

    def actions(self, part: str) -> Actions:
        return actions_of(self, self._tool)

    def render(self, part: str) -> Frame:
        sharing = self._sharing()
        html = markup.render(
            "prepare/prepare",
            **sharing,
            host=self.host,
            teachers_tool=self._tool,
            choices=self._choices,
            choice=self._choice,
            lesson=self._choice.lesson,
            unopened=self._unopened,
            route=self._route,
            routes={one: ROUTES[one] for one in self._routes},
            fields=self._fields,
            placeholder=turn_in.PLACEHOLDER,
            rules=house_rules.HOUSE_RULES,
            chosen_rules=self._rules,
            has_house_rules=self._has_house_rules,
            supports=supports.SUPPORTS,
            chosen_supports=self._supports,
            shows_unit=self._shows_unit,
            guide=guide(*self._guide),
        )
        problem = self._unopened or sharing["form_problem"] or sharing["problem"]
        return Frame(html, announcement=problem or "The lesson is ready to share.")

    @property
    def _choice(self) -> Choice:
        return self._choices.offered[self._chosen]

    @property
    def _routes(self) -> list[str]:
        """The ways to bring this lesson to students, with the usual one first."""
        host, lesson = self.host, self._choice.lesson
        own = "class" if host.join_address else host.handed_out_as
        is_here = own and host.lesson(lesson) and not lesson.plan.needs_jupyterlab
        needs_a_site = own in ("file", None) and not lesson.has_code
        return [*([own] if own and is_here else []), "binder", *(["site"] if needs_a_site else [])]

    @property
    def _route(self) -> str:
        return self._preferred_route if self._preferred_route in self._routes else self._routes[0]

    @property
    def _has_house_rules(self) -> bool:
        """One that is on stays in sight, even in a lesson that does not offer it."""
        lesson = self._choice.lesson
        offered = (rule.is_offered_in(lesson.edition) for rule in house_rules.HOUSE_RULES.values())
        return bool(self._rules) or (lesson.has_game and any(offered))

    @property
    def _guide(self) -> tuple[Path | None, Lesson | None]:
        choice = self._choice
        return (self._unit_guide, None) if self._shows_unit else (choice.guide, choice.lesson)

    def _sharing(self) -> dict[str, Any]:
        """The class's link and the one with supports, or else what stands in their way."""
        found: dict[str, Any] = dict.fromkeys(
            ("form_site", "form_problem", "problem", "for_class", "with_supports")
        )
        own = {supports.LINK_KEY: supports.as_setting(self._supports)}
        if self._route == "class" and self._supports:
            address = self.host.page(f"lesson/{self._choice.page}", **own)
            found["with_supports"] = Handout(urljoin(self.host.join_address, address))
        if self._route in ("class", "file"):
            return found
        try:
            form = turn_in.form_setting(self._fields["form"])
            found["form_site"] = form and turn_in.site_of(form)
        except Refusal as error:
            return found | {"form_problem": str(error)}
        try:
            lesson = self._choice.lesson.under(house_rules.as_text(self._rules))
            typed = (self._fields[name] for name in ("class_label", "seed", "starters"))
            settings = link_settings(lesson, *typed) | {"form": form}
            found["for_class"] = self._handout(settings)
            found["with_supports"] = self._supports and self._handout(settings | own)
        except Refusal as error:
            found["problem"] = str(error)
        return found

    def _handout(self, settings: dict[str, str]) -> Handout:
        choice, route = self._choice, self._route
        # Only this host has the teacher's folder. Code cells cannot travel in a link.
        edit = choice.token if route == "link" or choice.lesson.has_code else choice.changes
        if route == "binder":
            on_binder = partial(binder_link, self._fields["repository"], self._fields["ref"])
            addresses = partial(on_binder, choice.lesson), partial(on_binder, None)
        else:
            on_site = partial(site_link, self._fields["site"])
            address = self.host.address if route == "link" else on_site
            page = f"lesson/{quote(page_of(edit) or choice.lesson.id)}"
            addresses = partial(address, page), partial(address, "home")
        return handout(*addresses, settings | {"edit": edit}, is_sent_to_host=route == "binder")

    @action("lesson")
    def _choose_lesson(self, lesson: str) -> None:
        self._chosen = self._fields["lesson"] = one_of(self._choices.offered, lesson)
        self._unopened, self._shows_unit = "", False

    @action("use-original")
    def _use_original(self, lesson: str, is_used: bool) -> None:
        change = self._choices.set_aside.add if is_used else self._choices.set_aside.discard
        change(one_of(self._choices.with_both, lesson))

    @action("route")
    def _choose_route(self, route: str) -> None:
        self._preferred_route = one_of(self._routes, route)

    @action("type")
    def _type(self, field: str, text: str) -> None:
        self._fields[one_of(self._fields, field)] = text

    @action("house-rule")
    def _set_rule(self, setting: str) -> None:
        self._rules = house_rules.changed(self._rules, setting)

    @action("support")
    def _give_support(self, support: str, is_given: bool) -> None:
        change = self._supports.add if is_given else self._supports.discard
        change(one_of(supports.SUPPORTS, support))

    @action("lesson-file")
    def _download_lesson(self) -> Download:
        from fishlab.learning.sent.writing import file_name, lesson_file

        source = self._choice.source
        return Download(file_name(source), lesson_file(source))

    @action("guide")
    def _choose_guide(self, shows_unit: bool) -> None:
        self._shows_unit = shows_unit

    @action("guide-file")
    def _download_guide(self) -> Download:
        return guide_file(*self._guide)
