"""The pieces of a progress code, for the rule in `newest`."""

from collections.abc import Iterator, Sequence
from typing import Any

from fishlab.content.lessons import Lesson
from fishlab.learning import code, games
from fishlab.learning.attempt import MAX_GAMES
from fishlab.learning.newest import Pieces
from fishlab.learning.progress import UNANSWERED, Progress


class LessonWork:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    def split(self, text: str) -> Pieces:
        progress = code.decode(text)
        done = self._lesson.steps[: progress.steps_done]
        pieces = Pieces({}, progress.how_far)
        found: list[tuple[str, Any, bool]] = [
            (f"{name} {index}", value, step in done)
            for name, step, answers in _lists(progress)
            for index, value in enumerate(answers)
        ]
        found += [
            ("prediction", progress.prediction, "predict" in done),
            ("game read", progress.game_read or "", "curves" in done),
        ]
        found += [
            (f"game {index}", record, self._is_over(progress, index))
            for index, record in enumerate(progress.games[:MAX_GAMES])
        ]
        for key, value, is_locked in found:
            pieces.locks[key] = int(is_locked)
            if value not in ("", UNANSWERED):
                pieces.values[key] = value
        if progress.trial or progress.trial_plan:
            pieces.values["trial"] = progress.trial, progress.trial_plan
            pieces.locks["trial"] = 2 if progress.trial else 1
        return pieces

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        progress, other = code.decode(ahead), code.decode(behind)
        if _setting(progress) != _setting(other):
            return ahead
        for name, _, answers in _lists(progress):
            for index, value in enumerate(answers):
                blank = "" if isinstance(value, str) else UNANSWERED
                answers[index] = values.get(f"{name} {index}", blank)
        progress.prediction = values.get("prediction", UNANSWERED)
        progress.games = [values[key] for n in range(MAX_GAMES) if (key := f"game {n}") in values]
        progress.game_read = values.get("game read", 0)
        progress.trial, progress.trial_plan = values.get("trial", (None, None))
        progress.edits = max(progress.edits, other.edits) + 1
        return code.encode(progress)

    def _is_over(self, progress: Progress, index: int) -> bool:
        if index + 1 < len(progress.games) or (
            index == 0 and "play" in self._lesson.steps[: progress.steps_done]
        ):
            return True
        lesson = self._lesson.under(progress.house_rules)
        return games.unpack(progress.games[index], lesson).state.decision is None


def _lists(progress: Progress) -> Iterator[tuple[str, str, list[Any]]]:
    """Each with the step that locks it. An explanation can always be improved."""
    for step, quiz in ("pre-quiz", progress.pre), ("post-quiz", progress.post):
        yield f"{step} choice", step, quiz.choices
        yield f"{step} words", step, quiz.written
    yield "reading", "curves", progress.readings
    yield "explanation", "", progress.explanation


def _setting(progress: Progress) -> Sequence[object]:
    return progress.plan_version, progress.quiz_version, progress.house_rules
