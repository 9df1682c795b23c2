"""A class's students, in groups that may be compared."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from fishlab.classroom.matching.matches import Match, match_all
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import Student, attempts
from fishlab.content.lessons import Lesson


@dataclass
class Cohort:
    """Students who took the very same quiz and game. Only within one are results pooled."""

    key: str
    lesson: Lesson
    simulated: bool
    students: list[Student]

    @property
    def matched(self) -> list[Student]:
        """Those who finished both quizzes."""
        return [one for one in self.students if one.finished and len(one.attempt.quizzes) == 2]


def cohorts(store: Store, library: Library, class_name: str | None) -> list[Cohort]:
    """Of one class or, for None, of them all."""
    students, _ = attempts(store.hand_ins(class_name), library)
    return grouped(match_all(students, store))


def grouped(matches: Iterable[Match]) -> list[Cohort]:
    """The attempts that count. Real before simulated, then the largest group first."""
    found: dict[str, Cohort] = {}
    for match in matches:
        if match.verdict == "replaced":
            continue
        student = replace(
            match.student, person=match.person, is_disputed=match.is_disputed, doubt=match.doubt
        )
        lesson, progress = student.attempt.lesson, student.attempt.progress
        key = f"{progress.key}/{progress.plan_version.revision}.{progress.quiz_version.revision}"
        key += f"/{lesson.house_rules}" * bool(progress.house_rules)
        key += "/simulated" * student.is_simulated
        found.setdefault(key, Cohort(key, lesson, student.is_simulated, [])).students.append(
            student
        )
    for cohort in found.values():
        cohort.students.sort(key=lambda student: student.alias)
    return sorted(found.values(), key=lambda c: (c.simulated, -len(c.students), c.key))
