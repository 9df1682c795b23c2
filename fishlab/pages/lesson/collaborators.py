"""The three things that differ between ways of taking a lesson.

A `notice` names a template, which is shown under the bar of steps.
"""

from collections.abc import Callable

from fishlab.content.lessons import Lesson
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.learning.catalogue import lesson_for
from fishlab.learning.form_code import CodesToHandIn
from fishlab.learning.progress import Progress
from fishlab.learning.steps.play import Play
from fishlab.pages.hold import Hold
from fishlab.pages.host import Host
from fishlab.pages.lesson.game import GameView
from fishlab.pages.lesson.step_view import Surroundings
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.page import Arrival, Frame, Keeper


class LessonKeeper(Keeper):
    """Who keeps the work. It knows whose is open, and its actions are the page's."""

    # The folder of those that tell a student where their work is.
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
        # The work of everyone who has used this browser, by alias.
        self.on_this_device: dict[str, Progress] = {}

    def welcome(self, host: Host) -> Frame:
        """While nobody's work is open, unless there is a hold."""
        raise NotImplementedError

    def codes(self, progress: Progress) -> CodesToHandIn | None:
        raise NotImplementedError

    def restore(self, text: str) -> None:
        self.steps = None
        if text:
            self._carry_on(code.decode(text))

    def check_in(self) -> bool:
        """Before each action and poll. Says whether anything on show has changed."""
        return False

    def poll(self) -> bool:
        return False

    def speaks_if_lost(self, host: Host) -> bool:
        """Whether it has words of its own for a lost connection."""
        return self.steps is not None

    def _attempt(self, progress: Progress) -> Attempt:
        return Attempt(lesson_for(progress, self.lesson), progress)

    def _carry_on(self, progress: Progress) -> LessonSteps:
        self.steps = self.lay_out(self._attempt(progress))
        return self.steps


class Pace:
    """Who sets the pace. Here the student does, and their link says what help they get."""

    notice = ""
    hold: Hold = ""
    reveals_answers = True
    has_starters = False

    def arrive(self, arrival: Arrival) -> None:
        asked = arrival.link.get("starters", "").lower()
        self.has_starters = asked not in ("", "0", "off", "no", "false")

    def check_in(self) -> bool:
        return False


class Seating:
    """Where the game is. Here it is on the student's own screen."""

    notice = ""

    def game_view(self, step: Play, around: Surroundings) -> GameView:
        return GameView(step, around)

    def look(self, steps: LessonSteps) -> bool:
        """At what others have played. Says whether there is anything new to show."""
        return False

    def poll_ms(self, host: Host) -> int | None:
        return None
