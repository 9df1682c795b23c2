"""The tab for getting work and rosters in. Nothing is stored before its class has been shown."""

from typing import Any

from fishlab.classroom.backups.backup import MAX_BACKUP_BYTES
from fishlab.classroom.intake.filing import own_name
from fishlab.classroom.intake.importing import Receipt, judge_again, take_in
from fishlab.classroom.intake.last_import import LastImport
from fishlab.classroom.intake.roster_file import RosterFile
from fishlab.classroom.matching.matches import WHICH_CODE_COUNTS
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.reading.lesson_files import is_a_lesson_file
from fishlab.classroom.reading.roles import Role
from fishlab.classroom.reading.sheets import ROWS, UPLOADED, read_sheet
from fishlab.classroom.records.kept_forms import KeptForms
from fishlab.classroom.records.students import SIMULATED
from fishlab.content.lessons import Lesson
from fishlab.pages.actions import File, Index, action, one_of, upload
from fishlab.pages.teacher.parts import columns
from fishlab.pages.teacher.parts.class_list import ClassList
from fishlab.pages.teacher.parts.edited_lessons import EditedLessons, lessons_in
from fishlab.pages.teacher.parts.waiting import WaitingWork
from fishlab.pages.teacher.tabs.tab import Tab
from fishlab.refusal import Refusal
from fishlab.words.english import counted


