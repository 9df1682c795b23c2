"""How an edited lesson differs from ours, so that a teacher can tell whether it is theirs."""

from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import released
from fishlab.words import listed


def differences(lesson: Lesson) -> str:
    revision = lesson.plan.lesson_revision or lesson.plan.revision
    if not (ours := next((n for n in released(lesson.id) if n.plan.revision == revision), None)):
        return "a new lesson"
    is_rekeyed = not lesson.quiz_version.fits(ours.quiz_version)
    changed = {
        "the quiz": is_rekeyed,
        "the wording of questions": not is_rekeyed and not {*lesson.texts} <= {*ours.texts},
        "the steps or the game": not lesson.plan_version.fits(ours.plan_version),
        "the rubric": lesson.plan.rubric != ours.plan.rubric,
    }
    return f"changes to {listed([name for name in changed if changed[name]] or ['the text'])}"
