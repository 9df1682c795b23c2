"""The lesson page: the bar of steps and the step on show, laid out for its host."""

from collections.abc import Mapping

from markupsafe import Markup

from fishlab.content.lessons import Lesson
from fishlab.content.notebooks import ABOVE, BELOW, missing_cell
from fishlab.learning.steps import titles_of
from fishlab.learning.supports import LINK_KEY
from fishlab.pages import markup
from fishlab.pages.actions import Actions, actions_of
from fishlab.pages.hold import HEADINGS, Hold, held
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.lesson.browser_keeper import BrowserKeeper
from fishlab.pages.lesson.collaborators import LessonKeeper, Pace, Seating
from fishlab.pages.lesson.prose import prose
from fishlab.pages.lesson.step_view import Surroundings, Values
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.page import MAIN, Arrival, Frame, Page
from fishlab.refusal import Refusal


class LessonPage(Page):
    """Where the host shows cells, each step is a part below its prose. Else MAIN has it all."""

    link_keys = ("class", "seed", "rules", "starters", "edit", "form", LINK_KEY)
    keeper: LessonKeeper
    has_bar = True

    def __init__(
        self,
        lesson: Lesson,
        host: Host = OUR_SERVER,
        keeper: LessonKeeper | None = None,
        pace: Pace | None = None,
        seating: Seating | None = None,
    ) -> None:
        self.lesson, self.host = lesson, host
        self.keeper = keeper or BrowserKeeper(lesson)
        self._pace, self._seating = pace or Pace(), seating or Seating()
        # The link's edited lesson, and why it cannot be opened, if it cannot.
        self._edit = self._refusal = ""

    @property
    def steps(self) -> LessonSteps | None:
        return self.keeper.steps

    @property
    def _hold(self) -> Hold:
        return self.keeper.hold or self._pace.hold_on(self.steps)

    def read_link(self, link: Mapping[str, str]) -> None:
        if (edit := link.get("edit", "")) == self._edit:
            return
        self._edit, self._refusal = edit, ""
        try:
            self.keeper.offer(self.keeper.lesson_in(edit) if edit else self.lesson)
        except Refusal as refusal:
            self._refusal = str(refusal)

    def arrive(self, arrival: Arrival) -> None:
        self._parts = arrival.parts
        given = self.keeper.on_this_device, self.host.background, arrival.is_paced
        game_view = self._seating.game_view
        self.keeper.lay_out = lambda attempt: LessonSteps(Surroundings(attempt, *given), game_view)
        self._pace.arrive(arrival)
        if not self._refusal:
            with self.keeper.supported_link.reading(arrival.link):
                self.keeper.arrive(arrival)

    def meet_newcomer(self, arrival: Arrival) -> None:
        self._pace.arrive(arrival)
        with self.keeper.supported_link.reading(arrival.link):
            self.keeper.meet_newcomer(arrival)

    def _check_in(self) -> bool:
        return self._pace.check_in() | self.keeper.check_in()

    def poll(self) -> bool:
        if self._refusal:
            return False
        has_changed = self._check_in()
        if self.settle() or has_changed:
            return True
        return bool(self.steps and not self._hold and self.steps.poll()) or self.keeper.poll()

    def settle(self) -> bool:
        return bool(self.steps and not self._hold and self._seating.look(self.steps))

    def actions(self, part: str) -> Actions:
        if self._refusal:
            return {}
        self._check_in()
        actions = actions_of(self.keeper)
        if self.steps:
            actions |= self.steps.actions(None if part == MAIN else part)
        return held(actions, "" if self.keeper.hold else "write") if self._hold else actions

    def render(self, part: str) -> Frame:
        if part != MAIN:
            return self._part(part)
        if self._refusal:
            return Frame(markup.render("lesson/refused", problem=self._refusal, keeper=self.keeper))
        values = self._values()
        hold, folder = self._hold, self.keeper.templates
        if self.steps and not hold:
            frame = self._main(self.steps, values)
        else:
            name, heading = "hold" if hold else "welcome", str(HEADINGS.get(hold, ""))
            html = markup.render(f"{folder}/{name}", hold=hold, heading=heading, **values)
            frame = Frame(html, announcement=heading)
        frame.html += self.keeper.supported_link.html(self.keeper.progress)
        frame.if_lost = markup.render(f"{folder}/if-lost", **values)
        if frame.poll_ms is None:
            frame.poll_ms = self._seating.poll_ms or self.keeper.poll_ms
        return frame

    def _main(self, steps: LessonSteps, values: Values) -> Frame:
        step = steps.showing
        bar = markup.render("lesson/bar", **values, showing=step, mistakes=self._mistakes(steps))
        if not self._is_all_in_main:
            return Frame(bar)
        frame = steps.render(step, values)
        frame.html = markup.render(
            "lesson/whole",
            bar=Markup(bar if self.has_bar else ""),
            step=step,
            lesson=step.lesson,
            shown=Markup(frame.html),
            prose=[
                prose(step.lesson.notebook, place, self.host.serve_pictures)
                for place in (ABOVE, step.id, BELOW)
            ],
        )
        return frame

    @property
    def _is_all_in_main(self) -> bool:
        """An earlier revision or a sent lesson has other prose than the notebook around it."""
        taken = self.steps.attempt.lesson if self.steps else self.keeper.lesson
        is_in_cells = taken.notebook is self.lesson.notebook and not taken.notebook.is_sent
        return not (self.host.shows_cells and is_in_cells)

    def _part(self, step_id: str) -> Frame:
        steps = self.steps
        is_hidden = self.host.gives_window and not (steps and steps.showing.id == step_id)
        if self._hold or self._refusal or self._is_all_in_main or is_hidden:
            return Frame('<div class="fl-away"></div>')
        if steps and (step := steps.attempt.steps[step_id]).is_open:
            return steps.render(step, self._values())
        number, title = self.lesson.steps.index(step_id) + 1, titles_of(self.lesson)[step_id]
        return Frame(markup.render("lesson/locked", number=number, title=title))

    def _values(self) -> Values:
        attempt = self.steps and self.steps.attempt
        return {
            "host": self.host,
            "keeper": self.keeper,
            "pace": self._pace,
            "seating": self._seating,
            "attempt": attempt,
            "lesson": attempt.lesson if attempt else self.keeper.lesson,
            "progress": attempt and attempt.progress,
            "code": attempt and self.keeper.codes(attempt.progress),
        }

    def _mistakes(self, steps: LessonSteps) -> list[str]:
        lesson = steps.attempt.lesson
        # Among a notebook's cells, the later ones may simply not have been run yet.
        shown = self._parts if self.host.gives_window and not self._is_all_in_main else lesson.steps
        lacking = [missing_cell(lesson.id, lesson.steps, s) for s in lesson.steps if s not in shown]
        return list(dict.fromkeys(lesson.notebook_mistakes + lacking))
