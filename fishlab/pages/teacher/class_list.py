"""The list of classes: exporting, backing up, restoring, renaming and deleting them."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from fishlab.classroom.backups import backup
from fishlab.classroom.intake.importing import Receipt
from fishlab.classroom.records.students import SIMULATED, own_class_name
from fishlab.pages.actions import Download, File, action, upload
from fishlab.pages.teacher.workspace import Workspace


class ClassList:
    UPLOADS: Mapping[str, int] = {"class": backup.MAX_BACKUP_BYTES}

    def __init__(
        self, space: Workspace, fields: dict[str, str], show: Callable[[Receipt | None], None]
    ) -> None:
        """`show` puts up the receipt for a restored file, or takes down one that is out of date."""
        self._space, self._fields, self._show = space, fields, show
        self._deleting = self._renaming = ""

    def values(self) -> dict[str, Any]:
        return {
            "deleting": self._deleting,
            "renaming": self._renaming,
            "simulated": SIMULATED,
            "backup_limit": backup.MAX_BACKUP_BYTES,
        }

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
        self._space.class_name, self._renaming = new, ""
        self._show(None)

    @action("ask-to-delete")
    def _ask_to_delete(self, name: str) -> None:
        self._deleting = name

    @action("delete-class")
    def _delete(self, name: str) -> None:
        self._space.store.delete_class(name)
        self._deleting = ""
        self._show(None)
