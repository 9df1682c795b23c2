"""Version 1 of the progress code, which has a field for each of the usual steps.

It is the shorter, and every release reads it, so it is written whenever the answers fit.
"""

from typing import Any

from msgspec import Struct, structs

from fishlab.content.fingerprints import Version
from fishlab.learning.progress import UNANSWERED, Answers, GameRecord, Progress, Trial


class _QuizAnswers(Struct, array_like=True):
    choices: list[int]
    written: list[str]


class UsualProgress(Struct, array_like=True):
    """The order of fields is the format."""

    lesson: str
    plan_version: Version
    quiz_version: Version
    class_label: str
    alias: str
    seed: int
    edits: int
    steps_done: int
    pre: _QuizAnswers
    prediction: int
    games: list[GameRecord]
    readings: list[int]
    explanation: list[str]
    post: _QuizAnswers
    trial: Trial | None
    house_rules: str
    trial_plan: tuple[str, str] | None = None
    game_read: int = 0

    def by_step(self) -> Progress:
        answers = {
            "pre-quiz": Answers(self.pre.choices, self.pre.written),
            "predict": Answers([self.prediction]),
            "play": Answers(games=self.games),
            "curves": Answers(self.readings, game_read=self.game_read),
            "experiment": Answers(trial=self.trial, trial_plan=self.trial_plan),
            "explain": Answers(written=self.explanation),
            "post-quiz": Answers(self.post.choices, self.post.written),
            "hand-in": Answers(),
        }
        return Progress(**_shared_fields(self), answers=answers)


def usual_fields(progress: Progress) -> list[object] | None:
    """None if that would lose anything. The last two are left off unless they are set."""
    pre, predict, play, curves, experiment, explain, post = (
        progress.answers.get(step, Answers())
        for step in ("pre-quiz", "predict", "play", "curves", "experiment", "explain", "post-quiz")
    )
    usual = UsualProgress(
        **_shared_fields(progress),
        pre=_QuizAnswers(pre.choices, pre.written),
        prediction=next(iter(predict.choices), UNANSWERED),
        games=play.games,
        readings=curves.choices,
        explanation=explain.written,
        post=_QuizAnswers(post.choices, post.written),
        trial=experiment.trial,
        trial_plan=experiment.trial_plan,
        game_read=curves.game_read,
    )
    read_back = usual.by_step().answers
    if any(read_back.get(step) != answers for step, answers in progress.answers.items()):
        return None
    fields = list(structs.astuple(usual))
    return fields if usual.game_read else fields[:-1] if usual.trial_plan else fields[:-2]


def _shared_fields(source: Progress | UsualProgress) -> dict[str, Any]:
    return {name: getattr(source, name) for name in Progress.__struct_fields__ if name != "answers"}
