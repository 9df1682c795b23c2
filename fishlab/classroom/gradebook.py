"""Grades going out. A student without one is left out or left as they were, never given zero."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from fishlab.classroom.cohorts import Cohort
from fishlab.classroom.matching.matches import Match
from fishlab.classroom.students import Student
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.learning.progress import NOT_SURE

Credit = Literal["completion", "post-quiz"]


@dataclass(frozen=True)
class Grading:
    credit: Credit = "completion"
    points: float = 10

    def grade(self, student: Student) -> float | None:
        if not student.finished:
            return None
        if self.credit == "completion":
            return self.points
        percent = student.percent("post")
        return None if percent is None else round(percent * self.points / 100, 2)


@dataclass
class Entry:
    """What a gradebook file does with one attempt."""

    match: Match
    grade: float | None = None
    # Why a sure match has no grade, or what its grade replaces.
    note: str = ""
    replaces_a_mark: bool = False

    @property
    def needs_a_look(self) -> bool:
        is_lost = (
            self.grade is None and self.match.verdict == "sure" and self.match.student.finished
        )
        return self.match.verdict == "ask" or is_lost


@dataclass
class GradeFile:
    text: str
    # A list for each lesson, with an entry for every attempt.
    entries: list[list[Entry]]
    # What the teacher should know before importing it.
    advice: list[str] = field(default_factory=list)


def entries_for(matches: Sequence[Match], grading: Grading) -> list[Entry]:
    """Only a sure match is graded. A gradebook may still have no place for it."""
    return [
        Entry(
            match, grading.grade(match.student), "" if match.student.finished else "Not finished."
        )
        if match.verdict == "sure"
        else Entry(match)
        for match in matches
    ]


def tidy_csv(cohorts: Iterable[Cohort], grading: Grading) -> str:
    """A row for each student and lesson."""
    rows = [
        _tidy_row(student, cohort, grading) for cohort in cohorts for student in cohort.students
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row)) or [
        "alias",
        "pre",
        "post",
    ]
    return spreadsheet_csv([columns, *([row.get(column) for column in columns] for row in rows)])


def _tidy_row(student: Student, cohort: Cohort, grading: Grading) -> dict[str, object]:
    attempt, scores = (
        student.attempt,
        {"pre": student.percent("pre"), "post": student.percent("post")},
    )
    row: dict[str, object] = {
        "class": student.hand_in.class_name,
        "alias": student.alias,
        "name": student.person.name,
        "email": student.person.email,
        "lesson": cohort.lesson.id,
        "version": cohort.key.partition("/")[2],
        "step": attempt.step.id,
        **{side: None if score is None else round(score, 4) for side, score in scores.items()},
        "grade": None if student.is_disputed else grading.grade(student),
    }
    for side, quiz in attempt.quizzes.items():
        for number, choice in enumerate(quiz.answers.choices, 1):
            letter = "not sure" if choice == NOT_SURE else "ABCDEF"[choice]
            row[f"{side}_q{number}"] = letter if quiz.is_done else None
        row |= {f"{side}_written{n}": text for n, text in enumerate(quiz.answers.written, 1)}
    for step in attempt.steps.values():
        # The first of each kind has the plain headings, and any later one its id before them.
        lead = f"{step.id}_" if step.earlier(type(step)) else ""
        if trial := step.answers.trial:
            row[f"{lead}threat"] = trial.family
            row[f"{lead}threat_percent"] = round(trial.effect.percent, 1)
        if step in attempt.writing_steps:
            texts = zip(step.boxes, step.answers.written, strict=True)
            row |= {lead + box: text for box, text in texts}
    return row
