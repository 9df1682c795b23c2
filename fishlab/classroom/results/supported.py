"""Which results students' supports affect. They are pooled, and the teacher is told."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from fishlab.classroom.records.students import Student
from fishlab.classroom.results.cohorts import Cohort
from fishlab.classroom.rounding import percent
from fishlab.learning.attempt import Attempt
from fishlab.learning.fewer_choices import left_out
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.step import Step
from fishlab.learning.supported_work import in_force
from fishlab.learning.supports import FEWER_CHOICES, SHORTER_GAME, STARTERS, SUPPORTS
from fishlab.words.english import counted

# A smaller count, of those with a support or of those without, could point to a student.
SMALLEST_SHARED = 5
_EFFECTS = {
    FEWER_CHOICES: (
        "fewer choices. That affects quiz scores, since a guess is right more often,"
        " and the counts of wrong choices."
    ),
    STARTERS: "sentence starters. That affects the writing.",
    SHORTER_GAME: "a shorter game. That affects the games, since a bot played part of each.",
}
AFFECTING = tuple(_EFFECTS)


def steps_affected(attempt: Attempt, support: str) -> list[Step]:
    """Of those that have results."""
    steps = [*attempt.quizzes.values(), *attempt.of_kind(Play), *attempt.graded_steps]
    return [step for step in steps if support in step.supports_used]


def supports_of(attempt: Attempt) -> str:
    """Such as "fewer choices (affects Second quiz); larger text"."""
    if not attempt.progress.supports:
        return ""
    named = []
    for one, support in SUPPORTS.items():
        titles = ", ".join(step.title for step in steps_affected(attempt, one))
        if titles or one in in_force(attempt.progress):
            named.append(support.label.lower() + f" (affects {titles})" * bool(titles))
    return "; ".join(named)


def _counted_in(cohort: Cohort, support: str) -> list[Student]:
    """Those whose work is in the results that it could affect."""
    if support == FEWER_CHOICES:
        return cohort.matched
    if support == SHORTER_GAME:
        plays = ((one, one.attempt.of_kind(Play)) for one in cohort.students)
        return [one for one, play in plays if play and play[0].is_done]
    return cohort.students


def affected(cohort: Cohort, support: str) -> list[Student]:
    if not any(one.attempt.progress.supports for one in cohort.students):
        return []
    return [one for one in _counted_in(cohort, support) if steps_affected(one.attempt, support)]


def shared_count(cohort: Cohort, support: str) -> int | None:
    """None where it must be held back."""
    count = len(affected(cohort, support))
    others = len(_counted_in(cohort, support)) - count if count else 0
    return count if not count or min(count, others) >= SMALLEST_SHARED else None


def private_notes(cohort: Cohort, supports: Iterable[str]) -> list[str]:
    """For the teacher alone."""
    notes = []
    for one in supports:
        if students := affected(cohort, one):
            note = f"{counted(len(students), 'student')} here had {_EFFECTS[one]}"
            notes.append(note + (_about_scores(cohort, students) if one == FEWER_CHOICES else ""))
    return notes


def _about_scores(cohort: Cohort, students: list[Student]) -> str:
    said = ""
    if uneven := sum(len(steps_affected(one.attempt, FEWER_CHOICES)) == 1 for one in students):
        said += f" {uneven} had them in one quiz only, which can add to or hide a change."
    supported = set(map(id, students))
    if others := [one for one in cohort.matched if id(one) not in supported]:
        pre, post = (fmean(one.percent(side) or 0 for one in others) for side in ("pre", "post"))
        said += f" Without them, the average went from {percent(pre)} to {percent(post)}."
    return said


def notes_to_pass_on(cohort: Cohort) -> list[str]:
    """For a report that may be sent to someone else, so with no small count."""
    return [
        f"{shared_count(cohort, one) or 'One or more'} of these students had {_EFFECTS[one]}"
        for one in AFFECTING
        if affected(cohort, one)
    ]


def may_say_some(cohort: Cohort, supports: Iterable[str] = AFFECTING) -> bool:
    """Whether a page that the class might see is to say that its results include any."""
    is_large = len(cohort.students) >= SMALLEST_SHARED
    return is_large and any(affected(cohort, one) for one in supports)


def not_shown(cohort: Cohort) -> Counter[tuple[int, int]]:
    """By the places of a question and a choice, how many did not have it in one quiz or both."""
    count, questions = len(affected(cohort, FEWER_CHOICES)), cohort.lesson.quiz.questions
    places = ((n, c) for n, one in enumerate(questions) for c in left_out(one.choices, n))
    return Counter(dict.fromkeys(places, count))
