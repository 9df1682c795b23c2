"""One student taking one lesson, step by step."""

from typing import Any, TypeVar

from fishlab.content.lessons import Lesson
from fishlab.game.match import Match
from fishlab.learning import code
from fishlab.learning.form_code import ends_alike
from fishlab.learning.migrations.fingerprints import upgrade
from fishlab.learning.progress import Progress, new_alias
from fishlab.learning.steps import steps_of
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.quizzes import PostQuiz, PreQuiz, QuizStep
from fishlab.learning.steps.step import Step
from fishlab.learning.writing import storable
from fishlab.refusal import Refusal

S = TypeVar("S", bound=Step)

MAX_LABEL_BYTES = 24
# This keeps a whole code within what `code` will read. `writing` says how text is counted.
_ALL_WRITING = 10_500
_PART_NAMES = {"quiz_version": "quiz", "plan_version": "lesson"}


def blank_progress(lesson: Lesson, class_label: str = "", seed: int = 0) -> Progress:
    return Progress(
        lesson=lesson.id,
        plan_version=lesson.plan_version,
        quiz_version=lesson.quiz_version,
        class_label=storable(class_label.strip(), MAX_LABEL_BYTES),
        alias=new_alias(),
        seed=seed,
        edits=0,
        steps_done=0,
        house_rules=lesson.house_rules,
        answers={},
        edit=lesson.edit,
    )


def mismatch(lesson: Lesson, progress: Progress) -> str | None:
    """Why that progress cannot be from this very lesson."""
    if progress.lesson != lesson.id:
        other = progress.lesson[:60].replace("-", " ")
        return f"This code is for another lesson, “{other}”. Open that one to use it."
    if not (part := progress.unlike(lesson)):
        return None
    is_newer = getattr(progress, part).revision > getattr(lesson, part).revision
    which, noun = "a newer" if is_newer else "a different", _PART_NAMES[part]
    return (
        f"This code was made with {which} version of the {noun}."
        " Open the link that you started from, or ask your teacher."
    )


class Attempt:
    # The code as it was handed in, for one that a class's library opened.
    sent_as = ""

    def __init__(self, lesson: Lesson, progress: Progress, was_replayed: bool = False) -> None:
        """Games are replayed to check them, which is most of the cost, unless they have been."""
        upgrade(progress, [*lesson.earlier, lesson])
        if problem := mismatch(lesson, progress):
            raise Refusal(problem)
        self.lesson, self.progress = lesson.under(progress.house_rules), progress
        self.steps = steps_of(self.lesson, progress)
        progress.answers = {name: step.answers for name, step in self.steps.items()}
        is_in_range = 0 <= progress.steps_done < len(self.steps)
        unchecked = (s for s in self.steps.values() if not (was_replayed and isinstance(s, Play)))
        if not (is_in_range and all(step.is_possible() for step in unchecked)):
            raise Refusal("This code has been changed: its answers do not fit the lesson.")

    @property
    def step(self) -> Step:
        """The first that is not done."""
        return self.steps[self.lesson.steps[self.progress.steps_done]]

    @property
    def is_finished(self) -> bool:
        return self.progress.steps_done == len(self.steps) - 1

    @property
    def is_as_read(self) -> bool:
        """Whether its lesson has the very questions that the student answered."""
        return self.lesson.wording == self.progress.wording

    @property
    def share_done(self) -> float:
        """Can be compared between revisions that have more steps and fewer."""
        return 1 if self.is_finished else self.progress.steps_done / (len(self.steps) - 1)

    def writing_limit(self, step: Step) -> int:
        """For each of its boxes. Only a lesson with very many has them made smaller."""
        wanted = sum(len(one.boxes) * one.box_size for one in self.steps.values())
        return step.box_size * _ALL_WRITING // max(wanted, _ALL_WRITING)

    @property
    def quizzes(self) -> dict[str, QuizStep]:
        """The two that are compared, as "pre" and "post", of those that the lesson has."""
        first: list[tuple[str, QuizStep]] = [("pre", one) for one in self.of_kind(PreQuiz)[:1]]
        return dict([*first, *(("post", one) for one in self.of_kind(PostQuiz)[-1:])])

    @property
    def writing_steps(self) -> list[Step]:
        """Apart from the quizzes."""
        return [s for s in self.steps.values() if s.boxes and not isinstance(s, QuizStep)]

    @property
    def graded_steps(self) -> list[Step]:
        return [step for step in self.writing_steps if step.is_graded]

    @property
    def games(self) -> list[tuple[Match, int]]:
        """Each with the student's seat."""
        return [play.game(n) for play in self.of_kind(Play) for n in range(len(play.matches))]

    @property
    def next_play(self) -> Play | None:
        """The first that could still take a game, once any unfinished one was given up."""
        plays = self.of_kind(Play)
        return next((one for one in plays if len(one.finished_games) < one.games_allowed), None)

    def as_dict(self) -> dict[str, Any]:
        """What a lesson panel's `progress` trait holds."""
        return {
            "lesson": self.lesson.id,
            "alias": self.progress.alias,
            "step": self.step.id,
            "done": [step.id for step in self.steps.values() if step.is_done],
            "answers": {
                step.id: {"choices": [*step.answers.choices], "written": [*step.answers.written]}
                for step in self.steps.values()
            },
            "code": code.encode(self.progress),
        }

    def of_kind(self, kind: type[S]) -> list[S]:
        return [step for step in self.steps.values() if isinstance(step, kind)]

    def find(self, step_id: str) -> Step:
        if step_id not in self.steps:
            raise Refusal(f"This lesson has no step {step_id[:40]!r}.")
        return self.steps[step_id]

    def after(self, step: Step) -> Step:
        """The last step is followed by itself."""
        return self.steps[self.lesson.steps[min(step.number, len(self.steps) - 1)]]

    def reword(self, lesson: Lesson) -> None:
        """Carries on in a lesson that has the same identity, as a preview does."""
        self.lesson, self.progress.edit = lesson, lesson.edit
        for plan in lesson.step_plans:
            self.steps[plan.id].word_as(plan, lesson)

    def write(self, step: Step, box: int, text: str) -> None:
        if box not in range(len(texts := step.answers.written)):
            raise Refusal(f"“{step.title}” has no such box to write in.")
        step.editing()
        text = storable(text, self.writing_limit(step), texts[box])
        step.answers.set_words(box, text, step.answers.cut_from(box) * ends_alike(text, texts[box]))
        step.wrote()

    def finish(self, step: Step) -> None:
        if lacking := step.lacking():
            raise Refusal(lacking)
        if not step.is_done:
            step.editing()
            self.progress.steps_done += 1
