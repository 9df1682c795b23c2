"""The three things that differ between ways of taking a lesson.

A `notice` names a template, which is shown under the bar of steps.
"""

from collections.abc import Callable

from fishlab.content.lessons import Lesson
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.learning.catalogue import lesson_for
from fishlab.learning.form_code import CodesToHandIn, codes_for_a_form
from fishlab.learning.progress import Progress
from fishlab.pages.hold import Hold
from fishlab.pages.lesson.game import GameView
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.lesson.supported_link import SupportedLink
from fishlab.pages.page import Arrival, Keeper


class LessonKeeper(Keeper):
    """Who keeps the work. It knows whose is open, and its actions are the page's."""

    # The folder of its own parts of the page, which tell a student where their work is.
    templates: str
    notice = ""
    # Why no work can be done here just now.
    hold: Hold = ""
    poll_ms: int | None = None
    # Given by the page, on arrival.
    lay_out: Callable[[Attempt], LessonSteps]

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.steps: LessonSteps | None = None
        self.supported_link = SupportedLink()
        # The work of everyone who has used this browser, by alias.
        self.on_this_device: dict[str, Progress] = {}

    def lesson_in(self, token: str) -> Lesson:
        """That of a link's `edit`."""
        from fishlab.learning.sent.link import lesson_in

        return lesson_in(token)

    def offer(self, lesson: Lesson) -> None:
        """In place of the one that it had, since the link holds another."""
        self.lesson, self.steps, self.on_this_device = lesson, None, {}

    @property
    def progress(self) -> Progress | None:
        return self.steps.attempt.progress if self.steps else None

    @property
    def form(self) -> str:
        """Any link's setting for the form in which the work is turned in."""
        return ""

    def codes(self, progress: Progress) -> CodesToHandIn | None:
        return codes_for_a_form(progress)

    def restore(self, text: str) -> None:
        self.steps = None
        if text:
            self._carry_on(code.decode(text))

    def check_in(self) -> bool:
        """Before each action and poll. Says whether anything on show has changed."""
        return False

    def _attempt(self, progress: Progress) -> Attempt:
        return Attempt(lesson_for(progress, self.lesson), progress)

    def _carry_on(self, progress: Progress) -> LessonSteps:
        attempt = self._attempt(progress)
        self.supported_link.give_to(attempt.progress)
        self.steps = self.lay_out(attempt)
        return self.steps


class Pace:
    """Who sets the pace. Here the student does, and their link says what help they get."""

    notice = ""
    reveals_answers = True
    has_starters = False
    opens_every_step = False

    def arrive(self, arrival: Arrival) -> None:
        asked = arrival.link.get("starters", "").lower()
        self.has_starters = asked not in ("", "0", "off", "no", "false")

    def hold_on(self, steps: LessonSteps | None) -> Hold:
        """Why whoever has that work open must wait, if they must."""
        return ""

    def check_in(self) -> bool:
        return False


class Seating:
    """Where the game is. Here it is on the student's own screen."""

    notice = ""
    poll_ms: int | None = None
    game_view: Callable[..., GameView] = GameView

    def look(self, steps: LessonSteps) -> bool:
        """At what others have played. Says whether there is anything new to show."""
        return False
