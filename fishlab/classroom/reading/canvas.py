"""A teacher's Canvas export: its students, its assignments and the grades that they have."""

import re

from fishlab.classroom.people import Person, address_in, is_a_label, plain_id, tidy, words
from fishlab.classroom.reading.sheets import Sheet
from fishlab.refusal import Refusal

# Canvas's importer passes over any column whose title holds one of these.
TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_ID_IN_TITLE = re.compile(r" ?[(（]\d+[)）]$")
_NUMBER = re.compile(r"\d[\d.,]{0,15}")


def is_canvas_export(sheet: Sheet) -> bool:
    return _header_place(sheet) is not None


def _header_place(sheet: Sheet) -> int | None:
    for place, line in enumerate(sheet.lines[:10]):
        titles = [words(title).replace(" ", "") for title in line.cells[:8]]
        if titles[0] in ("student", "lastname") and {"id", "section"} <= set(titles):
            return place
    return None


class CanvasExport:
    def __init__(self, sheet: Sheet) -> None:
        if (start := _header_place(sheet)) is None:
            raise Refusal(
                f"{sheet.origin} is not a Canvas gradebook: it does not start with Student, ID and"
                " Section columns. In Canvas, open Grades and export the entire gradebook."
            )
        self.sheet = sheet
        rows = [line.cells for line in sheet.lines[start:]]
        width = max(map(len, rows))
        self.header, *rows = [cells + [""] * (width - len(cells)) for cells in rows]
        self._titles = [words(title).replace(" ", "") for title in self.header]
        self.after_identity = self._titles.index("section") + 1
        # Canvas finds a student by this first, and a spreadsheet may have made it 101.0.
        for row in rows:
            row[self._titles.index("id")] = plain_id(row[self._titles.index("id")])
        self._points = next((row for row in rows if words(row[0]) == "points possible"), None)
        self.rows = {
            person: row
            for row in rows
            if row is not self._points and (person := self._person(row))
            if person.details or not is_a_label(person.name)
            if words(person.name) not in ("student test", "test student") or person.number
        }
        cells = (cell for row in rows for cell in row[self.after_identity :])
        self.has_decimal_commas = any(re.fullmatch(r"[\d.]+,\d\d?", cell) for cell in cells)

    @property
    def people(self) -> list[Person]:
        return list(self.rows)

    @property
    def sections(self) -> dict[Person, str]:
        return {person: tidy(row[self.after_identity - 1]) for person, row in self.rows.items()}

    def _person(self, row: list[str]) -> Person:
        cells = (plain_id(tidy(cell)) for cell in row)
        part = dict(zip(self._titles[: self.after_identity], cells, strict=False))
        name = part.get("student") or f"{part.get('firstname', '')} {part.get('lastname', '')}"
        email = address_in(login := part.get("sisloginid", ""))
        return Person(
            name.strip(), email, part.get("sisuserid", ""), "" if email else login, part["id"]
        )

    @property
    def assignments(self) -> dict[int, str]:
        """By column, those that an import can change."""
        return {n: title for n, title in self.all_assignments.items() if not TOTAL.search(title)}

    @property
    def all_assignments(self) -> dict[int, str]:
        """The teacher's own columns, such as Notes, have no id and no points."""
        return {
            column: title.strip()
            for column, title in list(enumerate(self.header))[self.after_identity :]
            if not self.points_cell(column).startswith("(")
            if _ID_IN_TITLE.search(title.strip()) or self.points_possible(column) is not None
        }

    def points_possible(self, column: int) -> float | None:
        return number_in(self.points_cell(column))

    def points_cell(self, column: int) -> str:
        return self._points[column].strip() if self._points else ""

    def titled(self, title: str) -> list[int]:
        """The assignments with just this title, with or without the id that follows it."""
        return [
            column
            for column, theirs in self.assignments.items()
            if words(title) in (words(theirs), words(_ID_IN_TITLE.sub("", theirs)))
        ]

    def holding(self, title: str) -> list[int]:
        wanted = f" {words(title)} "
        return [column for column, name in self.assignments.items() if wanted in f" {words(name)} "]


def number_in(text: str) -> float | None:
    """As Canvas reads one: the last point or comma is the decimal mark."""
    if not _NUMBER.fullmatch(text := re.sub(r"[\s'’]", "", text[:40])):
        return None
    *whole, last = re.split(r"[.,]", text)
    return float(f"{''.join(whole)}.{last}" if whole else last)
