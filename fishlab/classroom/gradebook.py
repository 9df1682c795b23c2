"""Grades going out. A student without one is left out or left as they were, never given zero."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from fishlab.classroom.cohorts import Cohort
from fishlab.classroom.matching.matches import Match
from fishlab.classroom.students import Student
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.learning.progress import EXPLANATION_PARTS, NOT_SURE

Credit = Literal["completion", "post-quiz"]


@dataclass(frozen=True)
class Grading:
    credit: Credit = "completion"
    points: float = 10

    def grade(self, student: Student) -> float | None:
        if (percent := student.percent("post-quiz")) is None:
            return None
        return self.points if self.credit == "completion" else round(percent * self.points / 100, 2)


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
    attempt, progress = student.attempt, student.attempt.progress
    scores = {side: student.percent(f"{side}-quiz") for side in ("pre", "post")}
    row: dict[str, object] = {
        "class": student.hand_in.class_name,
        "alias": student.alias,
        "name": student.person.name,
        "email": student.person.email,
        "lesson": cohort.lesson.id,
        "version": cohort.key.partition("/")[2],
        "step": attempt.step,
        **{side: None if score is None else round(score, 4) for side, score in scores.items()},
        "grade": None if student.is_disputed else grading.grade(student),
    }
    for side, score in scores.items():
        answers = attempt.quiz_answers(f"{side}-quiz")
        for number, choice in enumerate(answers.choices, 1):
            letter = "not sure" if choice == NOT_SURE else "ABCDEF"[choice]
            row[f"{side}_q{number}"] = None if score is None else letter
        row |= {f"{side}_written{n}": text for n, text in enumerate(answers.written, 1)}
    if trial := progress.trial:
        row |= {"threat": trial.family, "threat_percent": round(trial.effect.percent, 1)}
    return row | dict(zip(EXPLANATION_PARTS, progress.explanation, strict=True))
