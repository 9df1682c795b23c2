"""The tab for checking who gets which grade, and getting the grades out."""

from typing import Any, Literal

from fishlab.classroom.grades.canvas import canvas_file, columns_for
from fishlab.classroom.grades.gradebook import (
    SAY_WHAT_COUNTS,
    Entry,
    GradeFile,
    Grading,
    start_file,
)
from fishlab.classroom.grades.moodle import moodle_file
from fishlab.classroom.grades.results_csv import tidy_csv
from fishlab.classroom.grades.unit import lessons_taken, list_to_type, to_type
from fishlab.classroom.intake.importing import judge_again
from fishlab.classroom.matching.matches import Match, class_list
from fishlab.classroom.people import Person
from fishlab.classroom.reading.canvas import CanvasExport
from fishlab.classroom.reading.sheets import read_sheet
from fishlab.classroom.results.cohorts import grouped
from fishlab.content.lessons import Lesson
from fishlab.pages.actions import Download, File, action, one_of, upload
from fishlab.pages.shared.teachers_tool import CANVAS, MOODLE
from fishlab.pages.teacher.parts import columns
from fishlab.pages.teacher.parts.choices import Choices, token
from fishlab.pages.teacher.parts.counting import Counting
from fishlab.pages.teacher.tabs.tab import Tab
from fishlab.refusal import Refusal

_NEW_ASSIGNMENT, _UNDECIDED = "new", ""


