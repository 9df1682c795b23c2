"""A teacher's Canvas export, and the file that goes back with one lesson's grades."""

import re
from collections.abc import Sequence

from fishlab.classroom.grades.gradebook import Entry, GradeFile, Grading, start_file
from fishlab.classroom.matching.matches import Match
from fishlab.classroom.people import Person, address_in, is_a_label, plain_id, tidy, words
from fishlab.classroom.reading.sheets import Sheet
from fishlab.content.csv_out import BYTE_ORDER_MARK, inert, verbatim_csv
from fishlab.content.lessons import FIRST_LESSON, Lesson
from fishlab.refusal import Refusal

# Canvas's importer passes over any column whose title holds one of these.
_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_ID_IN_TITLE = re.compile(r" ?[(（]\d+[)）]$")
_NUMBER = re.compile(r"\d[\d.,]{0,15}")
_UNTOUCHABLE = {"EX": "Excused in Canvas.", "N/A": "Not assigned to them in Canvas."}

# A column of the export, or the title of a new assignment.
Target = int | str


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
        self._header, *self._rows = [cells + [""] * (width - len(cells)) for cells in rows]
        self._titles = [words(title).replace(" ", "") for title in self._header]
        self._after_identity = self._titles.index("section") + 1
        # Canvas finds a student by this first, and a spreadsheet may have made it 101.0.
        for row in self._rows:
            row[self._titles.index("id")] = plain_id(row[self._titles.index("id")])
        self._points_at = next(
            (place for place, row in enumerate(self._rows) if words(row[0]) == "points possible"),
            None,
        )
        self._places = {
            person: place
            for place, row in enumerate(self._rows)
            if place != self._points_at and (person := self._person(row))
            if person.details or not is_a_label(person.name)
            if words(person.name) not in ("student test", "test student") or person.number
        }
        cells = (cell for row in self._rows for cell in row[self._after_identity :])
        self._has_decimal_commas = any(re.fullmatch(r"[\d.]+,\d\d?", cell) for cell in cells)

    @property
    def people(self) -> list[Person]:
        return list(self._places)

    @property
    def sections(self) -> dict[Person, str]:
        column = self._after_identity - 1
        return {person: tidy(self._rows[place][column]) for person, place in self._places.items()}

    def _person(self, row: list[str]) -> Person:
        cells = (plain_id(tidy(cell)) for cell in row)
        part = dict(zip(self._titles[: self._after_identity], cells, strict=False))
        name = part.get("student") or f"{part.get('firstname', '')} {part.get('lastname', '')}"
        email = address_in(login := part.get("sisloginid", ""))
        return Person(
            name.strip(), email, part.get("sisuserid", ""), "" if email else login, part["id"]
        )

    @property
    def assignments(self) -> dict[int, str]:
        """By column, those that an import can change."""
        return {n: title for n, title in self._all_assignments.items() if not _TOTAL.search(title)}

    @property
    def _all_assignments(self) -> dict[int, str]:
        """The teacher's own columns, such as Notes, have no id and no points."""
        return {
            column: title.strip()
            for column, title in list(enumerate(self._header))[self._after_identity :]
            if not self._points_cell(column).startswith("(")
            if _ID_IN_TITLE.search(title.strip()) or self.points_possible(column) is not None
        }

    def points_possible(self, column: int) -> float | None:
        return _number(self._points_cell(column))

    def _points_cell(self, column: int) -> str:
        return "" if self._points_at is None else self._rows[self._points_at][column].strip()

    def titled(self, title: str) -> list[int]:
        """The assignments with just this title, with or without the id that follows it."""
        return [
            column
            for column, theirs in self.assignments.items()
            if words(title) in (words(theirs), words(_ID_IN_TITLE.sub("", theirs)))
        ]

    def columns_for(self, lesson: Lesson, is_only_lesson: bool, titles: set[str]) -> list[int]:
        """Where its grades may belong, given every lesson's title. With none, in a new column."""
        if found := self.titled(lesson.plan.title) or self._holding(lesson.plan.title):
            return found
        # By a later lesson, an assignment that is empty in an old export may hold the first's.
        if not (is_only_lesson and lesson.id == FIRST_LESSON and len(self._all_assignments) == 1):
            return []
        return [
            column
            for column in self.assignments
            if not any(map(self._holding, titles))
            if all(self._cell(row, column) in ("", *_UNTOUCHABLE) for row in self._places.values())
        ]

    def _holding(self, title: str) -> list[int]:
        wanted = f" {words(title)} "
        return [column for column, name in self.assignments.items() if wanted in f" {words(name)} "]

    def _cell(self, place: int, column: int) -> str:
        return self._rows[place][column].strip().upper()

    def file_for(self, target: Target, matches: Sequence[Match], grading: Grading) -> GradeFile:
        """Canvas takes every cell as a change, even a blank, so this has only those we grade."""
        if isinstance(target, int):
            title, worth = self._header[target], self.points_possible(target)
            place = f"“{title.strip()}”"
        else:
            title, worth, place = inert(target), None, f"a new assignment, “{target}”"
        made = start_file(place, matches, grading, worth=worth, problem=self._problem(target))
        grades = dict(filter(None, (self._enter(entry, target) for entry in made.entries)))
        width = self._after_identity
        points = self._points_cell(target) if isinstance(target, int) else ""
        table = [
            [*self._header[:width], title],
            ["    Points Possible", *[""] * (width - 1), points or self._written(made.out_of)],
            *([*self._rows[row][:width], self._written(grades[row])] for row in sorted(grades)),
        ]
        # Canvas reads commas and semicolons, and nothing else.
        text = verbatim_csv(table, ";" if self.sheet.delimiter == ";" else ",")
        made.text = BYTE_ORDER_MARK * self.sheet.has_byte_order_mark + text
        made.advice = self._advice(target, made.out_of)
        made.is_published_at_once = isinstance(target, str)
        return made

    def _problem(self, target: Target) -> str:
        if isinstance(target, int):
            if (points := self._points_cell(target)) and _number(points) is None:
                return (
                    f"The export gives “{points[:20]}” as the points for"
                    f" “{self.assignments[target]}”, which is not a number. Export it again."
                )
            if self.points_possible(target) != 0:
                return ""
            return (
                f"“{self.assignments[target]}” is worth 0 points, so every grade would be 0. Give"
                " it points in Canvas and export again, or choose another assignment."
            )
        if _TOTAL.search(target):
            return f"{_why_skipped(target)} Choose another title."
        if self.titled(target):
            return f"Canvas already has an assignment called “{target}”. Choose that one."
        if target in map(str.strip, self._header):
            return f"“{target}” is a column in Canvas that is not an assignment. Choose another."
        return ""

    def _enter(self, entry: Entry, target: Target) -> tuple[int, float] | None:
        """Its row and its grade, if Canvas has a place for that."""
        if entry.grade is None:
            return None
        if (row := self._places.get(entry.match.listed or Person())) is None:
            entry.grade, entry.note = None, "On your roster, but not in this Canvas export."
            return None
        before = self._rows[row][target].strip() if isinstance(target, int) else ""
        if before.upper() in _UNTOUCHABLE:
            entry.grade, entry.note = None, _UNTOUCHABLE[before.upper()]
            return None
        if before and _number(before) != entry.grade:
            entry.replaces_a_mark, entry.note = True, f"Replaces {before[:20]}."
        return row, entry.grade

    def _advice(self, target: Target, out_of: float) -> list[str]:
        advice = []
        if isinstance(target, str):
            skipped = (title for title in self._all_assignments.values() if _TOTAL.search(title))
            advice += [f"{_why_skipped(one)} To use it, rename it in Canvas." for one in skipped]
            advice.append(
                "Canvas publishes a new assignment at once, where students can see it. To hold"
                " grades back, make the assignment in Canvas, set it to manual posting, and export"
                " again."
            )
        elif self.points_possible(target) is None:
            advice.append(
                f"The export does not say what “{self.assignments[target]}” is worth."
                f" These grades are out of {out_of:g}."
            )
        return [*advice, "In Canvas, open Grades and choose Import."]

    def _written(self, number: float) -> str:
        return f"{number:.2f}".replace(".", "," if self._has_decimal_commas else ".")


def _why_skipped(title: str) -> str:
    return (
        f"Canvas’s importer skips “{title}”, as it does every title with “Final Score”,"
        " “Current Grade” or the like in it."
    )


def _number(text: str) -> float | None:
    """As Canvas reads one: the last point or comma is the decimal mark."""
    if not _NUMBER.fullmatch(text := re.sub(r"[\s'’]", "", text[:40])):
        return None
    *whole, last = re.split(r"[.,]", text)
    return float(f"{''.join(whole)}.{last}" if whole else last)