class AddingTab(Tab):
    id, title = "adding", "Add work"
    needs_work, reminds_to_back_up = False, True
    banner = "teacher/not-added.html.j2"
    boxes = "into", "content", "new-name"

    waiting: WaitingWork | None = None
    receipt: Receipt | None = None
    # What was last done, where that has no receipt.
    done = ""

    def set_up(self) -> None:
        self.last_import = LastImport(self.classes.store)
        self.class_list = ClassList(self.selection, self.typed, self.show)
        self.lessons = EditedLessons(self.selection, self.typed, self._after_lessons_change)
        self.parts = self.class_list, self.lessons

    def meet_lesson(self, lesson: Lesson, is_new: bool) -> None:
        if is_new and not self.host.join_address:
            self.open()

    def _after_lessons_change(self) -> None:
        if self.receipt and self.receipt.waiting:
            self.receipt = None

    @property
    def waiting_roster(self) -> RosterFile | None:
        file = self.classes.roster_file
        return file if file and not file.class_name else None

    @property
    def roster_class(self) -> str:
        return self.classes.store.class_like(own_name(self.typed["into"]))

    def values(self) -> dict[str, Any]:
        rows = [row for shown in (self.receipt, self.waiting) if shown for row in shown.rows]
        titles, files = {row.titles for row in rows}, sorted({row.file for row in rows})
        return {
            "waiting": self.waiting and self.waiting.values(self.typed["into"]),
            "roster_sheets": columns.of_roster(self.selection),
            "sheets": [
                one for one in columns.of_forms(self.classes.shown_store) if one.titles in titles
            ],
            "file_numbers": {file: number for number, file in enumerate(files, 1)},
            "not_unicode": sorted({row.file for row in rows if row.is_guessed_at}),
            "rule": WHICH_CODE_COUNTS,
            "limits": f"{UPLOADED.wording} and {ROWS.wording}",
            "backup_limit": MAX_BACKUP_BYTES,
            "simulated": SIMULATED,
        }

    def show(self, receipt: Receipt | None) -> None:
        self.receipt, self.done = receipt, ""
        if receipt is None:
            return
        if classes := [name for name in receipt.classes if name != SIMULATED] or receipt.classes:
            self.selection.class_name = classes[0] if len(classes) == 1 else ""
        if receipt.lessons:
            self.selection.look_at(receipt.lessons[0])

    @action("paste-codes")
    def _paste(self, text: str) -> None:
        if not text.strip():
            raise Refusal("Paste some codes into the box first.")
        self._open_work([File("Pasted text", text.encode(errors="ignore"))])

    @upload("work")
    def _open_work(self, files: list[File]) -> None:
        work = [file for file in files if not is_a_lesson_file(*file)]
        lessons = lessons_in(file for file in files if file not in work)
        if not work:
            self.lessons.add(lessons)
            return
        self.waiting = WaitingWork(read_rows(work), self.classes, lessons)
        self.classes.roster_file = None
        self.typed["into"] = self.typed["into"].strip() or self.waiting.likely_class()
        self.show(None)

    @upload("roster")
    def _open_roster(self, files: list[File]) -> None:
        """Beside a class's grades, it is that class's. Anywhere else, its class is shown first."""
        classes, name = self.classes, self.selection.one_class or ""
        name = name if name in classes.store.classes() else ""
        classes.roster_file = file = RosterFile(read_sheet(*files[0]), classes.store)
        if name and self.selection.tab == "grades":
            file.class_name = name
            file.keep(name, classes.library, classes.in_canvas)
            return
        if name and not self.typed["into"].strip():
            self.typed["into"] = name if name != SIMULATED else ""
        self.waiting = None
        self.show(None)
        self.open()

    @action("column-role")
    def _choose_role(self, sheet_id: str, column: int, role: Role) -> None:
        classes = self.classes
        sheets = columns.of_roster(self.selection) + columns.of_forms(classes.shown_store)
        if not (shown := next((one for one in sheets if one.id == sheet_id), None)):
            raise Refusal("That file is no longer open. Nothing was changed.")
        store = classes.store if shown.is_roster else classes.shown_store
        KeptForms(store).choose(shown.titles, one_of(range(len(shown.titles)), column), role)
        if shown.is_roster and (file := classes.roster_file):
            file.read()
            if file.class_name:
                file.keep(file.class_name, classes.library, classes.in_canvas)
        else:
            judge_again(store, classes.library, classes.in_canvas)

    @action("place-row")
    def _place_row(self, number: Index, chosen: Index) -> None:
        if self.waiting:
            self.waiting.answer(self.typed["into"], number, chosen)

    @action("confirm-import")
    def _confirm(self) -> None:
        if self.waiting:
            self._take(self.waiting, self.typed["into"])
        elif file := self.waiting_roster:
            file.keep(name := self.roster_class, self.classes.library, self.classes.in_canvas)
            self.selection.class_name = name
            self.done = f"The roster for {name} has {counted(len(file.roster.people), 'student')}."
        self.waiting, self.typed["into"] = None, ""

    @action("confirm-and-grade")
    def _confirm_and_grade(self) -> None:
        """A receipt with anything to report is shown first."""
        self._confirm()
        receipt, cohort = self.receipt, self.selection.cohort
        if receipt and not (receipt.rejected or receipt.waiting) and cohort:
            has_writing = self.selection.work.writers(cohort)
            self.selection.tab = self.selection.last_tab = "marking" if has_writing else "summary"

    @action("leave-lesson-out")
    def _leave_lesson_out(self, edit: str) -> None:
        if self.waiting:
            self.waiting.from_files = [one for one in self.waiting.from_files if one.edit != edit]
        if self.classes.linked and self.classes.linked.edit == edit:
            self.classes.linked = None
        self.classes.drafts = tuple(one for one in self.classes.drafts if one.edit != edit)

    @action("cancel-import")
    def _cancel(self) -> None:
        self.waiting, self.typed["into"] = None, ""
        self.classes.roster_file = None

    @action("undo-import")
    def _undo(self, token: str) -> None:
        has_marks = self.last_import.undo(token, self.classes.library)
        self.classes.roster_file = None
        self.show(None)
        self.done = "The import is undone."
        if has_marks:
            self.done += " Your scores are kept, and come back when you add that work again."

    def _take(self, waiting: WaitingWork, class_name: str) -> None:
        classes, rows = self.classes, waiting.with_answers(class_name)
        for lesson in waiting.lessons():
            classes.store.keep_lesson(lesson)
        # Replaying the games takes the longest, so it is done before students' saves are held up.
        waiting.open_codes()
        with self.last_import.recording():
            receipt = take_in(rows, classes.store, classes.library, class_name, classes.in_canvas)
        self.show(receipt)
