"""What each column of a form or a roster was taken for."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from fishlab.classroom.reading.roles import ROLES, Role
from fishlab.classroom.records.kept_forms import KeptForms, Titles
from fishlab.classroom.records.store import Store
from fishlab.pages.teacher.selection import Selection


@dataclass
class ColumnsShown:
    file: str
    titles: Titles
    roles: Sequence[Role]
    example: Sequence[str]
    is_roster: bool = False
    is_guessed_at: bool = False
    on_offer = ROLES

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


def of_forms(store: Store, class_name: str | None = None) -> list[ColumnsShown]:
    kept = KeptForms(store)
    return [
        ColumnsShown(row.file, form.titles, form.roles, row.cells)
        for form in kept.of_class(class_name)
        for _, row in kept.rows(form.titles, most=1).values()
    ]


def of_roster(selection: Selection) -> list[ColumnsShown]:
    file = selection.classes.roster_file
    if not file or file.class_name not in ("", selection.one_class):
        return []
    columns = file.roster.titles, file.roster.roles, file.roster.example
    return [ColumnsShown(file.sheet.origin, *columns, True, file.sheet.is_guessed_at)]
