"""A class's work, from stored codes to matches, groups and marks. Each is worked out once."""

from collections.abc import Sequence
from functools import cached_property

from fishlab.classroom.grades.gradebook import Grading
from fishlab.classroom.grades.unit import UnitRow, unit_rows
from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.matching.matches import Match, class_list, match_all
from fishlab.classroom.people import Person
from fishlab.classroom.reading.canvas import CanvasExport
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import Mark, MarkBook, MarkKey, key_of
from fishlab.classroom.records.store import Store, Unread
from fishlab.classroom.records.students import Student, attempts
from fishlab.classroom.records.ungraded import ungraded
from fishlab.classroom.results.cohorts import Cohort, grouped
from fishlab.classroom.results.form_answers import FormAnswers


class ClassWork:
    """Of one class or, for None, of them all. It is good while the store keeps its `stamp`."""

    def __init__(self, store: Store, library: Library, class_name: str | None) -> None:
        self.store, self.class_name, self.stamp = store, class_name, store.stamp()
        library.catch_up(store)
        self.attempts, self._damaged = attempts(hand_ins := store.hand_ins(class_name), library)
        self.ungraded = ungraded(hand_ins, library)
        self.matches = match_all(self.attempts, store)
        self.cohorts = grouped(self.matches, store)
        self.form_answers = FormAnswers(store, class_name)
        self._with_canvas: dict[CanvasExport | None, list[Match]] = {None: self.matches}
        self._writers: dict[str, dict[str, Student]] = {}

    def writers(self, cohort: Cohort) -> dict[str, Student]:
        """Those with writing to mark, by alias. That order says nothing of who they are."""
        if cohort.key not in self._writers:
            self._writers[cohort.key] = {
                one.alias: one
                for one in cohort.students
                if one.has_written or (one.finished and one.attempt.graded_steps)
            }
        return self._writers[cohort.key]

    @cached_property
    def marks(self) -> dict[MarkKey, Mark]:
        return MarkBook(self.store).of_class(self.class_name)

    def keep_marks(self, given: Sequence[tuple[Student, Mark]]) -> None:
        """Without reading the whole class again, which would slow every key."""
        with self.store.transaction():
            for student, mark in given:
                MarkBook(self.store).keep(student.hand_in.class_name, key_of(student), mark)
        self.marks.update((key_of(student), mark) for student, mark in given)
        # Only our own changes are accounted for. Another process's still make this stale.
        self.stamp = self.stamp[0], self.store.stamp()[1]

    @property
    def grading(self) -> Grading:
        return Grading.as_kept(self.store, self.marks, self.attempts)

    def to_grade(self, simulated: bool, canvas: CanvasExport | None) -> list[Match]:
        """Only grades go by the Canvas export, so the figures do not change with what is open."""
        if canvas and canvas not in self._with_canvas:
            matches = match_all(self.attempts, self.store, canvas)
            self._with_canvas = {None: self.matches, canvas: matches}
        return [one for one in self._with_canvas[canvas] if one.student.is_simulated == simulated]

    def unit_rows(self, simulated: bool, canvas: CanvasExport | None) -> list[UnitRow]:
        matches = self.to_grade(simulated, canvas)
        classes = {match.student.hand_in.class_name for match in matches}
        return unit_rows(matches, {name: self._roster(name, canvas) for name in classes})

    def _roster(self, class_name: str, canvas: CanvasExport | None) -> list[Person]:
        """A student who is also in the Canvas export is matched with that entry."""
        if not ((roster := self.store.roster(class_name)) and canvas):
            return roster
        everyone = class_list(roster, canvas.people)
        return [everyone.people[at] for at in map(everyone.place_of, roster) if at is not None]

    def unread(self, cohort: Cohort | None) -> list[Unread]:
        """Those who have sent no code that opens for its lesson, before or since."""
        rejected = self.store.unread(self.class_name)
        groups = [cohort, *cohort.apart] if rejected and cohort else []
        students = [one for group in groups for one in group.students]
        present = Directory(
            [one.person for one in students],
            [(place, sender) for place, one in enumerate(students) for sender in one.senders],
        )
        here = "", cohort.lesson.id if cohort else ""
        # A lesson that has only rejected rows has no page of its own.
        with_a_page = {one.lesson.id for one in self.cohorts}
        return self._damaged + [
            one
            for one in rejected
            if (
                present.place_of(one.person) is None
                if one.lesson in here
                else one.lesson not in with_a_page
            )
        ]
