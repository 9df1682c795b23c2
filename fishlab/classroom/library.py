"""The lessons that codes can be opened with: ours, a teacher's own, and those kept with a class."""

from collections.abc import Iterable
from pathlib import Path

from fishlab.content.lessons import Lesson, lesson_key, readable_lessons
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.learning.progress import Progress
from fishlab.paths import NOTEBOOKS
from fishlab.refusal import Refusal

_REMEMBERED = 30_000


class ContentNeededError(Refusal):
    pass


class Library:
    def __init__(self, kept: Iterable[Lesson] = ()) -> None:
        self._lessons: dict[str, Lesson] = {}
        self._opened: dict[str, Attempt | ValueError] = {}
        self.add(kept)
        self.add(readable_lessons(NOTEBOOKS)[0])

    def add(self, lessons: Iterable[Lesson]) -> None:
        """Of two with one key the later wins, since its explanations may have been reworded."""
        self._lessons |= {lesson.key: lesson for lesson in lessons}
        self._opened.clear()

    def add_missing(self, lessons: Iterable[Lesson]) -> None:
        if missing := [lesson for lesson in lessons if lesson.key not in self._lessons]:
            self.add(missing)

    def titles(self) -> set[str]:
        return {lesson.plan.title for lesson in self._lessons.values()}

    def add_folder(self, folder: Path) -> list[str]:
        """Returns what is wrong with any of its lessons."""
        if not (folder / "data").is_dir():
            raise Refusal(
                f"{folder} is not a content folder. Give the one that `fishlab lessons` made,"
                " which has a folder called data in it."
            )
        lessons, problems = readable_lessons(folder)
        self.add(lessons)
        return problems

    def open(self, text: str) -> Attempt:
        """Scores and games are worked out afresh from the code's choices."""
        if text not in self._opened:
            if len(self._opened) == _REMEMBERED:
                self._opened.clear()
            try:
                progress = code.decode(text)
                self._opened[text] = Attempt(self._lesson(progress), progress)
            except ValueError as error:
                self._opened[text] = type(error)(*error.args)
        if isinstance(opened := self._opened[text], ValueError):
            raise opened.with_traceback(None)
        return opened

    def _lesson(self, progress: Progress) -> Lesson:
        key = lesson_key(progress.lesson, progress.plan_version, progress.quiz_version)
        if key not in self._lessons:
            raise ContentNeededError(
                "This code was made with an edited or newer lesson, quiz or edition."
                " Give the content folder that the student used."
            )
        return self._lessons[key]
