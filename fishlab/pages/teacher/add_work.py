"""The tab for getting work and rosters in. Nothing is stored before its class has been shown."""

from pathlib import Path
from typing import Any

from fishlab.classroom.intake.filing import own_name
from fishlab.classroom.intake.importing import Receipt, take_in
from fishlab.classroom.intake.last_import import LastImport
from fishlab.classroom.matching.matches import WHICH_CODE_COUNTS
from fishlab.classroom.reading.forms import FormRow, read_rows
from fishlab.classroom.reading.sheets import MAX_ROWS, MAX_UPLOAD_BYTES
from fishlab.classroom.records.students import SIMULATED
from fishlab.game.wording import counted
from fishlab.pages.actions import File, Index, action, upload
from fishlab.pages.teacher.columns import Columns
from fishlab.pages.teacher.waiting import WaitingWork
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal


class AddWorkTab:
    def __init__(self, space: Workspace, fields: dict[str, str], columns: Columns) -> None:
        self._space, self._fields, self._columns = space, fields, columns
        self._last_import = LastImport(space.store)
        self._waiting: WaitingWork | None = None
        self._problems: list[str] = []
        self._receipt: Receipt | None = None
        # The class that was typed for the receipt's rows, and their import's token.
        self._filed_as = "", ""
        # What was last done, where that has no receipt.
        self._news = ""

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting or self._columns.waiting_roster)

    def values(self) -> dict[str, Any]:
        store, typed = self._space.store, self._fields["into"]
        rows = self._receipt.rows if self._receipt else []
        rows += self._waiting.rows if self._waiting else []
        titles = {row.titles for row in rows}
        return {
            "waiting": self._waiting and self._waiting.values(typed),
            "roster": self._columns.waiting_roster,
            "roster_class": store.class_like(own_name(typed)),
            "roster_sheets": self._columns.of_roster(),
            "receipt": self._receipt,
            "news": self._news,
            "last_import": self._last_import,
            "file_numbers": {
                file: n for n, file in enumerate(sorted({row.file for row in rows}), 1)
            },
            "sheets": [one for one in self._columns.of_forms(None) if one.titles in titles],
            "not_unicode": sorted({row.file for row in rows if row.is_guessed_at}),
            "problems": self._problems,
            "rule": WHICH_CODE_COUNTS,
            "limits": f"{MAX_UPLOAD_BYTES // 10**6} MB and {MAX_ROWS:,} rows",
        }

    def show(self, receipt: Receipt | None) -> None:
        self._receipt, self._problems, self._news = receipt, [], ""
        if receipt is None:
            return
        if classes := [name for name in receipt.classes if name != SIMULATED] or receipt.classes:
            self._space.class_name = classes[0] if len(classes) == 1 else ""
        if receipt.lessons:
            self._space.look_at(receipt.lessons[0])

    @action("paste-codes")
    def _paste(self, text: str) -> None:
        if not text.strip():
            raise Refusal("Paste some codes into the box first.")
        self._open_work([File("Pasted text", text.encode(errors="ignore"))])

    @upload("work")
    def _open_work(self, files: list[File]) -> None:
        self._waiting = WaitingWork(read_rows(files), self._space)
        self._columns.close_roster()
        self._fields["into"] = self._fields["into"].strip() or self._waiting.likely_class()
        self.show(None)

    def open_roster(self, file: File) -> None:
        self._columns.open_roster(file)
        self._waiting = None
        on_show = self._space.one_class
        if on_show in self._space.store.classes() and not self._fields["into"].strip():
            self._fields["into"] = on_show if on_show != SIMULATED else ""
        self.show(None)

    @action("place-row")
    def _place_row(self, number: Index, chosen: Index) -> None:
        if self._waiting:
            self._waiting.answer(self._fields["into"], number, chosen)

    @action("confirm-import")
    def _confirm(self) -> None:
        typed = self._fields["into"]
        if self._waiting:
            self._take(self._waiting.with_answers(typed), typed)
        elif roster := self._columns.waiting_roster:
            name = self._space.store.class_like(own_name(typed))
            self._columns.keep_roster(name)
            self._space.class_name = name
            self._news = f"The roster for {name} has {counted(len(roster.people), 'student')}."
        self._waiting, self._fields["into"] = None, ""

    @action("cancel-import")
    def _cancel(self) -> None:
        self._waiting, self._fields["into"] = None, ""
        self._columns.close_roster()

    @action("undo-import")
    def _undo(self, token: str) -> None:
        has_marks = self._last_import.undo(token, self._space.library)
        self._columns.close_roster()
        self.show(None)
        self._news = "The import is undone."
        if has_marks:
            self._news += " Your marks are kept, and come back when you add that work again."

    def _take(self, rows: list[FormRow], class_name: str, continues: str = "") -> Receipt:
        space = self._space
        with self._last_import.recording(continues):
            receipt = take_in(rows, space.store, space.library, class_name, space.in_canvas)
        self._filed_as = class_name, self._last_import.token
        self.show(receipt)
        return receipt

    @action("use-content")
    def _use_content(self) -> None:
        if (earlier := self._receipt) is None:
            raise Refusal("Add the codes first.")
        # Windows puts quotes around a path that is copied from Explorer.
        folder = Path(self._fields["content"].strip(" \"'")).expanduser()
        problems = self._space.library.add_folder(folder)
        receipt = self._take([row for row, _ in earlier.rejected], *self._filed_as)
        self._problems = problems
        receipt.accepted[:0] = earlier.accepted
        receipt.duplicate[:0] = earlier.duplicate
