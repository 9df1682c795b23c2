"""The tab for checking who gets which grade, and getting the grades out."""

import re
from typing import Any, Literal

from fishlab.classroom.canvas import CanvasExport, Marks
from fishlab.classroom.cohorts import Cohort
from fishlab.classroom.gradebook import Credit, Entry, GradeFile, Grading, tidy_csv
from fishlab.classroom.intake import judge_again
from fishlab.classroom.matching.matches import Match, class_list
from fishlab.classroom.moodle import moodle_file
from fishlab.classroom.people import Person
from fishlab.classroom.sheets import read_sheet
from fishlab.pages.actions import Download, File, action, upload
from fishlab.pages.teacher.choices import Choices, token
from fishlab.pages.teacher.columns import Columns
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal

_NEW_ASSIGNMENT, _UNDECIDED = "new", ""


class GradesTab:
    def __init__(self, space: Workspace, fields: dict[str, str], columns: Columns) -> None:
        self._space, self._fields, self._columns = space, fields, columns
        self._credit: Credit = "completion"
        # The Canvas columns that the teacher chose, by lesson.
        self._assignments: dict[str, str] = {}
        self.choices = Choices(space, self._matches)

    def values(self) -> dict[str, Any]:
        space, roster = self._space, self._roster()
        grading = Grading(self._credit, self._points() or Grading.points)
        made, assignment = self._file(grading), self._assignment()
        entries = sorted(made.entries[0], key=self._order)
        everyone = class_list(roster, space.in_canvas).people if space.canvas else roster
        matched = {entry.match.listed for entry in entries}
        return {
            "grading": grading,
            "points_valid": self._points() is not None,
            "canvas": space.canvas,
            "assignment": assignment,
            "assignments": [
                *([(_UNDECIDED, "Choose one…")] if assignment == _UNDECIDED else []),
                (_NEW_ASSIGNMENT, "A new assignment"),
                *(
                    (str(n), title)
                    for n, title in (space.canvas.assignments if space.canvas else {}).items()
                ),
            ],
            "out_of": space.canvas.points_possible(int(assignment))
            if space.canvas and assignment.isdigit()
            else None,
            "roster": roster,
            "everyone": everyone,
            "absent": [person for person in everyone if person not in matched],
            "entries": entries,
            "graded": sum(entry.grade is not None for entry in entries),
            "questions": sum(entry.match.verdict == "ask" for entry in entries),
            "likely": sum(entry.match.is_likely for entry in entries),
            "advice": made.advice,
            "changing": self.choices.changing,
            "token": token,
            "sheets": self._columns.of_forms(space.one_class) + self._columns.of_roster(),
            "unread": space.unread(),
        }

    def _order(self, entry: Entry) -> tuple[bool, bool, str]:
        """Doubtful rows first. With names hidden, their order must not spell them out."""
        student = entry.match.student
        is_plain = not (entry.replaces_a_mark or student.also_from)
        return not entry.needs_a_look, is_plain, self._space.label(student).casefold()

    @property
    def _cohort(self) -> Cohort:
        if self._space.cohort is None:
            raise Refusal("There is no work here yet.")
        return self._space.cohort

    def _roster(self) -> list[Person]:
        return list(dict.fromkeys(self._space.shown_store.roster(self._space.one_class)))

    def _matches(self) -> list[Match]:
        every_lesson = self._space.matches_with_canvas()
        # Every version of a lesson shares a column, though never a statistic.
        shown = self._cohort.lesson.id, self._cohort.simulated
        return [
            m
            for m in every_lesson
            if (m.student.attempt.lesson.id, m.student.is_simulated) == shown
        ]

    def _points(self) -> float | None:
        text = self._fields["points"].strip().replace(",", ".")
        return (float(text) or None) if re.fullmatch(r"\d{1,4}(\.\d*)?", text) else None

    def _assignment(self) -> str:
        space, lesson = self._space, self._cohort.lesson
        if lesson.id in self._assignments or not space.canvas:
            return self._assignments.get(lesson.id, _NEW_ASSIGNMENT)
        is_only_lesson = {cohort.lesson.id for cohort in space.cohorts} == {lesson.id}
        found = space.canvas.columns_for(lesson.plan.title, is_only_lesson, space.library.titles())
        return _UNDECIDED if found[1:] else str(found[0]) if found else _NEW_ASSIGNMENT

    def _file(self, grading: Grading) -> GradeFile:
        title, assignment = self._cohort.lesson.plan.title, self._assignment()
        if canvas := self._space.canvas:
            target = int(assignment) if assignment.isdigit() else title
            return canvas.filled_in([Marks(self._matches(), target)], grading)
        return moodle_file([(title, self._matches())], grading, self._roster())

    @action("credit")
    def _give_credit_for(self, credit: Credit) -> None:
        self._credit = credit

    @action("close-canvas")
    def _close_canvas(self) -> None:
        self._space.canvas = None

    @action("canvas-column")
    def _choose_assignment(self, chosen: str) -> None:
        self._assignments[self._cohort.lesson.id] = chosen

    @action("download-grades")
    def _download(self, kind: Literal["canvas", "moodle", "results"]) -> Download:
        if (points := self._points()) is None:
            raise Refusal("Give the points as a number above 0, such as 10.")
        if kind == "canvas" and self._assignment() == _UNDECIDED:
            raise Refusal("More than one assignment has this lesson’s title. Choose one first.")
        cohort, grading = self._cohort, Grading(self._credit, points)
        text = tidy_csv([cohort], grading) if kind == "results" else self._file(grading).text
        return Download(
            f"{self._space.one_class or 'All classes'} {cohort.lesson.id} {kind}.csv", text
        )

    @upload("canvas")
    def _open_canvas(self, files: list[File]) -> None:
        space = self._space
        space.canvas, self._assignments = CanvasExport(read_sheet(*files[0])), {}
        judge_again(space.shown_store, space.library, space.in_canvas)

    @upload("roster")
    def _open_roster(self, files: list[File]) -> None:
        if self._space.one_class is None:
            raise Refusal("To add a roster, choose one class at the top of the page.")
        self._columns.take_roster(self._space.one_class, read_sheet(*files[0]))
