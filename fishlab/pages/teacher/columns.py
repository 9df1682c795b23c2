"""What each column of a form or a roster was taken for, and the teacher's changes to that."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from fishlab.classroom.intake.importing import judge_again
from fishlab.classroom.intake.last_import import LastImport
from fishlab.classroom.intake.rosters import Roster, read_roster
from fishlab.classroom.reading.roles import ROLES, Role
from fishlab.classroom.reading.sheets import Sheet, read_sheet
from fishlab.classroom.records.kept_forms import KeptForms, Titles
from fishlab.pages.actions import File, action, one_of
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal


@dataclass
class ColumnsShown:
    file: str
    titles: Titles
    roles: Sequence[Role]
    example: Sequence[str]
    is_roster: bool = False
    is_guessed_at: bool = False

    @property
    def id(self) -> str:
        return str(zlib.crc32(repr(self.titles).encode()))

    @property
    def in_use(self) -> list[tuple[str, str]]:
        pairs = zip(self.titles, self.roles, strict=False)
        return [(title, ROLES[role]) for title, role in pairs if role != "ignored"]

    @property
    def names_nobody(self) -> bool:
        return set(self.roles) <= {"ignored", "code"}


@dataclass
class _RosterFile:
    """It is not stored, since it may hold grades."""

    sheet: Sheet
    roster: Roster
    # Empty until it has been kept for a class.
    class_name: str = ""
    import_token: str = ""


class Columns:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._file: _RosterFile | None = None

    @property
    def waiting_roster(self) -> Roster | None:
        return self._file.roster if self._file and not self._file.class_name else None

    def of_forms(self, class_name: str | None) -> list[ColumnsShown]:
        kept = KeptForms(self._space.shown_store)
        return [
            ColumnsShown(row.file, form.titles, form.roles, row.cells)
            for form in kept.of_class(class_name)
            for _, row in kept.rows(form.titles, most=1).values()
        ]

    def of_roster(self) -> list[ColumnsShown]:
        if not (self._file and self._file.class_name in ("", self._space.one_class)):
            return []
        sheet, roster = self._file.sheet, self._file.roster
        columns = roster.titles, roster.roles, roster.example
        return [ColumnsShown(sheet.origin, *columns, True, sheet.is_guessed_at)]

    def open_roster(self, file: File) -> None:
        self._file = _RosterFile(sheet := read_sheet(*file), self._read(sheet))

    def close_roster(self) -> None:
        self._file = None

    def take_roster(self, class_name: str, file: File) -> None:
        self._file = _RosterFile(sheet := read_sheet(*file), self._read(sheet), class_name)
        self.keep_roster(class_name)

    def keep_roster(self, class_name: str) -> None:
        space, file = self._space, self._file
        if not (file and file.roster.people):
            raise Refusal(
                "No names or emails were found in that roster. Say which columns hold them."
            )
        with (last_import := LastImport(space.store)).recording(file.import_token):
            space.store.add_class(class_name)
            space.store.set_roster(class_name, file.roster.people)
            judge_again(space.store, space.library, space.in_canvas)
        file.class_name, file.import_token = class_name, last_import.token

    def _read(self, sheet: Sheet) -> Roster:
        return read_roster(sheet, KeptForms(self._space.store).choices())

    @action("column-role")
    def _choose(self, sheet_id: str, column: int, role: Role) -> None:
        space = self._space
        shown = next((s for s in self.of_roster() + self.of_forms(None) if s.id == sheet_id), None)
        if not shown:
            raise Refusal("That file is no longer open. Nothing was changed.")
        store = space.store if shown.is_roster else space.shown_store
        KeptForms(store).choose(shown.titles, one_of(range(len(shown.titles)), column), role)
        if shown.is_roster and (file := self._file):
            file.roster = self._read(file.sheet)
            if file.class_name:
                self.keep_roster(file.class_name)
        else:
            judge_again(store, space.library, space.in_canvas)
