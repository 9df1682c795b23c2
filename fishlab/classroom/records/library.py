"""The lessons that codes can be opened with: ours, a teacher's own, and those kept with a class."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from fishlab.classroom.reading.forms import FormRow, Place
from fishlab.classroom.records.store import Store
from fishlab.content.lessons import Lesson
from fishlab.content.shipped import shipped_ids
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, mismatch
from fishlab.learning.catalogue import Catalogue, released
from fishlab.learning.earlier import kept_key
from fishlab.learning.migrations.fingerprints import upgrade
from fishlab.learning.progress import Progress
from fishlab.learning.sent.source import edit_of, is_edited, source_of
from fishlab.learning.wording import as_read
from fishlab.refusal import Refusal

LESSON_NOT_HERE = "This code was made with an edited or newer lesson, which is not here."
_REMEMBERED = 30_000


class ContentNeededError(Refusal):
    pass


class Library:
    """Sent lessons are apart from the rest, so that adding one changes no work done without it."""

    def __init__(self, kept: Iterable[Lesson] = ()) -> None:
        self._lessons: dict[str, Lesson] = {}
        # By `edit`, the earliest first.
        self.sent: dict[str, Lesson] = {}
        self._stand_ins: dict[str, str] = {}
        self._followed: object = None
        # By id, those on offer now. A link may have been made from one of a teacher's folder.
        self._offered: dict[str, Lesson] = {}
        self._as_linked: dict[str, Lesson | None] = {}
        self._opened: dict[str, Attempt | Refusal] = {}
        self._as_read: dict[object, Lesson] = {}
        self._shelve(kept)
        self._shelve(lesson for name in shipped_ids("lessons") for lesson in released(name))

    def add(self, lessons: Iterable[Lesson]) -> None:
        lessons = [*lessons]
        self._offered |= {one.id: one for one in lessons}
        self._as_linked.clear()
        self._shelve(one for one in lessons if not one.edit)

    def _shelve(self, lessons: Iterable[Lesson]) -> None:
        """The later wins, since its rubric or its explanations may have been edited."""
        for lesson in lessons:
            for version in *lesson.earlier, lesson:
                self._lessons.pop(key := kept_key(version), None)
                self._lessons[key] = version
        self._forget()

    def add_missing(self, lessons: Iterable[Lesson]) -> None:
        if missing := [lesson for lesson in lessons if kept_key(lesson) not in self._lessons]:
            self._shelve([*missing, *self._lessons.values()])

    def catch_up(self, store: Store) -> None:
        """With the lessons that any window has added to it, or removed."""
        self.add_missing(store.lessons())
        listed, stand_ins = store.sent_lessons.listed(), store.sent_lessons.stand_ins()
        if (listed, stand_ins) != self._followed:
            self._followed, self._stand_ins = (listed, stand_ins), stand_ins
            self.sent = {edit: one for edit, _ in listed if (one := store.sent_lessons.get(edit))}
            self._forget()

    def needed_by(self, attempt: Attempt) -> list[Lesson]:
        """What must be kept for it to open again as it does now."""
        if attempt.lesson.edit:
            return [*filter(None, [self.sent_for(attempt.progress)])]
        return [lesson for lesson in self._lessons.values() if lesson.key == attempt.lesson.key]

    def titles(self) -> set[str]:
        return {
            one.plan.title
            for one in (*self._lessons.values(), *self.sent.values(), *self._offered.values())
        }

    def described(self, place: Place) -> str:
        return ": ".join(filter(None, [place.class_name, self.title_of(place.lesson)]))

    def title_of(self, lesson_id: str) -> str:
        known = *self._offered.values(), *reversed(self._lessons.values()), *self.sent.values()
        return next((one.plan.title for one in known if one.id == lesson_id), lesson_id[:60])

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
        if (known := (key, progress.edit)) not in self._as_read:
            self._as_read[known] = self._composed(progress).under(progress.house_rules)
        return self._as_read[known]

    def originals_for(self, progress: Progress) -> list[Lesson]:
        """Those that score it rightly and were not sent, the latest last."""
        return [one for one in self._lessons.values() if not mismatch(one, progress)]

    def is_stood_in_for(self, edit: str) -> bool:
        """Whether the teacher has said which lesson grades its work."""
        return edit in self._stand_ins

    def sent_for(self, progress: Progress, also: Iterable[Lesson] = ()) -> Lesson | None:
        """The sent lesson that grades it, or that would if there were `also` those."""
        also = [*also]
        is_settled = not progress.edit or self._stand_ins.get(progress.edit) == ""
        is_awaited = any(one.edit == progress.edit for one in also)
        if is_settled and not is_awaited and self.originals_for(progress):
            return None
        wanted = progress.edit if is_awaited else self._stand_ins.get(progress.edit, progress.edit)
        # Of equals the earliest, so that another class's lesson takes no work from this one's.
        return max(
            (
                one
                for one in (*self.sent.values(), *self._made_into_a_link(progress), *also)
                if not mismatch(one, progress)
            ),
            key=lambda one: (one.edit == wanted, one.wording == progress.wording),
            default=None,
        )

    def _made_into_a_link(self, progress: Progress) -> list[Lesson]:
        """One with our very plan and quiz says nothing of the rubric in another link."""
        if not (own := self._offered.get(progress.lesson)):
            return []
        if own.id not in self._as_linked:
            is_own = is_edited(source_of(own))
            self._as_linked[own.id] = replace(own, edit=edit_of(own)) if is_own else None
        linked = self._as_linked[own.id]
        is_meant = linked and (linked.edit == progress.edit or own not in released(own.id))
        return [linked] if linked and is_meant else []

    def _composed(self, progress: Progress) -> Lesson:
        """The questions that the student read, with the teacher's latest title and rubric."""
        fitting = self.originals_for(progress)
        if sent := self.sent_for(progress):
            if sent.wording == progress.wording:
                return sent
            others = [one for one in self.sent.values() if not mismatch(one, progress)]
            return as_read(sent, progress, [*fitting, *others, sent])
        if not fitting or (progress.edit and self._stand_ins.get(progress.edit) != ""):
            raise ContentNeededError(LESSON_NOT_HERE)
        if (latest := fitting[-1]).wording == progress.wording:
            return latest
        # Ours is always here, and says nothing of what the teacher wants.
        if latest in released(latest.id):
            latest = max(reversed(fitting), key=lambda one: one.wording == progress.wording)
        in_a_file = (one for one in self._offered.values() if not mismatch(one, progress))
        return as_read(latest, progress, [*in_a_file, *fitting])
