"""The kinds of step that a lesson can list."""

from fishlab.content.files import ContentError
from fishlab.content.lessons import Lesson, StepPlan
from fishlab.learning.progress import Progress
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.design import Design
from fishlab.learning.steps.experiment import ExperimentStep
from fishlab.learning.steps.explain import Explain
from fishlab.learning.steps.hand_in import HandIn
from fishlab.learning.steps.investigate import Investigate
from fishlab.learning.steps.jar import Jar
from fishlab.learning.steps.look import Look
from fishlab.learning.steps.model import ModelStep
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.predict import Predict
from fishlab.learning.steps.pyramid import Pyramid
from fishlab.learning.steps.quizzes import PostQuiz, PreQuiz
from fishlab.learning.steps.real_reef import RealReef
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.steps.step import Step

_ALL = (
    PreQuiz,
    Look,
    Predict,
    Sketch,
    Play,
    Curves,
    Pyramid,
    Jar,
    ExperimentStep,
    Investigate,
    ModelStep,
    RealReef,
    Design,
    Explain,
    PostQuiz,
    HandIn,
)
KINDS: dict[str, type[Step]] = {step.kind: step for step in _ALL}


def steps_of(lesson: Lesson, progress: Progress) -> dict[str, Step]:
    """By id. Raises ContentError for a list that cannot be followed."""
    steps: dict[str, Step] = {}
    for number, plan in enumerate(lesson.step_plans, 1):
        if plan.kind not in KINDS:
            problem: str | None = f"the kind {plan.kind!r} is not one of {', '.join(KINDS)}"
        elif plan.id in steps:
            problem = f"an earlier step has the id {plan.id!r}"
        elif unused := _unused(plan):
            problem = f"a step of the kind {plan.kind!r} has no field `{unused[0]}`"
        else:
            steps[plan.id] = KINDS[plan.kind](plan, lesson, progress, list(steps.values()))
            problem = steps[plan.id].misplaced()
        if problem:
            raise ContentError(lesson.id, f"step {number}", problem)
    if not isinstance(steps[lesson.steps[-1]], HandIn):
        raise ContentError(
            lesson.id, "steps", "the last must be the one for turning in (`hand-in`)"
        )
    return steps


def _unused(plan: StepPlan) -> list[str]:
    given = (name for name in ("diagram", "graph", "ask") if getattr(plan, name))
    return [name for name in given if name not in KINDS[plan.kind].takes]


def titles_of(lesson: Lesson) -> dict[str, str]:
    return {plan.id: plan.title or KINDS[plan.kind].usual_title for plan in lesson.step_plans}
