"""Puts what a lesson's checks find beside the field that it is about, in a teacher's words."""

import re
from dataclasses import dataclass, field

from fishlab.content.files import ContentError
from fishlab.content.lessons import Lesson
from fishlab.learning.sent.source import PROSE, QUIZ, LessonSource, lesson_from
from fishlab.pages.editor.fields import with_key
from fishlab.pages.editor.step_text import StepText
from fishlab.pages.editor.tables import value_at, with_value

_MOST = 200
_EMPTY, _NO_KEY = "This cannot be empty.", "Mark the right answer."


@dataclass
class Checked:
    # With stand-ins for its mistakes. None if one of them has no stand-in.
    lesson: Lesson | None = None
    # By the path of the field or the part that each is in.
    mistakes: dict[str, str] = field(default_factory=dict)

    def under(self, path: str) -> list[str]:
        return [one for one in self.mistakes if f"{one}.".startswith(f"{path}.")]

    def but_for_gaps_in(self, path: str) -> "Checked":
        gaps = [one for one in self.under(path) if self.mistakes[one] in (_EMPTY, _NO_KEY)]
        return Checked(self.lesson, {k: one for k, one in self.mistakes.items() if k not in gaps})


def checked(source: LessonSource) -> Checked:
    """The checks stop at the first mistake, so each is covered over to find the next."""
    found = Checked()
    for place in source.prose:
        for index, (_, shows) in enumerate(StepText.of(source, place).pictures):
            if not shows.strip():
                found.mistakes[f"prose.{place}.picture.{index}"] = (
                    "Describe it for students who cannot see it."
                )
    for count in range(_MOST):
        try:
            found.lesson = lesson_from(source)
            break
        except ContentError as error:
            origin, place, problem = error.args
        path = _path(origin, place)
        found.mistakes.setdefault(path, plain := _plain(problem))
        if (covered := _covered(source, path, problem, plain, count)) is None:
            break
        source = covered
    return found


def _path(origin: str, place: str) -> str:
    if origin == PROSE:
        return f"prose.{place}"
    place = re.sub(r"^(question|step) (\d+)", lambda one: f"{one[1]}s.{int(one[2]) - 1}", place)
    table = "quiz" if origin == QUIZ else "plan"
    return ".".join([table, *re.findall(r"[\w-]+", place)])


def _plain(problem: str) -> str:
    if problem == "expected text of length >= 1":
        return _EMPTY
    if most := re.fullmatch(r"expected text of length <= (\d+)", problem):
        return f"Shorten this to {int(most[1]):,} characters."
    if "`right = true`" in problem:
        return _NO_KEY
    return problem[:1].upper() + problem[1:].rstrip(".") + "."


def _covered(
    source: LessonSource, path: str, problem: str, plain: str, count: int
) -> LessonSource | None:
    if plain == _NO_KEY:
        return with_key(source, path, 0)
    if problem.startswith("expected text of length"):
        # Spaces tell one empty choice from another.
        stand_in = "…" + " " * (count % 6) if plain == _EMPTY else value_at(source, path)[:20]
        return with_value(source, path, stand_in)
    return None
