"""The student whose work fills the steps before the one that a teacher previews."""

from copy import deepcopy

from fishlab.content.lessons import Lesson
from fishlab.engine.chance import Stream
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.sample_work import SLOW_STEPS, fill_in, run_tests
from fishlab.learning.steps.step import Step

ALIAS = "Sample Student"
_SEED = 1


class _Tests:
    """One slow step's, which are played apart from any attempt that shows them."""

    def __init__(self, step: Step) -> None:
        attempt = _blank(step.lesson)
        attempt.progress.steps_done = step.number - 1
        self.depends_on = _depends_on(step)
        self.answers = attempt.step.answers
        self.games, self.are_over = 0, False
        self._slices = run_tests(attempt.step)

    def play_a_slice(self) -> None:
        games = next(self._slices, 0)
        self.games, self.are_over = self.games + games, not games


class SampleStudent:
    def __init__(self) -> None:
        # By step. They are kept from one jump to the next.
        self._tests: dict[str, _Tests] = {}
        # Those of the latest attempt's steps that count as done, and still have no results.
        self.waiting: list[Step] = []

    def up_to(self, step_id: str, lesson: Lesson) -> Attempt:
        attempt, self.waiting = _blank(lesson), []
        while (step := attempt.step).id != step_id:
            if isinstance(step, SLOW_STEPS):
                self.waiting.append(step)
                attempt.progress.steps_done += 1
            else:
                self.finish(attempt)
        self._take_results()
        return attempt

    def finish(self, attempt: Attempt) -> None:
        """The step in hand, which is not a slow one."""
        fill_in(attempt, step := attempt.step, Stream.named(_SEED, step.id))
        attempt.progress.steps_done += 1

    @property
    def games_played(self) -> int:
        return sum(self._tests_of(step).games for step in self.waiting)

    def play_a_slice(self) -> None:
        self._tests_of(self.waiting[0]).play_a_slice()
        self._take_results()

    def _take_results(self) -> None:
        for step in [one for one in self.waiting if self._tests_of(one).are_over]:
            step.answers = step.progress.answers[step.id] = deepcopy(self._tests[step.id].answers)
            self.waiting.remove(step)

    def _tests_of(self, step: Step) -> _Tests:
        known = self._tests.get(step.id)
        if not known or known.depends_on != _depends_on(step):
            self._tests[step.id] = _Tests(step)
        return self._tests[step.id]


def _depends_on(step: Step) -> object:
    return step.plan.scored, step.lesson.edition_ref, step.lesson.overrides


def _blank(lesson: Lesson) -> Attempt:
    progress = blank_progress(lesson, seed=_SEED)
    progress.alias = ALIAS
    return Attempt(lesson, progress)
