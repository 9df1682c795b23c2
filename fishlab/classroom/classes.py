"""A teacher's classes as one window has them open, and the one cache of what they hold."""

from functools import cached_property
from pathlib import Path

from fishlab.classroom.class_work import ClassWork
from fishlab.classroom.demo import demo_export
from fishlab.classroom.intake.importing import keep_lessons, take_in
from fishlab.classroom.intake.roster_file import RosterFile
from fishlab.classroom.live.class_session import Assignment
from fishlab.classroom.people import Person
from fishlab.classroom.reading.canvas import CanvasExport
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.records.edits_in_use import EditsInUse
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import attempts
from fishlab.content.lessons import FIRST_LESSON, Lesson
from fishlab.learning.catalogue import Catalogue

_DEMO_STUDENTS = 28


class Classes:
    # Open files. They are never stored, since they hold other grades and go stale.
    canvas: CanvasExport | None = None
    roster_file: RosterFile | None = None
    # From the dashboard's own address, which anyone can make. It grades nothing until it is kept.
    linked: Lesson | None = None
    # From the editor, in this browser. Nor do they.
    drafts: tuple[Lesson, ...] = ()
    _work: ClassWork | None = None
    _edits: EditsInUse | None = None

    def __init__(self, store: Store, catalogue: Catalogue, has_demo: bool) -> None:
        self.store, self._has_demo = store, has_demo
        self.lessons, self.problems = catalogue.readable()
        # Those that the class server can run.
        self.live_lessons = {one.id: one for one in self.lessons if not one.plan.needs_jupyterlab}
        self.library = Library(store.lessons())
        self.library.add([*catalogue.earlier(), *self.lessons])

    @property
    def sent(self) -> dict[str, Lesson]:
        """By `edit`, the lessons from links and files that are kept, the earliest first."""
        self.library.catch_up(self.store)
        return self.library.sent

    @property
    def edits(self) -> EditsInUse:
        # The simulated class may have been read since, from a store of its own.
        self.library.catch_up(self.store)
        if not self._edits or self._edits.stamp != self.store.stamp():
            self._edits = EditsInUse(self.store, self.library)
        return self._edits

    def add_folder(self, folder: Path) -> list[str]:
        """Keeps those of its lessons that work here needs. Returns what is wrong with any."""
        problems = self.library.add_folder(folder)
        self._work = self._edits = None
        opened = attempts(self.store.hand_ins(), self.library)[0]
        keep_lessons((one.attempt for one in opened), self.store, self.library)
        return problems

    def lesson_of(self, assigned: Assignment) -> Lesson | None:
        if assigned.edit:
            return self.sent.get(assigned.edit)
        return self.live_lessons.get(assigned.lesson_id)

    @property
    def shown_store(self) -> Store:
        """Until there is a real class, that of a simulated one."""
        return self._demo if self._has_demo and not self.store.classes() else self.store

    @cached_property
    def _demo(self) -> Store:
        """In memory, apart from the real store. It takes our lesson, never an edited copy."""
        export = demo_export(Catalogue().lesson(FIRST_LESSON), _DEMO_STUDENTS, seed=1)
        take_in(read_rows([("demo", export.encode())]), store := Store(), self.library)
        return store

    @property
    def in_canvas(self) -> list[Person]:
        return self.canvas.people if self.canvas else []

    def work(self, name: str | None) -> ClassWork:
        """Of one class or, for None, of them all. It is read again only after a change."""
        store, work = self.shown_store, self._work
        if not work or (work.store, work.class_name, work.stamp) != (store, name, store.stamp()):
            self._work = work = ClassWork(store, self.library, name)
        return work
