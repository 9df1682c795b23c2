"""Gradebook files of the sure matches, and a list of the rest: what `fishlab grades` does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from fishlab.classroom.batch.report import Batch
from fishlab.classroom.grades.canvas import Target, canvas_file, columns_for
from fishlab.classroom.grades.gradebook import Entry, GradeFile, Grading
from fishlab.classroom.grades.moodle import moodle_file
from fishlab.classroom.grades.unit import lessons_taken
from fishlab.classroom.intake.rosters import Roster, read_roster
from fishlab.classroom.matching.matches import Match
from fishlab.classroom.people import Person, tidy
from fishlab.classroom.reading.canvas import CanvasExport
from fishlab.classroom.reading.roles import ROLES
from fishlab.classroom.reading.sheets import not_unicode, read_sheet
from fishlab.classroom.records.kept_forms import KeptForms
from fishlab.classroom.records.schemes import Scheme
from fishlab.content.lessons import Lesson
from fishlab.refusal import Refusal
from fishlab.words import listed
from fishlab.words.english import counted

File = tuple[str, bytes]


class BatchGrades:
    """For Canvas if its export is given, or else for Moodle."""

    def __init__(
        self,
        files: Iterable[File],
        canvas: File | None,
        roster: File | None,
        assignment: str,
        scheme: Scheme,
        content: Path | None,
    ) -> None:
        export = CanvasExport(read_sheet(*canvas)) if canvas else None
        sheet = read_sheet(*roster) if roster else None
        self._roster = read_roster(sheet, {}) if sheet else Roster([])
        lists = filter(None, [export.sheet if export else None, sheet])
        self._notes = [not_unicode(one.origin) for one in lists if one.is_guessed_at]
        people = self._roster.people
        if roster and not people:
            raise Refusal(f"{roster[0]} has no names or emails in it.")
        self.batch = Batch(files, content, people, export)
        self._listed, self._scheme = export.people if export else people, scheme
        lessons, grading = self._by_lesson(), Grading(scheme)
        if (assignment := tidy(assignment)) and len(lessons) > 1:
            titles = listed(f"“{lesson.plan.title}”" for lesson, _ in lessons)
            raise Refusal(f"--assignment takes one lesson, but these files hold {titles}.")
        self.files: list[tuple[Lesson, GradeFile]] = []
        for lesson, matches in lessons:
            if export:
                target = self._target(export, lesson, assignment, len(lessons))
                made = canvas_file(export, target, matches, grading)
            else:
                made = moodle_file(assignment or lesson.plan.title, matches, grading, people)
            self._check(made)
            self.files.append((lesson, made))

    def _check(self, made: GradeFile) -> None:
        if made.problem:
            raise Refusal(made.problem)
        if self._scheme.points not in (None, made.out_of):
            raise Refusal(f"{made.place} is worth {made.out_of:g} points. Leave --points out.")
        if any(other.place == made.place for _, other in self.files):
            raise Refusal("Two lessons would go to one assignment. Grade them one at a time.")

    def _by_lesson(self) -> list[tuple[Lesson, list[Match]]]:
        """Every version of a lesson goes to one column. Simulated work never joins real work."""
        real = [match for match in self.batch.matches if not match.student.is_simulated]
        self._simulated_left_out = len(self.batch.matches) - len(real) if real else 0
        found: dict[str, list[Match]] = defaultdict(list)
        for match in (matches := real or self.batch.matches):
            found[match.student.attempt.lesson.id].append(match)
        if not found:
            raise Refusal("\n".join(["There is nothing to grade.", *self.batch.receipt_lines()]))
        return [(lesson, found[lesson.id]) for lesson in lessons_taken(matches)]

    def _target(
        self, export: CanvasExport, lesson: Lesson, assignment: str, lessons: int
    ) -> Target:
        columns = (
            export.titled(assignment)
            if assignment
            else columns_for(export, lesson, lessons == 1, self.batch.library.titles())
        )
        if len(columns) > 1:
            choices = listed((f"“{export.assignments[one]}”" for one in columns), as_choices=True)
            raise Refusal(f"“{lesson.plan.title}” could go to {choices}. Choose with --assignment.")
        return columns[0] if columns else assignment or lesson.plan.title

    def as_text(self) -> str:
        lines = [*self.batch.receipt_lines(), *self._notes, *self._columns()]
        if self._simulated_left_out:
            lines.append(f"Left out: {counted(self._simulated_left_out, 'simulated student')}.")
        lines.append(f"Grades count {self._scheme}.")
        for lesson, made in self.files:
            grades = f"{counted(made.graded, 'grade')} for {made.place}, out of {made.out_of:g}"
            lines += ["", f"{lesson.plan.title}: {grades}.", *self._exceptions(made.entries)]
        advice = dict.fromkeys(line for _, made in self.files for line in made.advice)
        return "\n".join([*lines, "", *advice])

    def _columns(self) -> Iterator[str]:
        forms = KeptForms(self.batch.store).of_class(None)
        sheets = [("Form", form.titles, form.roles) for form in forms]
        for kind, titles, roles in [*sheets, ("Roster", self._roster.titles, self._roster.roles)]:
            named = [(f"“{one[:40]}”", role) for one, role in zip(titles, roles, strict=True)]
            used = [f"{one} as {ROLES[role].lower()}" for one, role in named if role != "ignored"]
            unused = [one for one, role in named if role == "ignored"]
            unused[10:] = ["…"] if unused[10:] else []
            rest = f" Not used: {', '.join(unused)}." if unused else ""
            if named:
                yield f"{kind} columns: {'; '.join(used) or 'none'}.{rest}"

    def _exceptions(self, entries: list[Entry]) -> Iterator[str]:
        for entry in sorted(entries, key=lambda one: one.grade is not None):
            match = entry.match
            who = _in_full(match.student.person) or match.student.alias
            if match.verdict == "replaced":
                yield f"  Not counted: {who}. {match.why}"
            elif entry.grade is None:
                maybe = (
                    listed(map(_in_full, match.candidates), as_choices=True)
                    if match.candidates
                    else ""
                )
                could_be = f" Perhaps {maybe}." if maybe and self._listed else ""
                yield f"  Not graded: {who}. {entry.note or match.why}{could_be}"
            elif entry.note:
                yield f"  Graded: {who}. {entry.note}"
        matched = {entry.match.listed for entry in entries}
        if absent := [person for person in self._listed if person not in matched]:
            yield f"  No work matched: {'; '.join(map(str, absent))}"


def _in_full(person: Person) -> str:
    return f"{person} ({person.details})" if person.details else str(person)
