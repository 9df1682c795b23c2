"""What a student did in a lesson, gathered for a page to print.

The page may be passed around, so it does not mark answers as right or wrong.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fishlab.charts.curves import Chart
from fishlab.charts.own_work import evidence_before, game_charts
from fishlab.content.explorer import Reading, threats
from fishlab.learning.attempt import Attempt
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.design import Design
from fishlab.learning.steps.experiment import ExperimentStep
from fishlab.learning.steps.investigate import ENDINGS, Investigate
from fishlab.learning.steps.look import Look
from fishlab.learning.steps.predict import Predict
from fishlab.learning.steps.quizzes import QuizStep
from fishlab.learning.steps.real_reef import RealReef
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.steps.step import Step
from fishlab.words import _


class Answered(NamedTuple):
    question: str
    answer: str


class OwnWork:
    def __init__(self, attempt: Attempt) -> None:
        steps = list(attempt.steps.values())
        self.predictions = [one for step in steps for one in _predictions(step)]
        self.answers = [one for step in steps for one in _answers(step)]
        self.designs = [step for step in attempt.of_kind(Design) if step.plans]
        self.graphs = _graphs(steps)
        self.quizzes = attempt.of_kind(QuizStep)

    @staticmethod
    def attached_to(step: Step) -> Chart | None:
        return evidence_before(step).get(step.answers.graph)


def _predictions(step: Step) -> Iterator[Answered]:
    match step:
        case Look() if step.boxes:
            yield Answered(step.heading, step.answers.written[0])
        case Predict():
            yield Answered(step.asked.before, step.choices[step.answers.choices[0]])
        case Sketch():
            yield Answered(step.settings.question, _("My line is under “My graphs.”"))
        case Investigate():
            for test in step.finished:
                question = _(
                    "How will the test reef end up? {test}", test=step.design_in_words(test)
                )
                yield Answered(question, ENDINGS[test.predicted])
        case ExperimentStep() if trial := step.answers.trial:
            edition = step.lesson.edition
            threat = threats(edition)[trial.family].name
            question = _("Which fish will this threat change most? {threat}", threat=threat)
            yield Answered(question, edition.species[trial.predicted].short_name)


def _answers(step: Step) -> Iterator[Answered]:
    match step:
        case Curves():
            yield from (Answered(one.asked.after, one.said) for one in step.readings())
        case RealReef():
            yield from _chosen(step.asked, step)
        case _:
            yield from _chosen(step.plan.ask, step)


def _chosen(readings: Iterable[Reading], step: Step) -> Iterator[Answered]:
    """A step's other choices come after those that answer its questions."""
    for reading, choice in zip(readings, step.answers.choices, strict=False):
        yield Answered(reading.text, reading.choices[choice].text)


def _graphs(steps: list[Step]) -> list[Chart]:
    """Those of each game once, however many steps show it."""
    by_game = {id(shown[0]): step for step in steps if (shown := step.game_shown)}
    of_games = [chart for step in by_game.values() for chart in game_charts(step).values()]
    return [*evidence_before(steps[-1]).values(), *of_games]
