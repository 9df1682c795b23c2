"""The tab for getting work in, and for exporting, restoring and deleting a class."""

from pathlib import Path
from typing import Any

from fishlab.classroom import backup
from fishlab.classroom.cohorts import own_class_name
from fishlab.classroom.forms import FormRow, read_rows
from fishlab.classroom.intake import Receipt, take_in
from fishlab.classroom.matching.matches import WHICH_CODE_COUNTS
from fishlab.classroom.sheets import MAX_ROWS, MAX_UPLOAD_BYTES
from fishlab.classroom.students import SIMULATED
from fishlab.panels.page import Download, Files, Handlers, Uploads
from fishlab.panels.teacher.columns import Columns
from fishlab.panels.teacher.workspace import Workspace
from fishlab.refusal import Refusal


class Adding:
    def __init__(self, space: Workspace, fields: dict[str, str], columns: Columns) -> None:
        self._space, self._fields, self._columns = space, fields, columns
        self._problems: list[str] = []
        self._receipt: Receipt | None = None
        self._deleting = self._renaming = ""

    def handlers(self) -> Handlers:
        return {
            "paste-codes": self._paste,
            "use-content": self._use_content,
            "export-class": self._export,
            "ask-to-rename": self._ask_to_rename,
            "rename-class": self._rename,
            "ask-to-delete": self._ask_to_delete,
            "delete-class": self._delete,
        }

    def uploads(self) -> Uploads:
        return {"work": self._add, "class": self._restore}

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

    def _paste(self, text: str) -> None:
        if not text.strip():
            raise Refusal("Paste some codes into the box first.")
        self._add([("Pasted text", text.encode(errors="ignore"))])

    def _add(self, files: Files) -> None:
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

    def _use_content(self, _: str) -> None:
        assert self._receipt is not None
        # Windows puts quotes around a path that is copied from Explorer.
        folder = Path(self._fields["content"].strip(" \"'")).expanduser()
        problems = self._space.library.add_folder(folder)
        earlier = self._receipt
        self._take([row for row, _ in earlier.rejected])
        self._problems = problems
        self._receipt.accepted[:0] = earlier.accepted
        self._receipt.duplicate[:0] = earlier.duplicate

    def _export(self, name: str) -> Download:
        text = backup.export_class(name, self._space.store, self._space.library)
        return Download(f"{name}.fishlab.json", text)

    def _restore(self, files: Files) -> None:
        self._show(backup.restore_class(files[0][1], self._space.store, self._space.library))

    def _ask_to_rename(self, name: str) -> None:
        self._renaming = self._fields["new-name"] = name

    def _rename(self, old: str) -> None:
        new = self._space.store.rename_class(old, own_class_name(self._fields["new-name"]))
        self._space.class_name, self._receipt, self._renaming = new, None, ""

    def _ask_to_delete(self, name: str) -> None:
        self._deleting = name

    def _delete(self, name: str) -> None:
        self._space.store.delete_class(name)
        self._receipt, self._deleting = None, ""
