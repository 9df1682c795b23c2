"""A class's students, in groups that may be compared."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import permutations

from fishlab.classroom.matching.matches import Match
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import Student
from fishlab.content.lessons import Lesson
from fishlab.content.shipped import digest
from fishlab.learning.attempt import Attempt


@dataclass
class Cohort:
    """Students who took the very same quiz and game. Only within one are results pooled.

    They read one wording of its questions, unless the teacher has said to count several together.
    """

    key: str
    students: list[Student] = field(default_factory=list)
    # The others that differ from it in wording alone.
    apart: list["Cohort"] = field(default_factory=list, repr=False, compare=False)

    @cached_property
    def wordings(self) -> Counter[str]:
        return Counter(one.attempt.progress.wording for one in self.students)

    @cached_property
    def example(self) -> Attempt:
        """One with the wording on show: of those whose text is known, the one that most read."""
        by_wording = {one.attempt.progress.wording: one.attempt for one in self.students}
        commonest = [by_wording[wording] for wording, _ in self.wordings.most_common()]
        return max(commonest, key=lambda one: one.is_as_read)

    @property
    def lesson(self) -> Lesson:
        return self.example.lesson

    @property
    def simulated(self) -> bool:
        return self.students[0].is_simulated

    @property
    def setting(self) -> tuple[str, str, bool]:
        """What tells it from another, short of the lesson's version and wording."""
        return self.lesson.id, self.lesson.house_rules, self.simulated

    @property
    def matched(self) -> list[Student]:
        """Those who finished both quizzes."""
        return [one for one in self.students if one.finished and len(one.attempt.quizzes) == 2]

    def count_together(self, store: Store) -> None:
        """With those that are `apart`, in each of their classes. A later wording is apart again."""
        students = [one for cohort in (self, *self.apart) for one in cohort.students]
        wordings = set().union(
            *(one.attempt.progress.wordings for one in students),
            *(store.wordings_together(name, self.lesson.key) for name in _classes(students)),
        )
        store.set_wordings_together(_classes(students), self.lesson.key, wordings)

    def show_apart(self, store: Store) -> None:
        store.set_wordings_together(_classes(self.students), self.lesson.key, set())


def _classes(students: list[Student]) -> set[str]:
    return {one.hand_in.class_name for one in students}


def grouped(matches: Iterable[Match], store: Store) -> list[Cohort]:
    """The attempts that count. Real before simulated, then the largest group first."""
    found: dict[str, Cohort] = {}
    together_in = cache(store.wordings_together)
    for match in matches:
        if match.verdict == "replaced":
            continue
        student = replace(
            match.student, person=match.person, is_disputed=match.is_disputed, doubt=match.doubt
        )
        progress = student.attempt.progress
        together = together_in(student.hand_in.class_name, progress.key)
        is_together = together.issuperset(progress.wordings)
        key = f"{progress.key}/{digest(sorted(together))[:8] if is_together else progress.wording}"
        key += f"/{student.attempt.lesson.house_rules}" * bool(progress.house_rules)
        key += "/simulated" * student.is_simulated
        found.setdefault(key, Cohort(key)).students.append(student)
    for cohort in found.values():
        cohort.students.sort(key=lambda student: student.alias)
    for one, other in permutations(found.values(), 2):
        if one.setting == other.setting and not one.example.progress.unlike(other.example.progress):
            one.apart.append(other)
    return sorted(found.values(), key=lambda c: (c.simulated, -len(c.students), c.key))
