"""The tab for checking who gets which grade, and getting the grades out."""

from typing import Any, Literal

from fishlab.classroom.grades.canvas import canvas_file, columns_for
from fishlab.classroom.grades.gradebook import SAY_WHAT_COUNTS, Entry, GradeFile, Grading
from fishlab.classroom.grades.moodle import moodle_file
from fishlab.classroom.grades.results_csv import tidy_csv
from fishlab.classroom.grades.unit import UnitRow, lessons_taken, list_to_type
from fishlab.classroom.intake.importing import judge_again
from fishlab.classroom.matching.matches import Match, class_list
from fishlab.classroom.people import Person
from fishlab.classroom.reading.canvas import CanvasExport
from fishlab.classroom.reading.sheets import read_sheet
from fishlab.classroom.results.cohorts import Cohort, grouped
from fishlab.content.lessons import Lesson
from fishlab.pages.actions import Download, File, action, one_of, upload
from fishlab.pages.teacher.choices import Choices, token
from fishlab.pages.teacher.columns import Columns
from fishlab.pages.teacher.counting import Counting
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal

_NEW_ASSIGNMENT, _UNDECIDED = "new", ""


class GradesTab:
    def __init__(self, space: Workspace, columns: Columns) -> None:
        self._space, self._columns = space, columns
        # The Canvas columns that the teacher chose, by lesson.
        self._assignments: dict[str, str] = {}
        self.choices = Choices(space, self._matches)
        self.counting = Counting(space)

    def values(self) -> dict[str, Any]:
        space, roster = self._space, self._roster()
        lesson, grading = self._cohort.lesson, space.grading
        made, assignment = self._file(lesson, grading), self._assignment(lesson)
        others = [one for one in self._unit() if one.id != lesson.id and space.names_shown]
        entries = sorted(made.entries, key=self._order)
        everyone = class_list(roster, space.in_canvas).people if space.canvas else roster
        matched = {entry.match.listed for entry in entries}
        return {
            "grading": grading,
            "counting": self.counting.values(),
            "file": made,
            "other_files": [(one, self._file(one, grading)) for one in others],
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
            "worth": space.canvas.points_possible(int(assignment))
            if space.canvas and assignment.isdigit()
            else None,
            "roster": roster,
            "everyone": everyone,
            "absent": [person for person in everyone if person not in matched],
            "entries": entries,
            "questions": sum(entry.is_a_question for entry in entries),
            "likely": sum(entry.match.is_likely for entry in entries),
            "changing": self.choices.changing,
            "token": token,
            "sheets": self._columns.of_forms(space.one_class) + self._columns.of_roster(),
            "unread": space.unread(),
        }

    def _order(self, entry: Entry) -> tuple[bool, bool, bool, str]:
        """Doubtful rows first. With names hidden, their order must not spell them out."""
        student = entry.match.student
        is_plain = not (entry.replaces_a_mark or student.also_from)
        label = self._space.label(student).casefold()
        return not entry.is_a_question, not entry.needs_a_look, is_plain, label

    @property
    def _cohort(self) -> Cohort:
        if self._space.cohort is None:
            raise Refusal("There is no work here yet.")
        return self._space.cohort

    def _roster(self) -> list[Person]:
        return list(dict.fromkeys(self._space.shown_store.roster(self._space.one_class)))

    def list_values(self) -> dict[str, Any]:
        rows = self._space.unit_rows()
        listed = self._to_type(rows)
        return {
            "rows": listed,
            "lessons": self._unit(),
            "grading": self._space.grading,
            "counting": self.counting.values(),
            "left_out": len(rows) - len(listed),
        }

    def _to_type(self, rows: list[UnitRow]) -> list[UnitRow]:
        """Where a class has a roster, any other row would put the typing out of step."""
        with_roster = {row.class_name for row in rows if row.is_listed}
        return [
            r for r in rows if r.is_listed or not (r.class_name in with_roster or r.is_in_doubt)
        ]

    def _unit(self) -> list[Lesson]:
        return lessons_taken(self._space.of_its_kind(self._space.work.matches))

    def _matches(self, lesson: Lesson | None = None) -> list[Match]:
        """Every version of a lesson shares a column, though never a statistic."""
        wanted = (lesson or self._cohort.lesson).id
        every_lesson = self._space.of_its_kind(self._space.matches_with_canvas())
        return [match for match in every_lesson if match.student.attempt.lesson.id == wanted]

    def _assignment(self, lesson: Lesson) -> str:
        space = self._space
        if lesson.id in self._assignments or not space.canvas:
            return self._assignments.get(lesson.id, _NEW_ASSIGNMENT)
        is_only_lesson = {cohort.lesson.id for cohort in space.cohorts} == {lesson.id}
        found = columns_for(space.canvas, lesson, is_only_lesson, space.library.titles())
        return _UNDECIDED if found[1:] else str(found[0]) if found else _NEW_ASSIGNMENT

    def _file(self, lesson: Lesson, grading: Grading) -> GradeFile:
        title, matches = lesson.plan.title, self._matches(lesson)
        if not (canvas := self._space.canvas):
            return moodle_file(title, matches, grading, self._roster())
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
        self._space.canvas = None

    @action("canvas-column")
    def _choose_assignment(self, chosen: str) -> None:
        columns = self._space.canvas.assignments if self._space.canvas else {}
        offered = [_UNDECIDED, _NEW_ASSIGNMENT, *map(str, columns)]
        self._assignments[self._cohort.lesson.id] = one_of(offered, chosen)

    @action("confirm-mark")
    def _confirm_mark(self, token: str) -> None:
        space = self._space
        _, student = space.student_for(token)
        space.keep_marks([(student, space.mark_of(student).confirmed(student))])

    @action("download-grades")
    def _download(
        self, kind: Literal["canvas", "moodle", "results", "list"], lesson_id: str = ""
    ) -> Download:
        """Of the lesson on show, unless another is named."""
        if self.counting.is_mistyped:
            raise Refusal("Give the points as a number above 0, such as 10.")
        space, cohort, grading = self._space, self._cohort, self._space.grading
        unit = {lesson.id: lesson for lesson in self._unit()}
        scope = one_of(unit, lesson_id or cohort.lesson.id)
        if kind == "results":
            as_graded = [one for one in grouped(self._matches()) if one.key == cohort.key]
            text = tidy_csv(as_graded, grading, space.work.form_answers)
        elif kind == "list":
            if any(map(grading.is_undecided, grading.marked_classes)):
                raise Refusal(SAY_WHAT_COUNTS)
            text = list_to_type(self._to_type(space.unit_rows()), [*unit.values()], grading)
            scope = "unit" if len(unit) > 1 else scope
        elif (made := self._file(unit[scope], grading)).problem:
            raise Refusal(made.problem)
        else:
            text = made.text
        return Download(f"{space.one_class or 'All classes'} {scope} {kind}.csv", text)

    @upload("canvas")
    def _open_canvas(self, files: list[File]) -> None:
        space = self._space
        space.canvas, self._assignments = CanvasExport(read_sheet(*files[0])), {}
        judge_again(space.shown_store, space.library, space.in_canvas)
