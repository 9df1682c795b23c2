"""Which class and lesson the teacher is looking at. Every tab shares it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fishlab.classroom.demo import demo_export
from fishlab.classroom.grades.gradebook import Grading
from fishlab.classroom.grades.unit import UnitRow, unit_rows
from fishlab.classroom.intake.importing import take_in
from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.matching.matches import Match, class_list, match_all
from fishlab.classroom.people import Person
from fishlab.classroom.reading.canvas import CanvasExport
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import Mark, MarkBook, MarkKey, key_of, mark_in
from fishlab.classroom.records.store import Store, Unread
from fishlab.classroom.records.students import Student, attempts
from fishlab.classroom.results.anonymous import NameHider
from fishlab.classroom.results.cohorts import Cohort, grouped
from fishlab.classroom.results.form_answers import FormAnswer, FormAnswers
from fishlab.content.lessons import FIRST_LESSON, Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.teacher.keeping import InBrowser
from fishlab.refusal import Refusal

_DEMO_STUDENTS = 28


class _Stamp(NamedTuple):
    """What was read from the store is good while this stays the same."""

    store: Store
    class_name: str | None
    others_changes: int
    own_changes: int


@dataclass
class ClassWork:
    attempts: list[Student]
    matches: list[Match]
    cohorts: list[Cohort]
    # Stored codes that no longer open.
    damaged: list[Unread]
    form_answers: FormAnswers
    # The last Canvas export that they were matched with, and how.
    with_canvas: tuple[CanvasExport, list[Match]] | None = None


class Workspace:
    def __init__(
        self,
        store: Store,
        catalogue: Catalogue,
        has_demo: bool,
        is_private: bool,
        in_browser: InBrowser | None,
    ) -> None:
        self.store, self._has_demo = store, has_demo
        lessons, self.problems = catalogue.readable()
        self.all_lessons = lessons
        # Those that the class server can run.
        self.lessons = {one.id: one for one in lessons if not one.plan.needs_jupyterlab}
        self.library = Library(store.lessons())
        self.library.add([*catalogue.earlier(), *lessons])
        # Empty for every class together.
        self.class_name = ""
        self.cohort_key = ""
        self.names_shown = False
        self.is_private, self.in_browser = is_private, in_browser
        self.may_upload = is_private
        # Never stored, since it holds other grades and goes stale.
        self.canvas: CanvasExport | None = None
        self._work: tuple[_Stamp, ClassWork] | None = None
        self._marks: tuple[_Stamp, dict[MarkKey, Mark]] | None = None

    @property
    def shown_store(self) -> Store:
        return self._demo if self._has_demo and not self.store.classes() else self.store

    @cached_property
    def _demo(self) -> Store:
        """In memory, apart from the real store. It takes our lesson, never an edited copy."""
        store, lesson = Store(), Catalogue().lesson(FIRST_LESSON)
        export = demo_export(lesson, _DEMO_STUDENTS, seed=1)
        take_in(read_rows([("demo", export.encode())]), store, self.library)
        return store

    @property
    def one_class(self) -> str | None:
        """None while several are pooled."""
        classes = self.shown_store.classes()
        if self.class_name in classes:
            return self.class_name
        return classes[0] if len(classes) == 1 else None

    @property
    def in_canvas(self) -> list[Person]:
        return self.canvas.people if self.canvas else []

    @property
    def work(self) -> ClassWork:
        store, name = self.shown_store, self.one_class
        if not self._work or self._work[0] != self._stamp:
            stamp = self._stamp
            # Another window may have added a class with lessons of its own.
            self.library.add_missing(store.lessons())
            students, damaged = attempts(store.hand_ins(name), self.library)
            matches = match_all(students, store)
            answers = FormAnswers(store, name)
            self._work = stamp, ClassWork(students, matches, grouped(matches), damaged, answers)
        return self._work[1]

    @property
    def _stamp(self) -> _Stamp:
        return _Stamp(self.shown_store, self.one_class, *self.shown_store.stamp())

    @property
    def marks(self) -> dict[MarkKey, Mark]:
        if not self._marks or self._marks[0] != self._stamp:
            self._marks = self._stamp, MarkBook(self.shown_store).of_class(self.one_class)
        return self._marks[1]

    @property
    def grading(self) -> Grading:
        return Grading.as_kept(self.shown_store, self.marks, self.work.attempts)

    @staticmethod
    def token(student: Student) -> str:
        """For a control to carry. An alias is the student's text, and could hold a colon."""
        return "/".join(key_of(student)).encode().hex()

    def student_for(self, token: str) -> tuple[Cohort, Student]:
        for cohort in self.cohorts:
            for student in cohort.students:
                if self.token(student) == token:
                    return cohort, student
        raise Refusal("That work is no longer here. Nothing was changed.")

    def mark_of(self, student: Student) -> Mark:
        return mark_in(self.marks, student)

    def keep_marks(self, given: Sequence[tuple[Student, Mark]]) -> None:
        """Without reading the whole class again, which would slow every key."""
        store, work, marks = self.shown_store, self.work, self.marks
        assert self._work is not None
        with store.transaction():
            for student, mark in given:
                MarkBook(store).keep(student.hand_in.class_name, key_of(student), mark)
        marks |= {key_of(student): mark for student, mark in given}
        stamp = self._work[0]._replace(own_changes=self._stamp.own_changes)
        self._work, self._marks = (stamp, work), (stamp, marks)

    def form_answers(self, student: Student) -> list[FormAnswer]:
        answers = self.work.form_answers.of(student)
        if self.names_shown:
            return answers
        hider = _hider_for(student)
        return list(filter(None, (one.without_names(hider) for one in answers)))

    def as_shown(self, student: Student, texts: Iterable[str]) -> list[str]:
        """What they wrote, which does not name them while names are hidden."""
        return list(texts if self.names_shown else map(_hider_for(student).hide, texts))

    def of_its_kind(self, matches: list[Match]) -> list[Match]:
        """Real or simulated, as the cohort on show is."""
        is_simulated = bool(self.cohort and self.cohort.simulated)
        return [one for one in matches if one.student.is_simulated == is_simulated]

    def unit_rows(self) -> list[UnitRow]:
        matches = self.of_its_kind(self.matches_with_canvas())
        classes = {match.student.hand_in.class_name for match in matches}
        return unit_rows(matches, {name: self._roster_as_matched(name) for name in classes})

    def _roster_as_matched(self, class_name: str) -> list[Person]:
        """A student who is also in the Canvas export is matched with that entry."""
        if not ((roster := self.shown_store.roster(class_name)) and self.canvas):
            return roster
        everyone = class_list(roster, self.in_canvas)
        return [everyone.people[at] for at in map(everyone.place_of, roster) if at is not None]

    def matches_with_canvas(self) -> list[Match]:
        """The figures go by the roster alone, so that they do not change with what is open."""
        work = self.work
        if self.canvas is None:
            return work.matches
        if work.with_canvas is None or work.with_canvas[0] is not self.canvas:
            people, sections = self.canvas.people, self.canvas.sections
            matches = match_all(work.attempts, self.shown_store, people, sections)
            work.with_canvas = self.canvas, matches
        return work.with_canvas[1]

    @property
    def cohorts(self) -> list[Cohort]:
        return self.work.cohorts

    @property
    def cohort(self) -> Cohort | None:
        found = self.cohorts
        exact = [one for one in found if one.key == self.cohort_key]
        near = [one for one in found if one.key.startswith(self.cohort_key)]
        akin = [one for one in found if one.lesson.id == self.cohort_key.partition("/")[0]]
        return next(iter(exact or near or akin or found), None)

    def unread(self) -> list[Unread]:
        """Those who have sent no code that opens for this lesson, before or since."""
        rejected = self.shown_store.unread(self.one_class)
        students = self.cohort.students if rejected and self.cohort else []
        present = Directory(
            [one.person for one in students],
            [(place, sender) for place, one in enumerate(students) for sender in one.senders],
        )
        here = "", self.cohort.lesson.id if self.cohort else ""
        # A lesson that has only rejected rows has no page of its own.
        with_a_page = {cohort.lesson.id for cohort in self.cohorts}
        return self.work.damaged + [
            one
            for one in rejected
            if (
                present.place_of(one.person) is None
                if one.lesson in here
                else one.lesson not in with_a_page
            )
        ]

    def look_at(self, lesson: Lesson) -> None:
        self.cohort_key = lesson.key

    def label(self, student: Student) -> str:
        return str((self.names_shown and student.person) or student.alias)


def _hider_for(student: Student) -> NameHider:
    return NameHider([student.person, *student.senders, *student.also_from])
