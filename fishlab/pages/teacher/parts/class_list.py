"""The list of classes: exporting, restoring, renaming and deleting them."""

from collections.abc import Callable

from fishlab.classroom.backups import backup
from fishlab.classroom.intake.importing import Receipt
from fishlab.classroom.records.students import own_class_name
from fishlab.pages.actions import Download, File, action, upload
from fishlab.pages.teacher.selection import Selection


class ClassList:
    deleting = renaming = ""

    def __init__(
        self, selection: Selection, typed: dict[str, str], show: Callable[[Receipt | None], None]
    ) -> None:
        """`show` puts up the receipt for a restored file, or takes down one that is out of date."""
        self._selection, self._typed, self._show = selection, typed, show
        self._store, self._library = selection.classes.store, selection.classes.library

    @action("export-class")
    def _export(self, name: str) -> Download:
        return Download(
            f"{name}.fishlab.json", backup.export_class(name, self._store, self._library)
        )

    @upload("class")
    def _restore(self, files: list[File]) -> None:
        self._show(backup.restore(files[0].content, self._store, self._library))

    @action("ask-to-rename")
    def _ask_to_rename(self, name: str) -> None:
        self.renaming = self._typed["new-name"] = name

    @action("rename-class")
    def _rename(self, old: str) -> None:
        new = self._store.rename_class(old, own_class_name(self._typed["new-name"]))
        self._selection.class_name, self.renaming = new, ""
        self._show(None)

    @action("ask-to-delete")
    def _ask_to_delete(self, name: str) -> None:
        self.deleting = name

    @action("delete-class")
    def _delete(self, name: str) -> None:
        self._store.delete_class(name)
        self.deleting = ""
        self._show(None)
