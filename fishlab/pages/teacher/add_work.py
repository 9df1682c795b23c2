"""The tab for getting work in, and for exporting, restoring and deleting classes."""

from datetime import date
from pathlib import Path
from typing import Any

from fishlab.classroom import backup
from fishlab.classroom.cohorts import own_class_name
from fishlab.classroom.forms import FormRow, read_rows
from fishlab.classroom.intake import Receipt, take_in
from fishlab.classroom.matching.matches import WHICH_CODE_COUNTS
from fishlab.classroom.sheets import MAX_ROWS, MAX_UPLOAD_BYTES
from fishlab.classroom.students import SIMULATED
from fishlab.pages.actions import Download, File, action, upload
from fishlab.pages.teacher.columns import Columns
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal


class AddWorkTab:
    def __init__(self, space: Workspace, fields: dict[str, str], columns: Columns) -> None:
        self._space, self._fields, self._columns = space, fields, columns
        self._problems: list[str] = []
        self._receipt: Receipt | None = None
        self._deleting = self._renaming = ""

    def values(self) -> dict[str, Any]:
        rows = self._receipt.rows if self._receipt else []
        titles = {row.titles for row in rows}
        return {
            "receipt": self._receipt,
            "file_numbers": {
                file: n for n, file in enumerate(sorted({row.file for row in rows}), 1)
            },
            "sheets": [one for one in self._columns.of_forms(None) if one.titles in titles],
            "problems": self._problems,
            "deleting": self._deleting,
            "renaming": self._renaming,
            "simulated": SIMULATED,
            "rule": WHICH_CODE_COUNTS,
            "limits": f"{MAX_UPLOAD_BYTES // 10**6} MB and {MAX_ROWS:,} rows",
        }

    @action("paste-codes")
    def _paste(self, text: str) -> None:
        if not text.strip():
            raise Refusal("Paste some codes into the box first.")
        self._add([File("Pasted text", text.encode(errors="ignore"))])

    @upload("work")
    def _add(self, files: list[File]) -> None:
        self._take(read_rows(files))

    def _take(self, rows: list[FormRow]) -> None:
        space = self._space
        self._show(take_in(rows, space.store, space.library, self._fields["into"], space.in_canvas))

    def _show(self, receipt: Receipt) -> None:
        self._receipt, self._problems = receipt, []
        if classes := [name for name in receipt.classes if name != SIMULATED] or receipt.classes:
            self._space.class_name = classes[0] if len(classes) == 1 else ""
        if receipt.lessons:
            self._space.look_at(receipt.lessons[0])

    @action("use-content")
    def _use_content(self) -> None:
        if self._receipt is None:
            raise Refusal("Add the codes first.")
        # Windows puts quotes around a path that is copied from Explorer.
        folder = Path(self._fields["content"].strip(" \"'")).expanduser()
        problems = self._space.library.add_folder(folder)
        earlier = self._receipt
        self._take([row for row, _ in earlier.rejected])
        self._problems = problems
        self._receipt.accepted[:0] = earlier.accepted
        self._receipt.duplicate[:0] = earlier.duplicate

    @action("export-class")
    def _export(self, name: str) -> Download:
        text = backup.export_class(name, self._space.store, self._space.library)
        return Download(f"{name}.fishlab.json", text)

    @action("back-up")
    def _back_up(self) -> Download:
        text = backup.export_classes(self._space.store, self._space.library)
        if self._space.in_browser:
            self._space.in_browser.backed_up_at = self._space.store.stamp()
        return Download(f"classes-{date.today()}.fishlab.json", text)

    @upload("class")
    def _restore(self, files: list[File]) -> None:
        self._show(backup.restore(files[0][1], self._space.store, self._space.library))

    @action("ask-to-rename")
    def _ask_to_rename(self, name: str) -> None:
        self._renaming = self._fields["new-name"] = name

    @action("rename-class")
    def _rename(self, old: str) -> None:
        new = self._space.store.rename_class(old, own_class_name(self._fields["new-name"]))
        self._space.class_name, self._receipt, self._renaming = new, None, ""

    @action("ask-to-delete")
    def _ask_to_delete(self, name: str) -> None:
        self._deleting = name

    @action("delete-class")
    def _delete(self, name: str) -> None:
        self._space.store.delete_class(name)
        self._receipt, self._deleting = None, ""
