"""The pieces of a progress code, for the rule in `newest`."""

from collections.abc import Callable, Iterator
from typing import Any

from fishlab.content.lessons import Lesson
from fishlab.learning import code, games
from fishlab.learning.newest import Pieces
from fishlab.learning.progress import UNANSWERED, Answers, Progress
from fishlab.learning.steps import steps_of
from fishlab.learning.steps.design import MAX_PLANS
from fishlab.learning.steps.investigate import MAX_INVESTIGATIONS
from fishlab.learning.steps.play import MAX_GAMES
from fishlab.learning.steps.step import Step
from fishlab.learning.supported_work import set_record, setting_of
from fishlab.learning.supports import SUPPORTS
from fishlab.learning.wording import parts_answered, take_wording

# No step's piece has this name, since each has a space in it.
_SETTING = "supports"


class LessonWork:
    """`lesson_for` finds the revision that a code was made in."""

    def __init__(self, lesson_for: Callable[[Progress], Lesson]) -> None:
        self._lesson_for = lesson_for

    def split(self, text: str) -> Pieces:
        progress = code.decode(text)
        lesson = self._lesson_for(progress).under(progress.house_rules)
        pieces = Pieces({}, progress.how_far)
        for step in steps_of(lesson, progress).values():
            for name, value, lock in _pieces(step):
                pieces.locks[f"{step.id} {name}"] = lock
                if value not in ("", UNANSWERED):
                    pieces.values[f"{step.id} {name}"] = value
        if setting := setting_of(progress):
            pieces.values[_SETTING] = setting
        return pieces

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        progress, other = code.decode(ahead), code.decode(behind)
        lesson = self._lesson_for(progress)
        if self._lesson_for(other).key != lesson.key or other.house_rules != progress.house_rules:
            return ahead
        take_wording(progress, lesson, other, parts_answered(other, lesson))
        progress.answers = {
            step: _joined(step, answers, values)
            for step, answers in (other.answers | progress.answers).items()
        }
        progress.edit = progress.edit or other.edit
        uses = (use for key, use in values.items() if key.partition(" ")[2].startswith("used "))
        set_record(progress, values.get(_SETTING, ""), uses)
        progress.edits = max(progress.edits, other.edits) + 1
        return code.encode(progress)

    def done_differently(self, one: str, other: str) -> set[str]:
        """The steps in which each copy has locked in something else, so that one must give way."""
        ours, theirs = self.split(one), self.split(other)
        return {
            key.partition(" ")[0]
            for key in ours.values.keys() & theirs.values.keys()
            if ours.locks[key] == theirs.locks[key] > 0 and ours.values[key] != theirs.values[key]
        }


def _pieces(step: Step) -> Iterator[tuple[str, Any, int]]:
    """Each with its name and how firmly it is locked."""
    answers, lock = step.answers, int(step.is_done and step.locks)
    yield from ((f"choice {n}", choice, lock) for n, choice in enumerate(answers.choices))
    for n, text in enumerate(answers.written):
        cut = answers.cut_from(n)
        yield f"words {n}", (text, cut) if text or cut else "", lock
    yield "graph", answers.graph, lock
    yield "route", answers.route or "", lock
    for n, one in enumerate(answers.investigations):
        yield f"investigation {n}", one, 2 if one.outcome else 1
    yield from ((f"plan {n}", plan, lock) for n, plan in enumerate(answers.plans))
    yield "game read", answers.game_read or "", lock
    first_game_lock = 0
    for n, record in enumerate(answers.games[:MAX_GAMES]):
        is_surely_over = n + 1 < len(answers.games) or (n == 0 and step.is_done)
        is_over = is_surely_over or games.unpack(record, step.lesson).state.decision is None
        yield f"game {n}", (record, answers.stood_in.get(n)), int(is_over)
        first_game_lock = first_game_lock if n else int(is_over)
    # So work that was finished without a support is not marked by a copy that it replaces.
    used = step.supports_used
    for support in SUPPORTS:
        use = (support, step.number) if support in used else ""
        yield f"used {support}", use, lock or first_game_lock
    if answers.trial or answers.trial_plan:
        yield "trial", (answers.trial, answers.trial_plan), 2 if answers.trial else 1


def _joined(step: str, shape: Answers, values: dict[str, Any]) -> Answers:
    trial, trial_plan = values.get(f"{step} trial", (None, None))

    def numbered(piece: str, most: int) -> list[Any]:
        return [values[key] for n in range(most) if (key := f"{step} {piece} {n}") in values]

    played = numbered("game", MAX_GAMES)
    answers = Answers(
        [values.get(f"{step} choice {n}", UNANSWERED) for n in range(len(shape.choices))],
        [""] * len(shape.written),
        [record for record, _ in played],
        values.get(f"{step} game read", 0),
        trial,
        trial_plan,
        numbered("investigation", MAX_INVESTIGATIONS),
        values.get(f"{step} route", ()),
        values.get(f"{step} graph", ""),
        stood_in={n: moves for n, (_, moves) in enumerate(played) if moves},
        plans=numbered("plan", MAX_PLANS),
    )
    for box in range(len(shape.written)):
        answers.set_words(box, *values.get(f"{step} words {box}", ("", 0)))
    return answers
