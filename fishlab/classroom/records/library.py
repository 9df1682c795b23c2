"""The lessons that codes can be opened with: ours, a teacher's own, and those kept with a class."""

from collections.abc import Iterable
from pathlib import Path

from fishlab.classroom.reading.forms import FormRow, Place
from fishlab.content.lessons import Lesson
from fishlab.content.shipped import shipped_ids
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, mismatch
from fishlab.learning.catalogue import Catalogue, released
from fishlab.learning.progress import Progress
from fishlab.refusal import Refusal

_REMEMBERED = 30_000


class ContentNeededError(Refusal):
    pass


class Library:
    def __init__(self, kept: Iterable[Lesson] = ()) -> None:
        self._lessons: dict[str, Lesson] = {}
        self._opened: dict[str, Attempt | Refusal] = {}
        self.add(kept)
        self.add(lesson for name in shipped_ids("lessons") for lesson in released(name))

    def add(self, lessons: Iterable[Lesson]) -> None:
        """Of two with one key the later wins, since its explanations may have been reworded."""
        self._lessons |= {lesson.key: lesson for lesson in lessons}
        self._opened.clear()

    def add_missing(self, lessons: Iterable[Lesson]) -> None:
        if missing := [lesson for lesson in lessons if lesson.key not in self._lessons]:
            self.add(missing)

    def titles(self) -> set[str]:
        return {lesson.plan.title for lesson in self._lessons.values()}

    def described(self, place: Place) -> str:
        titles = (one.plan.title for one in self._lessons.values() if one.id == place.lesson)
        return ": ".join(filter(None, [place.class_name, next(titles, place.lesson)]))

    def listed_under(self, rejected: FormRow) -> str:
        places = "; ".join(map(self.described, rejected.places))
        return f"Listed under {places}." if places and rejected.person else ""

    def add_folder(self, folder: Path) -> list[str]:
        """Returns what is wrong with any of its lessons."""
        if not (folder / "data").is_dir():
            raise Refusal(
                f"{folder} is not a content folder. Give the one that `fishlab lessons` made,"
                " which has a folder called data in it."
            )
        lessons, problems = Catalogue(folder).readable()
        self.add(lessons)
        return problems

    def open(self, text: str, is_stored: bool = False) -> Attempt:
        """Scores and games are worked out afresh. A stored code's games wait until asked for."""
        if text not in self._opened:
            if len(self._opened) == _REMEMBERED:
                self._opened.clear()
            try:
                progress = code.decode(text)
                self._opened[text] = Attempt(self._lesson(progress), progress, is_stored)
            except Refusal as error:
                self._opened[text] = type(error)(*error.args)
        if isinstance(opened := self._opened[text], Refusal):
            raise opened.with_traceback(None)
        return opened

    def _lesson(self, progress: Progress) -> Lesson:
        fitting = (one for one in self._lessons.values() if not mismatch(one, progress))
        if not (lesson := self._lessons.get(progress.key) or next(fitting, None)):
            raise ContentNeededError(
                "This code was made with an edited or newer lesson, quiz or edition."
                " Give the content folder that the student used."
            )
        return lesson