class GradesTab(Tab):
    id, title = "grades", "Students and grades"
    reminds_to_back_up, shows_results = True, False
    banner = "teacher/tool_question.html.j2"

    def set_up(self) -> None:
        # The Canvas columns that the teacher chose, by lesson.
        self._assignments: dict[str, str] = {}
        # The classes whose rosters the teacher, who uses something else, says are Moodle's.
        self._in_moodle: set[str | None] = set()
        self.choices = Choices(self.selection, self._matches)
        self.counting = Counting(self.selection)
        self.parts = self.choices, self.counting, self.selection.teachers_tool

    @property
    def gradebook(self) -> str:
        """The teacher's own tool, unless this class's list is from another."""
        if self.classes.canvas:
            return CANVAS
        selection = self.selection
        return MOODLE if selection.one_class in self._in_moodle else selection.teachers_tool.id

    def values(self) -> dict[str, Any]:
        selection, canvas, lesson = self.selection, self.classes.canvas, self.cohort.lesson
        work, roster = selection.work, self._roster()
        made, assignment = self._file(lesson, grading := work.grading), self._assignment(lesson)
        has_file = bool(canvas) or self.gradebook == MOODLE
        others = [one for one in self._unit() if one.id != lesson.id and selection.names_shown]
        everyone = class_list(roster, canvas.people).people if canvas else roster
        matched = {entry.match.listed for entry in made.entries}
        worth = canvas.points_possible(int(assignment)) if canvas and assignment.isdigit() else None
        return {
            "grading": grading,
            "file": made,
            "has_file": has_file,
            "other_files": [(one, self._file(one, grading)) for one in others if has_file],
            "assignment": assignment,
            "assignments": [
                *([(_UNDECIDED, "Choose one…")] if assignment == _UNDECIDED else []),
                (_NEW_ASSIGNMENT, "A new assignment"),
                *self._canvas_columns().items(),
            ],
            "worth": worth,
            "roster": roster,
            "is_canvas_roster": any(one.account for one in roster),
            "suits_moodle": any(one.email or one.login or one.number for one in roster),
            "everyone": everyone,
            "absent": [person for person in everyone if person not in matched],
            "entries": sorted(made.entries, key=self._order),
            "token": token,
            "sheets": columns.of_forms(work.store, work.class_name) + columns.of_roster(selection),
        }

    def _order(self, entry: Entry) -> tuple[bool, bool, bool, str]:
        """Doubtful rows first. With names hidden, their order must not spell them out."""
        student = entry.match.student
        is_plain = not (entry.replaces_a_mark or student.also_from)
        label = self.selection.label(student).casefold()
        return not entry.is_a_question, not entry.needs_a_look, is_plain, label

    def _roster(self) -> list[Person]:
        return list(dict.fromkeys(self.classes.shown_store.roster(self.selection.one_class)))

    def _unit(self) -> list[Lesson]:
        return lessons_taken(self.selection.work.to_grade(self.cohort.simulated, None))

    def _matches(self, lesson: Lesson | None = None) -> list[Match]:
        """Every version of a lesson shares a column, though never a statistic."""
        wanted = (lesson or self.cohort.lesson).id
        every_lesson = self.selection.work.to_grade(self.cohort.simulated, self.classes.canvas)
        return [match for match in every_lesson if match.student.attempt.lesson.id == wanted]

    def _canvas_columns(self) -> dict[str, str]:
        canvas = self.classes.canvas
        return {str(n): title for n, title in canvas.assignments.items()} if canvas else {}

    def _assignment(self, lesson: Lesson) -> str:
        if lesson.id in self._assignments or not (canvas := self.classes.canvas):
            return self._assignments.get(lesson.id, _NEW_ASSIGNMENT)
        is_only_lesson = {cohort.lesson.id for cohort in self.selection.work.cohorts} == {lesson.id}
        found = columns_for(canvas, lesson, is_only_lesson, self.classes.library.titles())
        return _UNDECIDED if found[1:] else str(found[0]) if found else _NEW_ASSIGNMENT

    def _file(self, lesson: Lesson, grading: Grading, gradebook: str = "") -> GradeFile:
        """Where there is nothing to import, it has the grades and no text."""
        title, matches = lesson.plan.title, self._matches(lesson)
        if (gradebook or self.gradebook) == MOODLE:
            return moodle_file(title, matches, grading, self._roster())
        if not (canvas := self.classes.canvas):
            return start_file("your gradebook", matches, grading)
        chosen = self._assignment(lesson)
        made = canvas_file(canvas, int(chosen) if chosen.isdigit() else title, matches, grading)
        if chosen == _UNDECIDED:
            made.problem = f"More than one assignment has the title “{title}”. Choose one first."
        for other in self._unit() if chosen.isdigit() else []:
            if other.id != lesson.id and self._assignment(other) == chosen:
                made.problem = (
                    f"“{other.plan.title}” and “{title}” go to one assignment. Change one."
                )
        return made

    @action("close-canvas")
    def _close_canvas(self) -> None:
        self.classes.canvas = None

    @action("roster-is-moodles")
    def _use_moodle(self, is_moodles: bool) -> None:
        (self._in_moodle.add if is_moodles else self._in_moodle.discard)(self.selection.one_class)

    @action("canvas-column")
    def _choose_assignment(self, chosen: str) -> None:
        offered = [_UNDECIDED, _NEW_ASSIGNMENT, *self._canvas_columns()]
        self._assignments[self.cohort.lesson.id] = one_of(offered, chosen)

    @action("download-grades")
    def _download(
        self, kind: Literal["canvas", "moodle", "results", "list"], lesson_id: str = ""
    ) -> Download:
        """Of the lesson on show, unless another is named."""
        if self.counting.is_mistyped:
            raise Refusal("Give the points as a number above 0, such as 10.")
        work, cohort = self.selection.work, self.cohort
        grading = work.grading
        unit = {lesson.id: lesson for lesson in self._unit()}
        scope = one_of(unit, lesson_id or cohort.lesson.id)
        if kind == "results":
            keys = {one.key for one in (cohort, *cohort.apart)}
            as_graded = [one for one in grouped(self._matches(), work.store) if one.key in keys]
            text = tidy_csv(as_graded, grading, work.form_answers)
        elif kind == "list":
            if grading.has_undecided:
                raise Refusal(SAY_WHAT_COUNTS)
            rows = work.unit_rows(cohort.simulated, self.classes.canvas)
            text = list_to_type(to_type(rows, self.selection.list_order), [*unit.values()], grading)
            scope = "unit" if len(unit) > 1 else scope
        elif kind == CANVAS and not self.classes.canvas:
            raise Refusal("First open an export of your Canvas gradebook.")
        elif (made := self._file(unit[scope], grading, kind)).problem:
            raise Refusal(made.problem)
        else:
            text = made.text
        return Download(f"{work.class_name or 'All classes'} {scope} {kind}.csv", text)

    @upload("canvas")
    def _open_canvas(self, files: list[File]) -> None:
        classes = self.classes
        classes.canvas, self._assignments = CanvasExport(read_sheet(*files[0])), {}
        judge_again(classes.shown_store, classes.library, classes.in_canvas)
