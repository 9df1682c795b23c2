"""What each column of a form or a roster was taken for, and the teacher's changes to that."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from fishlab.classroom.intake import judge_again
from fishlab.classroom.kept_forms import KeptForms, Titles
from fishlab.classroom.roles import ROLES, Role
from fishlab.classroom.rosters import Roster, read_roster
from fishlab.classroom.sheets import Sheet
from fishlab.pages.actions import action, one_of
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal


@dataclass
class ColumnsShown:
    file: str
    titles: Titles
    roles: Sequence[Role]
    example: Sequence[str]
    is_roster: bool = False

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


class Columns:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        # The last roster's class, file and reading. The file is not stored: it may hold grades.
        self._roster: tuple[str, Sheet, Roster] | None = None

    def of_forms(self, class_name: str | None) -> list[ColumnsShown]:
        kept = KeptForms(self._space.shown_store)
        return [
            ColumnsShown(row.file, form.titles, form.roles, row.cells)
            for form in kept.of_class(class_name)
            for _, row in kept.rows(form.titles, most=1).values()
        ]

    def of_roster(self) -> list[ColumnsShown]:
        if not (self._roster and self._roster[0] == self._space.one_class):
            return []
        _, sheet, roster = self._roster
        shown = ColumnsShown(sheet.origin, roster.titles, roster.roles, roster.example, True)
        return [shown] if roster.titles else []

    def take_roster(self, class_name: str, sheet: Sheet) -> None:
        space, store = self._space, self._space.shown_store
        roster = read_roster(sheet, KeptForms(store).choices())
        self._roster = class_name, sheet, roster
        if not roster.people:
            raise Refusal(
                "No names or emails were found in that roster. Say which columns hold them."
            )
        with store.transaction():
            store.set_roster(class_name, roster.people)
            judge_again(store, space.library, space.in_canvas)

    @action("column-role")
    def _choose(self, sheet_id: str, column: int, role: Role) -> None:
        space = self._space
        shown = next((s for s in self.of_roster() + self.of_forms(None) if s.id == sheet_id), None)
        if not shown:
            raise Refusal("That file is no longer open. Nothing was changed.")
        KeptForms(space.shown_store).choose(
            shown.titles, one_of(range(len(shown.titles)), column), role
        )
        if shown.is_roster and self._roster:
            self.take_roster(*self._roster[:2])
        else:
            judge_again(space.shown_store, space.library, space.in_canvas)
