"""A student's writing with its marks: the same page on paper, in a file and on the class server."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from fishlab.charts.curves import Chart
from fishlab.charts.own_work import evidence_before
from fishlab.classroom.records.marks import Mark, Score
from fishlab.learning.attempt import Attempt
from fishlab.learning.feedback_slip import Shares, Slip, SlipScore
from fishlab.learning.steps.step import Step
from fishlab.pages import markup


class Feedback(NamedTuple):
    name: str
    attempt: Attempt
    mark: Mark
    # Where names are hidden, it takes the student's out of what was written.
    as_shown: Callable[[Iterable[str]], list[str]] = list
    # The class server keeps quiz scores back until the teacher reveals the answers.
    has_quiz_scores: bool = False
    # With what it is out of.
    grade: tuple[float, float] | None = None
    shares: Shares | None = None

    @property
    def slip(self) -> Slip:
        quizzes = {
            side: (quiz.score, len(quiz.answers.choices))
            for side, quiz in self.attempt.quizzes.items()
            if self.has_quiz_scores and quiz.is_done
        }
        return Slip(
            self.name,
            self.attempt.lesson.plan.title,
            tuple(map(_in_words, self.mark.scores)) if self.mark.is_complete else (),
            self.as_shown([self.mark.comment])[0],
            quizzes.get("pre") if "post" in quizzes else None,
            quizzes.get("post"),
            self.grade,
            self.shares,
        )

    @property
    def writing(self) -> list[tuple[Step, list[str], Chart | None]]:
        """Each step with its texts, and the graph that was attached to them."""
        steps = self.attempt.graded_steps
        return [(step, self.as_shown(step.answers.written), _attached(step)) for step in steps]


def feedback_pages(pages: list[Feedback]) -> Markup:
    return Markup(markup.render("shared/feedback", pages=[(p.slip, p.writing) for p in pages]))


def _in_words(score: Score) -> SlipScore:
    points = score.points or 0
    levels = score.criterion.levels[points : points + 2]
    return SlipScore(score.criterion.name, points, score.most, *levels)


def _attached(step: Step) -> Chart | None:
    return evidence_before(step).get(step.answers.graph) if step.answers.graph else None
