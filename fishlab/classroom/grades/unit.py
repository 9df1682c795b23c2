"""Students by lessons: each person's attempts, gathered across the unit."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from fishlab.classroom.grades.gradebook import Grading
from fishlab.classroom.matching.matches import Match, whose
from fishlab.classroom.people import Person, words
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.content.lessons import Lesson

Order = Literal["roster", "last", "first"]
_SUFFIX = re.compile(r",? (jr|sr|ii|iii|iv)\.?$", re.IGNORECASE)


@dataclass
class UnitRow:
    class_name: str
    person: Person
    is_listed: bool = False
    # By lesson id.
    work: dict[str, Match] = field(default_factory=dict)

    @property
    def alias(self) -> str:
        """One of those that they took a lesson under, if any."""
        return min((match.student.alias for match in self.work.values()), default="")

    @property
    def is_in_doubt(self) -> bool:
        return any(match.verdict == "ask" for match in self.work.values())

    def typed(
        self, lessons: Iterable[Lesson], grading: Grading, no_grade: str = ""
    ) -> Iterator[str]:
        """Their grade for each lesson."""
        for lesson in lessons:
            match = self.work.get(lesson.id)
            grade = grading.grade(match.student) if match and match.verdict == "sure" else None
            yield no_grade if grade is None else f"{grade:g}"


def unit_rows(matches: Iterable[Match], rosters: Mapping[str, Sequence[Person]]) -> list[UnitRow]:
    """Class by class: the roster in its own order, and then by name. Doubtful work stands alone."""
    rows: dict[Hashable, UnitRow] = {
        (name, person): UnitRow(name, person, is_listed=True)
        for name, roster in rosters.items()
        for person in roster
    }
    for match in matches:
        if match.verdict != "replaced":
            student = match.student
            name = student.hand_in.class_name
            who = whose(match) if match.verdict == "sure" else student.alias
            row = rows.setdefault((name, who), UnitRow(name, match.person))
            row.work[student.attempt.lesson.id] = match
    return sorted(
        rows.values(),
        key=lambda row: (
            row.class_name,
            not row.is_listed,
            "" if row.is_listed else str(row.person).casefold(),
        ),
    )


def lessons_taken(matches: Iterable[Match]) -> list[Lesson]:
    """One for every version of each, since they share a column."""
    found = {match.student.attempt.lesson.id: match.student.attempt.lesson for match in matches}
    return sorted(found.values(), key=lambda lesson: (lesson.plan.number, lesson.id))


def to_type(rows: Sequence[UnitRow], order: Order = "roster") -> list[UnitRow]:
    """Where a class has a roster, any other row would put the typing out of step."""
    with_roster = {row.class_name for row in rows if row.is_listed}
    kept = (r for r in rows if r.is_listed or not (r.class_name in with_roster or r.is_in_doubt))

    def place(row: UnitRow) -> tuple[str, ...]:
        if order == "roster" and row.is_listed:
            return (row.class_name,)
        first, last = _first_and_last(str(row.person) or row.alias)
        return (row.class_name, first, last) if order == "first" else (row.class_name, last, first)

    return sorted(kept, key=place)


def _first_and_last(name: str) -> tuple[str, str]:
    """Without a comma to say otherwise, the last name is taken to be the last word."""
    last, comma, first = (name := _SUFFIX.sub("", name)).partition(",")
    if not comma:
        first, _, last = name.rpartition(" ")
    return words(first or last), words(last)


def list_to_type(rows: Iterable[UnitRow], lessons: Sequence[Lesson], grading: Grading) -> str:
    table = [["Class", "Student", "Email", *(lesson.plan.title for lesson in lessons)]]
    for row in rows:
        typed = row.typed(lessons, grading)
        table.append([row.class_name, str(row.person) or row.alias, row.person.email, *typed])
    return spreadsheet_csv(table)
