"""Earlier versions of the progress code.

Version 1 has a field for each of the usual steps. Versions 2 to 4 have the shape of today's, with
fewer kinds of answer. All four name their lesson as `fingerprints` describes.
"""

from msgspec import Struct, msgpack

from fishlab.content.identity import Version
from fishlab.learning.progress import Answers, GameRecord, Progress, Trial

# The choices, and what was written.
_QuizAnswers = tuple[list[int], list[str]]


class _UsualProgress(Struct, array_like=True):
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
            "pre-quiz": Answers(*self.pre),
            "predict": Answers([self.prediction]),
            "play": Answers(games=self.games),
            "curves": Answers(self.readings, game_read=self.game_read),
            "experiment": Answers(trial=self.trial, trial_plan=self.trial_plan),
            "explain": Answers(written=self.explanation),
            "post-quiz": Answers(*self.post),
            "hand-in": Answers(),
        }
        names = (name for name in Progress.__struct_fields__ if name in self.__struct_fields__)
        shared = {name: getattr(self, name) for name in names}
        return Progress(**shared, answers=answers)


def progress_in(packed: bytes, version: int) -> Progress:
    if version == 1:
        return msgpack.decode(packed, type=_UsualProgress).by_step()
    return msgpack.decode(packed, type=Progress)
