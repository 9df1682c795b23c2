"""The lessons that codes can be opened with: ours, a teacher's own, and those kept with a class."""

from collections.abc import Iterable
from pathlib import Path

from fishlab.classroom.reading.forms import FormRow, Place
from fishlab.content.lessons import Lesson
from fishlab.content.shipped import shipped_ids
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, mismatch
from fishlab.learning.catalogue import Catalogue, released
from fishlab.learning.earlier import kept_key
from fishlab.learning.migrations.fingerprints import upgrade
from fishlab.learning.progress import Progress
from fishlab.learning.wording import as_read
from fishlab.refusal import Refusal

_REMEMBERED = 30_000


class ContentNeededError(Refusal):
    pass


class Library:
    def __init__(self, kept: Iterable[Lesson] = ()) -> None:
        self._lessons: dict[str, Lesson] = {}
        self._opened: dict[str, Attempt | Refusal] = {}
        self._as_read: dict[object, Lesson] = {}
        self.add(kept)
        self.add(lesson for name in shipped_ids("lessons") for lesson in released(name))

    def add(self, lessons: Iterable[Lesson]) -> None:
        """The later wins, since its rubric or its explanations may have been edited."""
        for lesson in lessons:
            for version in *lesson.earlier, lesson:
                self._lessons.pop(key := kept_key(version), None)
                self._lessons[key] = version
        self._forget()

    def add_missing(self, lessons: Iterable[Lesson]) -> None:
        if missing := [lesson for lesson in lessons if kept_key(lesson) not in self._lessons]:
            self.add([*missing, *self._lessons.values()])

    def wordings_of(self, key: str) -> list[Lesson]:
        return [lesson for lesson in self._lessons.values() if lesson.key == key]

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
                self._forget()
            try:
                found, progress = code.find(text)
                self._opened[text] = attempt = Attempt(self._lesson(progress), progress, is_stored)
                attempt.sent_as = found
            except Refusal as error:
                self._opened[text] = type(error)(*error.args)
        if isinstance(opened := self._opened[text], Refusal):
            raise opened.with_traceback(None)
        return opened

    def _forget(self) -> None:
        self._opened.clear()
        self._as_read.clear()

    def _lesson(self, progress: Progress) -> Lesson:
        upgrade(progress, [*self._lessons.values()])
        key = progress.lesson, progress.plan_version, progress.quiz_version, progress.house_rules
        if key not in self._as_read:
            self._as_read[key] = self._composed(progress).under(progress.house_rules)
        return self._as_read[key]

    def _composed(self, progress: Progress) -> Lesson:
        """The questions that the student read, with the teacher's latest title and rubric."""
        if not (fitting := [one for one in self._lessons.values() if not mismatch(one, progress)]):
            raise ContentNeededError(
                "This code was made with an edited or newer lesson, quiz or edition."
                " Give the content folder that the student used."
            )
        if (latest := fitting[-1]).wording == progress.wording:
            return latest
        # Ours is always here, and says nothing of what the teacher wants.
        if latest in released(latest.id):
            latest = max(reversed(fitting), key=lambda one: one.wording == progress.wording)
        return as_read(latest, progress, fitting)
