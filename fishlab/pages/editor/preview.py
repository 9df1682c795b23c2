"""A student's own page inside the editor: at any step, with sample work, storing nothing."""

from dataclasses import replace

from markupsafe import Markup

from fishlab.content.lessons import Lesson
from fishlab.learning.form_code import CodesToHandIn
from fishlab.learning.progress import Progress
from fishlab.learning.steps.explain import Explain
from fishlab.learning.steps.hand_in import HandIn
from fishlab.learning.steps.jar import Jar
from fishlab.learning.steps.pyramid import WORKED_OUT, Pyramid
from fishlab.learning.steps.quizzes import QuizStep
from fishlab.learning.steps.step import Step
from fishlab.pages import markup
from fishlab.pages.actions import Actions, action, actions_of, one_of
from fishlab.pages.editor.sample_student import SampleStudent
from fishlab.pages.host import Host
from fishlab.pages.lesson.browser_keeper import BrowserKeeper
from fishlab.pages.lesson.collaborators import Pace
from fishlab.pages.lesson.page import LessonPage
from fishlab.pages.page import MAIN, Arrival, Frame
from fishlab.refusal import Refusal

NO_CODE = "This is a preview, so there is no code to turn in."


class _NoKeeper(BrowserKeeper):
    """It shows what a student's keeper does. No session knows of it, so nothing is stored."""

    def codes(self, progress: Progress) -> CodesToHandIn:
        """As long as the real one, since the page says how much room is left."""
        real = super().codes(progress)
        assert real is not None
        return replace(real, to_paste=NO_CODE.ljust(len(real.to_paste)), whole=NO_CODE)

    @action("paste")
    def _paste(self, text: str) -> None:
        raise Refusal("A preview cannot open a student’s code.")

    @action("leave")
    def _leave(self) -> None:
        self.steps = None


class _AnyPace(Pace):
    opens_every_step = True


class Preview:
    def __init__(self, lesson: Lesson, host: Host, is_paced: bool = False) -> None:
        self._keeper, self._pace, self._student = _NoKeeper(lesson), _AnyPace(), SampleStudent()
        # With no window of its own, it has no links that lead out of the editor.
        inside = replace(host, shows_cells=False, gives_window=False)
        self._page = LessonPage(lesson, inside, self._keeper, self._pace)
        self._page.arrive(Arrival(is_paced=is_paced))
        # What was last revealed, and on which step.
        self._revealed = "", ""
        self._jumps = 0

    @property
    def step_id(self) -> str:
        """Empty for the welcome screen."""
        return step.id if (step := self._step) else ""

    @property
    def _step(self) -> Step | None:
        return steps.showing if (steps := self._keeper.steps) else None

    @action("go")
    def show(self, step_id: str) -> None:
        """The steps before it hold sample work, and it holds none."""
        keeper = self._keeper
        one_of(("", *keeper.lesson.steps), step_id)
        keeper.steps, self._revealed, self._pace.has_starters = None, ("", ""), False
        self._jumps += 1
        if step_id:
            keeper.steps = keeper.lay_out(self._student.up_to(step_id, keeper.lesson))

    @action("begin")
    def _begin(self) -> None:
        self.show(self._keeper.lesson.steps[0])

    def follow(self, lesson: Lesson) -> None:
        """New words appear on the screen as it stands. Any other edit starts the step again."""
        keeper, before = self._keeper, self._keeper.lesson
        keeper.lesson = self._page.lesson = lesson
        if not (keeper.steps and (step := self._step)) or lesson is before:
            return
        if (lesson.key, lesson.edition_ref) == (before.key, before.edition_ref):
            keeper.steps.attempt.reword(lesson)
        elif step.id in lesson.steps:
            what = self._what_is_revealed
            self.show(step.id)
            self.reveal(what)
        else:
            self.show(lesson.steps[min(step.number, len(lesson.steps)) - 1])

    def reveal(self, what: str) -> None:
        """A part that preview.html.j2 has a selector for, as in "rubric" or "question:0".

        Anything else is the top of the step. A first quiz's explanations are in the second.
        """
        if not (step := self._step):
            return
        match what.partition(":")[0]:
            case "question" | "written":
                self._ask_questions(step)
            case "explanation":
                self._check_answers(step)
            case "rubric" if isinstance(step, Explain):
                self.show(step.id)
            case "starters" if isinstance(step, Explain):
                self._page.actions(MAIN)["start-writing"].perform(step.id)
                self._pace.has_starters = True
        self._revealed = self.step_id, what

    @property
    def _what_is_revealed(self) -> str:
        step_id, what = self._revealed
        return what if step_id == self.step_id else ""

    def _ask_questions(self, step: Step) -> None:
        """Those of a pyramid or a jar come after its tasks."""
        if step.is_done:
            self.show(step.id)
        match shown := self._step:
            case Pyramid():
                while not shown.is_built:
                    shown.finish_task(WORKED_OUT)
            case Jar():
                for test in shown.still_to_run:
                    shown.run(test)

    def _check_answers(self, step: Step) -> None:
        explaining = [one.id for one in step.lesson.step_plans if one.kind == "post-quiz"]
        if isinstance(step, QuizStep) and step.id not in explaining and explaining:
            self.show(explaining[0])
        assert self._keeper.steps is not None
        attempt = self._keeper.steps.attempt
        if (shown := self._keeper.steps.showing).is_done:
            return
        if isinstance(shown, QuizStep) or shown.plan.ask:
            self._student.finish(attempt)

    def render(self, whole: bool) -> Frame:
        """Unless it is `whole`, it has no bar of steps, and scrolls in a pane of its own."""
        self._page.has_bar = whole
        frame, revealed = self._page.render(MAIN), self._what_is_revealed
        html = markup.render(
            "editor/preview",
            shown=Markup(frame.html),
            whole=whole,
            # The results of tests push what was revealed down the page.
            scene=f"{self._jumps} {self.step_id} {bool(revealed and self._awaits_tests)}",
            revealed=revealed,
            lesson=self._keeper.lesson,
            games_played=self._student.games_played if self._awaits_tests else None,
        )
        poll_ms = 0 if self._awaits_tests else frame.poll_ms
        return replace(frame, html=html, if_lost="", poll_ms=poll_ms)

    @property
    def _awaits_tests(self) -> bool:
        """No other step shows the results of earlier ones."""
        return bool(self._student.waiting) and isinstance(self._step, Explain | HandIn)

    def actions(self) -> Actions:
        return self._page.actions(MAIN) | actions_of(self)

    def poll(self) -> bool:
        if self._awaits_tests:
            self._student.play_a_slice()
            return True
        return self._page.poll()
