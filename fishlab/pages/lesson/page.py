"""The lesson page: who is working, which step they see, and the code that holds their work."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from fishlab.content.lessons import Lesson
from fishlab.content.notebooks import ABOVE, BELOW, missing_cell
from fishlab.content.word_files import text_in
from fishlab.game.match import typed_seed
from fishlab.game.wording import listed
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.catalogue import lesson_for
from fishlab.learning.form_code import (
    FORM_CHARACTERS,
    CodesToHandIn,
    codes_for_a_form,
    made_whole,
    missing_words,
)
from fishlab.learning.lesson_work import LessonWork
from fishlab.learning.newest import Copy, newest
from fishlab.learning.progress import Progress
from fishlab.learning.steps import titles_of
from fishlab.learning.steps.quizzes import PreQuiz
from fishlab.pages import markup
from fishlab.pages.actions import Actions, File, action, actions_of, one_of, upload
from fishlab.pages.background import AT_ONCE, Background
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.lesson.game import GameView
from fishlab.pages.lesson.prose import prose
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.lesson.versions import Source, Versions
from fishlab.pages.page import MAIN, Arrival, Frame, Page, WorkToStore
from fishlab.refusal import Refusal


class LessonPage(Page):
    link_keys = ("class", "seed", "rules", "starters")

    def __init__(
        self, lesson: Lesson, host: Host = OUR_SERVER, background: Background = AT_ONCE
    ) -> None:
        """In its notebook, each step is a part below the notebook's prose. Else MAIN has it all."""
        self.storage_key = f"lesson/{lesson.id}"
        self.lesson, self.host, self._background = lesson, host, background
        self.work = self._work = LessonWork(partial(lesson_for, offered=lesson))
        self._arrival = Arrival()
        self.steps: LessonSteps | None = None
        # The work of everyone who has used this browser, by alias.
        self._on_this_device: dict[str, Progress] = {}
        # That which was begun before the teacher edited the lesson, and so can only be handed in.
        self._stranded: dict[str, Progress] = {}
        self._has_had_student = False
        # Who used this tab last, while the visitor is being asked if that is them.
        self._last_here = ""
        self._versions, self._is_choosing = Versions(), True

    def arrive(self, arrival: Arrival) -> None:
        self._arrival, self._versions = arrival, Versions(arrival.place)
        self.catch_up(arrival.stored)
        if arrival.tab_work:
            progress = code.decode(arrival.tab_work)
            if arrival.is_return:
                self._carry_on(progress)
            elif progress.alias in self._on_this_device:
                self._last_here, self._has_had_student = progress.alias, True

    def meet_newcomer(self, arrival: Arrival) -> None:
        self._arrival.link = arrival.link
        # A class says who is at a tab, and keeps their work itself.
        if self.steps and self.work:
            self._last_here = self.steps.attempt.progress.alias
            self._leave()

    def place(self) -> str:
        return self._versions.dump()

    def owner_of(self, text: str) -> str:
        return code.decode(text).alias

    def catch_up(self, stored: Mapping[str, str]) -> bool:
        for text in stored.values():
            with suppress(Refusal):
                self._remember(code.decode(text))
        if (before := self.steps) is None:
            return False
        progress = before.attempt.progress
        newer = self._on_this_device.get(progress.alias, progress)
        if code.encode(newer) == code.encode(progress):
            return False
        # The step on show stays, unless it is one that the other tab has since locked.
        shown = before.showing
        follows = shown is before.attempt.step and (shown.locks or not shown.boxes)
        steps = self._carry_on(newer)
        if not follows:
            steps.go_to(shown.id)
        return True

    def to_store(self) -> WorkToStore | None:
        if self.steps is None:
            return WorkToStore("", owner=None) if self._has_had_student else None
        progress = self.steps.attempt.progress
        return WorkToStore(code.encode(progress), progress.alias)

    def restore(self, text: str) -> None:
        self.steps = None
        if text:
            self._carry_on(code.decode(text))

    def poll(self) -> bool:
        return bool(self.steps and self.steps.poll())

    def actions(self, part: str) -> Actions:
        return actions_of(self) | self._step_actions(part)

    def _step_actions(self, part: str) -> Actions:
        return self.steps.actions(None if part == MAIN else part) if self.steps else {}

    def render(self, part: str) -> Frame:
        if part != MAIN:
            return self._part(part)
        if (steps := self.steps) is None:
            return self._welcome()
        values = self._student_values()
        bar = markup.render(
            "lesson/bar",
            **values,
            showing=steps.showing,
            mistakes=self._mistakes(steps),
            choices=self._versions.choices(steps.attempt),
            is_choosing=self._is_choosing,
            is_before_quiz=isinstance(steps.attempt.step, PreQuiz),
        )
        frame = Frame(bar)
        if self._is_all_in_main:
            frame, notebook = steps.render(steps.showing, values), steps.attempt.lesson.notebook
            frame.html = markup.render(
                "lesson/whole",
                bar=Markup(bar),
                step=steps.showing,
                shown=Markup(frame.html),
                prose=[prose(notebook, place) for place in (ABOVE, steps.showing.id, BELOW)],
            )
        return replace(frame, if_lost=markup.render("lesson/if-lost", **values))

    @property
    def _is_all_in_main(self) -> bool:
        """An earlier revision has other prose than the notebook around it, and other steps."""
        taken = self.steps.attempt.lesson if self.steps else self.lesson
        return not self.host.shows_cells or taken.notebook is not self.lesson.notebook

    def _part(self, step_id: str) -> Frame:
        steps, is_paged = self.steps, self.host.gives_window
        if self._is_all_in_main or (is_paged and not (steps and steps.showing.id == step_id)):
            return Frame(markup.render("lesson/away"))
        if steps and (step := steps.attempt.steps[step_id]).is_open:
            return steps.render(step, self._student_values())
        number, title = self.lesson.steps.index(step_id) + 1, titles_of(self.lesson)[step_id]
        return Frame(markup.render("lesson/locked", number=number, title=title))

    def _welcome(self) -> Frame:
        arrival, lesson = self._arrival, self.lesson
        html = markup.render(
            "lesson/welcome",
            lesson=lesson,
            titles=titles_of(lesson).values(),
            earlier=[(alias, self._title_reached(alias)) for alias in sorted(self._on_this_device)],
            stranded=[(codes_for_a_form(one), one) for one in self._stranded.values()],
            last_here=self._last_here,
            home=self.host.home(arrival.link),
            is_before_quiz=lesson.step_plans[0].kind == PreQuiz.kind,
        )
        return Frame(html)

    def _title_reached(self, alias: str) -> str:
        progress = self._on_this_device[alias]
        return [*titles_of(lesson_for(progress, self.lesson)).values()][progress.steps_done]

    def _student_values(self) -> dict[str, Any]:
        attempt, arrival = self.steps and self.steps.attempt, self._arrival
        return {
            "attempt": attempt,
            "host": self.host,
            "form_characters": FORM_CHARACTERS,
            # These differ on the class server.
            "code": attempt and self._codes(attempt.progress),
            "has_starters": arrival.link.get("starters", "").lower()
            not in ("", "0", "off", "no", "false"),
            "member": None,
            "unsaved": False,
            "revealed": True,
            "is_make_up": False,
            "waiting_for_them": "",
            "seat_waiting": None,
        }

    def _codes(self, progress: Progress) -> CodesToHandIn | None:
        return codes_for_a_form(progress)

    def _mistakes(self, steps: LessonSteps) -> list[str]:
        lesson, arrival = steps.attempt.lesson, self._arrival
        # In JupyterLab, the later cells may simply not have been run yet.
        shown = (
            arrival.parts if self.host.gives_window and not self._is_all_in_main else lesson.steps
        )
        lacking = [missing_cell(lesson.id, lesson.steps, s) for s in lesson.steps if s not in shown]
        return list(dict.fromkeys(lesson.notebook_mistakes + lacking))

    @action("begin")
    def _begin(self) -> None:
        link = self._arrival.link
        try:
            seed = typed_seed(link.get("seed", ""))
            lesson = self.lesson.under(link.get("rules", ""))
        except Refusal as error:
            # Said once, so that a slip in the link does not stop the whole class.
            link.update(seed="", rules="")
            raise Refusal(
                f"{error} Press Start again to play without the link’s seed or rules."
            ) from None
        self._carry_on(blank_progress(lesson, link.get("class", ""), seed))

    @action("resume")
    def _resume(self, alias: str) -> None:
        self._take_up(self._on_this_device[one_of(self._on_this_device, alias)])

    @upload("file")
    def _open_code_file(self, files: list[File]) -> None:
        self._paste(text_in(*files[0]))

    @action("paste")
    def _paste(self, text: str) -> None:
        given = self._attempt(code.decode(text)).progress
        before, here = self.steps and self.steps.attempt.progress, self._own_copy(given.alias)
        now = self._take_up(given).attempt
        news = []
        if before and before.alias != given.alias:
            news.append(
                f"You are now {given.alias}. To go back to {before.alias}, choose My code and then"
                " Switch student."
            )
        if here:
            news += self._compare(here, given, now)
        if missing := missing_words(now.progress):
            news.append(missing)
        if news:
            raise Refusal(" ".join(news))

    def _compare(self, here: Progress, given: Progress, now: Attempt) -> Iterator[str]:
        """Whatever gave way when they became one is set aside to choose from, or else is named."""
        here, given = made_whole(here, given), made_whole(given, here)
        self._versions.set_aside(self._attempt(here), "device", now)
        self._versions.set_aside(self._attempt(given), "code", now)
        self._is_choosing = True
        if here.steps_done > given.steps_done and not self._versions.choices(now):
            yield "This device has newer work of yours than that code, so it was kept."
        twice = self._work.done_differently(code.encode(here), code.encode(given))
        if titles := [f"“{step.title}”" for step in now.steps.values() if step.id in twice]:
            yield (
                f"You finished {listed(titles)} differently on two devices."
                " The work that is further along was kept."
            )

    @action("show-versions")
    def _show_versions(self, is_choosing: bool = False) -> None:
        self._is_choosing = is_choosing

    @action("keep-version")
    def _keep_version(self, number: int, source: Source) -> None:
        choices = self._versions.choices(self.steps.attempt) if self.steps else []
        self._versions.settle(choices[one_of(range(len(choices)), number)], source)

    @action("leave")
    def _leave(self) -> None:
        if self.steps:
            self._remember(self.steps.attempt.progress)
        self.steps = None

    def _take_up(self, progress: Progress) -> LessonSteps:
        """An older code never replaces newer work, so it cannot unlock a quiz either."""
        current = self.steps.attempt.progress if self.steps else None
        if here := self._own_copy(progress.alias):
            whole = made_whole(here, progress), made_whole(progress, here)
            copies = (Copy(code.encode(one)) for one in whole)
            progress = code.decode(newest(self._work, *copies).text)
        steps = self._carry_on(progress)
        if current and current.alias != progress.alias:
            self._remember(current)
        return steps

    def _own_copy(self, alias: str) -> Progress | None:
        """What this device has of that student's work."""
        current = self.steps.attempt.progress if self.steps else None
        return current if current and current.alias == alias else self._on_this_device.get(alias)

    def _remember(self, progress: Progress) -> None:
        try:
            steps = lesson_for(progress, self.lesson).steps
        except Refusal:
            self._stranded[progress.alias] = progress
            return
        if 0 <= progress.steps_done < len(steps):
            self._on_this_device[progress.alias] = progress

    def _attempt(self, progress: Progress) -> Attempt:
        return Attempt(lesson_for(progress, self.lesson), progress)

    def _carry_on(self, progress: Progress) -> LessonSteps:
        given = self._on_this_device, self._background, self._arrival.is_paced
        self.steps = LessonSteps(self._attempt(progress), *given, self._game_view())
        self._has_had_student, self._last_here = True, ""
        return self.steps

    def _game_view(self) -> Callable[..., GameView]:
        return GameView
