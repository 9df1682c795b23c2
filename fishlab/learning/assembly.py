"""Puts a lesson together and checks it, whether it comes from a folder, a link or the editor."""

from collections.abc import Callable, Collection
from typing import Any, get_args

from msgspec.structs import replace

from fishlab.content.editions import EditionRef, load_edition
from fishlab.content.files import ContentError, convert
from fishlab.content.lessons import FoodWebChartId, Lesson, Plan
from fishlab.content.quizzes import Quiz
from fishlab.content.rubrics import rubric_mistakes
from fishlab.game.bots import BOTS
from fishlab.learning.attempt import blank_progress
from fishlab.learning.steps import steps_of

# Charts, each with the one that is nearest to it.
_NOT_IN_A_FOOD_WEB = {"stock": "coral", "energy-flow": "ledger"}


def assemble(
    lesson_id: str,
    table: dict[str, Any],
    origin: str,
    find_quiz: Callable[[], Quiz],
    find_edition: Callable[[str], EditionRef],
    **rest: Any,
) -> Lesson:
    """`table` is the plan's, and `rest` has more of a lesson's fields."""
    plan = convert(table, Plan, origin)
    kinds = {step.kind for step in plan.listed_steps(origin)}
    quiz = find_quiz() if kinds & {"pre-quiz", "post-quiz"} else Quiz(())
    ref = find_edition(plan.edition)
    try:
        edition = load_edition(ref, plan.rules)
    except ContentError as error:
        raise ContentError(origin, f"rules.{error.args[1]}", error.args[2]) from None
    if edition.part("web") and "opponents" not in table:
        # Three greedy bots do nothing for the reef, which would end many games early.
        plan = replace(plan, opponents=("careful",))
    _check(lesson := Lesson(lesson_id, plan, quiz, ref, edition, **rest), origin)
    return lesson


def _check(lesson: Lesson, origin: str) -> None:
    try:
        steps_of(lesson, blank_progress(lesson))
    except ContentError as error:
        raise ContentError(origin, *error.args[1:]) from None
    for place, problem in rubric_mistakes(lesson.plan.rubric):
        raise ContentError(origin, place, problem)
    if lesson.edition.part("web"):
        for chart in sorted(_NOT_IN_A_FOOD_WEB.keys() & lesson.plan.charts):
            problem = f"a food web has no {chart!r}. Use {_NOT_IN_A_FOOD_WEB[chart]!r}"
            raise ContentError(origin, "charts", problem)
    elif misplaced := set(lesson.plan.charts) & set(get_args(FoodWebChartId)):
        raise ContentError(origin, "charts", f"{min(misplaced)!r} needs an edition with a food web")
    elif "coral" in lesson.plan.charts and not lesson.edition.reef:
        raise ContentError(origin, "charts", "'coral' needs an edition with a living reef")
    named: dict[str, Collection[str]] = {
        "study_species": lesson.species,
        "study_cards": lesson.edition.cards,
        "opponents": BOTS,
    }
    for name, known in named.items():
        if unknown := set(getattr(lesson.plan, name)) - set(known):
            raise ContentError(origin, name, f"{min(unknown)!r} is not one of {', '.join(known)}")
