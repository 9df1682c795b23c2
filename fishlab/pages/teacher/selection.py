"""What the teacher is looking at, and whether names are shown. Every tab shares it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq

from fishlab.classroom.class_work import ClassWork
from fishlab.classroom.classes import Classes
from fishlab.classroom.grades.unit import Order
from fishlab.classroom.records.marks import key_of
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import Student
from fishlab.classroom.results.anonymous import NameHider
from fishlab.classroom.results.cohorts import Cohort
from fishlab.classroom.results.form_answers import FormAnswer
from fishlab.content.lessons import Lesson
from fishlab.pages.actions import action
from fishlab.pages.shared.teachers_tool import TeachersTool


@dataclass
class Selection:
    classes: Classes
    tab: str = ""
    # The last in the row of tabs, for a view that fills the window to go back to.
    last_tab: str = ""
    # Empty for every class together.
    class_name: str = ""
    # Of a group, or the start of one's, such as a lesson's id.
    cohort_key: str = ""
    alias: str = ""
    names_shown: bool = False
    list_order: Order = "roster"
    teachers_tool: TeachersTool = field(default_factory=TeachersTool)

    @property
    def one_class(self) -> str | None:
        """None while several are pooled."""
        names = self.classes.shown_store.classes()
        if self.class_name in names:
            return self.class_name
        return names[0] if len(names) == 1 else None

    @property
    def work(self) -> ClassWork:
        return self.classes.work(self.one_class)

    @property
    def cohort(self) -> Cohort | None:
        """The one whose key starts with most of the chosen key's parts, or else the largest."""

        def likeness(cohort: Cohort) -> tuple[bool, int]:
            same = map(eq, cohort.key.split("/"), self.cohort_key.split("/"))
            return cohort.key == self.cohort_key, sum(takewhile(bool, same))

        return max(self.work.cohorts, key=likeness, default=None)

    def look_at(self, lesson: Lesson) -> None:
        self.cohort_key = f"{lesson.key}/{lesson.wording}"

    @staticmethod
    def token(student: Student) -> str:
        """For a control to carry. An alias is the student's text, and could hold a colon."""
        return "/".join(key_of(student)).encode().hex()

    def label(self, student: Student) -> str:
        return str((self.names_shown and student.person) or student.alias)

    def as_shown(self, student: Student, texts: Iterable[str]) -> list[str]:
        """What they wrote, which does not name them while names are hidden."""
        return list(texts if self.names_shown else map(hider_for(student).hide, texts))

    def form_answers(self, student: Student) -> list[FormAnswer]:
        answers = self.work.form_answers.of(student)
        if self.names_shown:
            return answers
        hider = hider_for(student)
        return list(filter(None, (one.without_names(hider) for one in answers)))

    @action("class")
    def _choose_class(self, name: str) -> None:
        self.class_name = name

    @action("cohort")
    def _choose_cohort(self, key: str) -> None:
        self.cohort_key = key

    @action("count-together")
    def _count_together(self) -> None:
        self._regroup(Cohort.count_together)

    @action("show-apart")
    def _show_apart(self) -> None:
        self._regroup(Cohort.show_apart)

    def _regroup(self, change: Callable[[Cohort, Store], None]) -> None:
        """The groups' keys change, so it follows a student who read the wording on show."""
        if cohort := self.cohort:
            change(cohort, self.work.store)
            for one in self.work.cohorts:
                if any(
                    student.attempt.progress == cohort.example.progress for student in one.students
                ):
                    self.cohort_key = one.key

    @action("names")
    def _toggle_names(self) -> None:
        self.names_shown = not self.names_shown


def hider_for(student: Student) -> NameHider:
    return NameHider([student.person, *student.senders, *student.also_from])
