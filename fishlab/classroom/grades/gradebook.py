"""Grades going out. A file has a row only for a student whom we grade, so it erases nothing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from fishlab.classroom.matching.matches import Match
from fishlab.classroom.records.marks import Mark, MarkKey, mark_in
from fishlab.classroom.records.schemes import Scheme, Schemes
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import Student
from fishlab.classroom.rounding import to_hundredths

USUAL_POINTS = 10
SAY_WHAT_COUNTS = "First say how much your scores for the writing count."


@dataclass(frozen=True)
class Grading:
    usual: Scheme = field(default_factory=Scheme)
    # By class.
    own: Mapping[str, Scheme] = field(default_factory=dict)
    marks: Mapping[MarkKey, Mark] = field(default_factory=dict)
    marked_classes: frozenset[str] = frozenset()

    @classmethod
    def as_kept(
        cls, store: Store, marks: Mapping[MarkKey, Mark], students: Iterable[Student]
    ) -> "Grading":
        schemes = Schemes(store)
        marked = (one.hand_in.class_name for one in students if mark_in(marks, one).scores)
        return cls(schemes.usual(), schemes.own(), marks, frozenset(marked))

    def scheme(self, class_name: str) -> Scheme:
        return self.own.get(class_name, self.usual)

    def points(self, class_name: str, unless_given: float = USUAL_POINTS) -> float:
        return self.scheme(class_name).points or unless_given

    def is_undecided(self, class_name: str) -> bool:
        """Whether it has marks, and the teacher has yet to say what they count for."""
        return class_name in self.marked_classes and self.scheme(class_name).writing_percent is None

    @property
    def has_undecided(self) -> bool:
        return any(map(self.is_undecided, self.marked_classes))

    def grade(self, student: Student, out_of: float | None = None) -> float | None:
        if self.why_none(student):
            return None
        share, mark = self.writing_share(student), mark_in(self.marks, student)
        credit = student.share_right("post") if self.counts_the_quiz(student) else 1
        writing = Fraction(mark.points, mark.most) if share else 0
        points = Fraction(str(out_of or self.points(student.hand_in.class_name)))
        return to_hundredths(points * (share * writing + (1 - share) * (credit or 0)))

    def why_none(self, student: Student) -> str:
        share = self.writing_share(student)
        if self.is_undecided(student.hand_in.class_name):
            return SAY_WHAT_COUNTS
        if share < 1 and not student.finished:
            return "Not finished."
        if share < 1 and self.counts_the_quiz(student) and student.share_right("post") is None:
            return "This lesson has no second quiz."
        if share and not mark_in(self.marks, student).is_complete:
            return "Writing not graded yet."
        return self.doubt_about_mark(student)

    def doubt_about_mark(self, student: Student) -> str:
        mark = mark_in(self.marks, student)
        return mark.doubt(student) if self.writing_share(student) and mark.is_complete else ""

    def counts_the_quiz(self, student: Student) -> bool:
        return self.scheme(student.hand_in.class_name).credit == "post-quiz"

    def writing_share(self, student: Student) -> Fraction:
        percent = self.scheme(student.hand_in.class_name).writing_percent or 0
        return Fraction(percent if student.attempt.graded_steps else 0, 100)


@dataclass
class Entry:
    """What a gradebook file does with one attempt."""

    match: Match
    grade: float | None = None
    # Why a sure match has no grade, or what its grade replaces.
    note: str = ""
    replaces_a_mark: bool = False
    has_doubtful_mark: bool = False

    @property
    def is_a_question(self) -> bool:
        return self.match.verdict == "ask" or self.has_doubtful_mark

    @property
    def needs_a_look(self) -> bool:
        is_lost = self.grade is None and bool(self.note) and self.match.student.finished
        return self.is_a_question or is_lost


@dataclass
class GradeFile:
    """One lesson's. Neither Canvas nor Moodle can skip a cell, so two lessons never share one."""

    # Where the grades go, in words.
    place: str
    out_of: float
    # One for every attempt.
    entries: list[Entry]
    text: str = ""
    # What the teacher should know before importing it.
    advice: list[str] = field(default_factory=list)
    is_published_at_once: bool = False
    # Why there can be no file.
    problem: str = ""

    @property
    def graded(self) -> int:
        return sum(entry.grade is not None for entry in self.entries)


def start_file(
    place: str,
    matches: Sequence[Match],
    grading: Grading,
    unless_given: float = USUAL_POINTS,
    worth: float | None = None,
    problem: str = "",
) -> GradeFile:
    """With a grade for each sure match, out of the points that the gradebook says it is `worth`."""
    classes = {match.student.hand_in.class_name for match in matches}
    scales = {worth or grading.points(name, unless_given) for name in classes}
    out_of = max(scales, default=unless_given)
    if any(map(grading.is_undecided, classes)):
        problem = problem or SAY_WHAT_COUNTS
    if len(scales) > 1:
        problem = problem or "These classes are graded out of different points. Choose one class."
    entries = [Entry(match) if problem else _entry(match, grading, out_of) for match in matches]
    return GradeFile(place, out_of, entries, problem=problem)


def _entry(match: Match, grading: Grading, out_of: float) -> Entry:
    if match.verdict != "sure":
        return Entry(match)
    student = match.student
    return Entry(
        match,
        grading.grade(student, out_of),
        grading.why_none(student),
        has_doubtful_mark=bool(grading.doubt_about_mark(student)),
    )
