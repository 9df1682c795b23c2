"""Finding the header and each student's row in an export, a pile of files or pasted text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import structs

from fishlab.classroom.people import EMAIL, Person, address_in, tidy
from fishlab.classroom.reading.editors import as_typed
from fishlab.classroom.reading.roles import Role, people_in
from fishlab.classroom.reading.sheets import (
    CODES,
    ROWS,
    Allowance,
    Line,
    Sheet,
    filled,
    read_sheets,
)
from fishlab.classroom.reading.submissions import Submissions, is_a_submission
from fishlab.classroom.reading.titles import hint
from fishlab.learning import code
from fishlab.refusal import Refusal

_TIME = re.compile(r"\W*\d{1,4}[/:.-]\d+[/:.-]\d")
_PIECE_OF_A_CODE = re.compile(r"[\s>]*+(?:[A-Za-z0-9]{20,}+|F?I?N)\W*")
# A code has no capital I before its end, unlike GRIFFIN.
_END_OF_A_CODE = re.compile(r"[^I]{0,2000}+(?<=F)IN\b")
_LONGEST_WRAPPED_CODE = 5000
_MOST_OF_ONES_OWN = 5
# As much as a spreadsheet's cell holds.
_MAX_ANSWER_CHARACTERS = 32_767


class Place(NamedTuple):
    class_name: str
    # Its id, or nothing for any lesson.
    lesson: str = ""


@dataclass
class FormRow:
    file: str
    # None where the whole file is the row.
    number: int | None = None
    # Empty where there are no columns to judge, as with codes pasted alone.
    titles: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    # By column, the whole of each answer that `cells` has shortened or put on one line.
    long_cells: dict[int, str] = field(default_factory=dict)
    person: Person = field(default_factory=Person)
    # Such as a typed name that is not that of the account which was signed in.
    second_sender: Person | None = None
    # The cells that hold a code, or what is left of one.
    codes: list[str] = field(default_factory=list)
    problem: str = ""
    # As for its sheet.
    is_guessed_at: bool = False
    # Where it is listed if it is rejected, once that has been settled.
    places: tuple[Place, ...] = ()

    @property
    def origin(self) -> str:
        return f"{self.file}, row {self.number}" if self.number else self.file

    def read_as(self, roles: Sequence[Role]) -> "FormRow":
        """A code counts in any column that is in use, since students paste into the wrong box."""
        used = (cell for cell, role in zip(self.cells, roles, strict=False) if role != "ignored")
        first, last = (
            structs.replace(one, email=one.email.lower()) for one in people_in(self.cells, roles)
        )
        second = last if last != first else None
        return replace(self, person=first, second_sender=second, codes=_codes(used))


def read_rows(files: Iterable[tuple[str, bytes]]) -> list[FormRow]:
    """A file that cannot be read, or has nothing like a form in it, is one row with a problem."""
    rows: list[FormRow] = []
    allowance = Allowance()
    sheets = [
        sheet
        for name, content in files
        for sheet in _with_work(read_sheets(name, content, allowance)) or [Sheet(name)]
    ]
    submissions = Submissions(sheets)
    for sheet in sheets:
        for row in _rows(sheet, submissions):
            allowance.spend(ROWS)
            allowance.spend(CODES, sum(map(_count_codes, [*row.codes, *_codes(row.cells)])))
            row.is_guessed_at = sheet.is_guessed_at
            rows.append(row)
    return rows


def _with_work(sheets: list[Sheet]) -> list[Sheet]:
    """A student's empty file is listed. A workbook's other tabs, such as notes, are not."""
    tabs = [one for one in sheets if one.workbook and one.lines]
    headers: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for tab in tabs:
        if any(_codes(line.cells) for line in tab.lines):
            headers[tab.workbook].add(tuple(tab.lines[0].cells))

    def is_work(sheet: Sheet) -> bool:
        if sheet.lines and sheet.workbook in headers:
            return tuple(sheet.lines[0].cells) in headers[sheet.workbook]
        return bool(sheet.lines or sheet.problem) or is_a_submission(sheet)

    return list(filter(is_work, sheets))


def _count_codes(cell: str) -> int:
    return max(1, cell.count("FIN"))


def _rows(sheet: Sheet, submissions: Submissions) -> Iterator[FormRow]:
    lines = _unwrapped([Line(number, list(map(as_typed, cells))) for number, cells in sheet.lines])
    with_codes = [place for place, line in enumerate(lines) if _codes(line.cells)]
    first = with_codes[0] if with_codes else None
    header_at = None if sheet.is_document else _header_place(lines, first)
    no_code = sheet.problem or "There is no progress code in this file."
    codes = [cell for place in with_codes for cell in _codes(lines[place].cells)]
    is_submitted = is_a_submission(sheet) and _are_one_students(codes)
    if is_submitted or (with_codes and _is_one_code_alone(sheet, lines, with_codes)):
        text = " ".join(codes)
        if text or not submissions.covers_other_files(sheet):
            titles, cells = submissions.as_a_row(sheet, text)
            yield FormRow(sheet.origin, None, titles, cells, problem="" if text else no_code)
    elif first is None and header_at is None:
        yield FormRow(sheet.origin, problem=no_code)
    elif header_at is None and all(filled(line.cells) == 1 for line in lines):
        for number, pieces in lines:
            text = "".join(pieces)
            for one in (code.split(text) or [text]) if _codes([text]) else [""]:
                yield FormRow(
                    sheet.origin, number if lines[1:] else None, codes=[one] if one else []
                )
    else:
        yield from _table_rows(sheet.origin, lines, header_at)


def _table_rows(file: str, lines: list[Line], header_at: int | None) -> Iterator[FormRow]:
    header = [] if header_at is None else lines[header_at].cells
    # Two exports pasted end to end repeat the header.
    body = [line for line in lines[0 if header_at is None else header_at :] if line.cells != header]
    titles = [tidy(title) for title in header]
    for place in range(len(header), max((len(line.cells) for line in body), default=0)):
        sample = [line.cells[place] for line in body[:50] if place < len(line.cells)]
        titles.append(f"Column {place + 1}" + ("" if header else f" ({_kind_of(sample)})"))
    for number, cells in body:
        kept = tuple(cell if code.resembles_one(cell) else tidy(cell) for cell in cells)
        long_cells = {
            place: _as_written(cell) for place, cell in enumerate(cells) if cell != kept[place]
        }
        yield FormRow(file, number if lines[1:] else None, tuple(titles), kept, long_cells)


def _as_written(cell: str) -> str:
    return "\n".join(cell[:_MAX_ANSWER_CHARACTERS].strip().splitlines()).replace("\0", "")


def _kind_of(cells: list[str]) -> str:
    """So that sheets with no header are taken for one form only if they are laid out alike."""
    if _codes(cells):
        return "codes"
    if any(map(address_in, cells)):
        return "addresses"
    return "figures" if any(re.match(r"\W*\d", cell[:20]) for cell in cells) else "words"


def _are_one_students(cells: list[str]) -> bool:
    """A student may paste an earlier code as well as the last."""
    if len(codes := [one for cell in cells for one in code.split(cell)]) > _MOST_OF_ONES_OWN:
        return False
    aliases = set()
    for one in codes if codes[1:] else ():
        with suppress(Refusal):
            aliases.add(code.decode(one).alias)
    return len(aliases) <= 1


def _is_one_code_alone(sheet: Sheet, lines: list[Line], with_codes: list[int]) -> bool:
    """One code, alone or in a letter. The greeting and the thanks are not rows."""
    cells = lines[with_codes[0]].cells
    if with_codes[1:] or len(code.split("".join(cells))) > 1:
        return False
    above = (sheet.delimiter.join(line.cells).strip() for line in lines[: with_codes[0]])
    is_letter = any(re.search(r"\w[,:]$", text[-2:]) or _is_greeting(text) for text in above)
    return filled(cells) == 1 and (len(lines) == 1 or is_letter or sheet.is_document)


def _is_greeting(text: str) -> bool:
    return bool(re.match(r"(hi|hello|dear)\b", text, re.IGNORECASE))


def _codes(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if code.resembles_one(cell)]


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Mail and chat break a long code over lines, which then look like rows."""
    joined: list[Line] = []
    for number, cells in lines:
        last = joined[-1].cells if joined else [""]
        if _is_open(last[-1]) and _continues_a_code(cells):
            last[-1:] = [last[-1] + cells[0].strip(), *cells[1:]]
        else:
            joined.append(Line(number, cells.copy()))
    return joined


def _continues_a_code(cells: list[str]) -> bool:
    if "FISH" in cells[0] or _codes(cells[1:]) or any(map(EMAIL.fullmatch, cells)):
        return False
    return bool(_END_OF_A_CODE.match(cells[0])) or (
        filled(cells) == 1 and bool(_PIECE_OF_A_CODE.fullmatch(cells[0]))
    )


def _is_open(cell: str) -> bool:
    before, started, rest = cell[-_LONGEST_WRAPPED_CODE:].rpartition("FISH")
    return bool(started) and "FIN" not in rest and not before[-1:].isupper()


def _header_place(lines: list[Line], first_code: int | None) -> int | None:
    """Above the first code there may be titles, the header, and rows that have no code."""
    width = 2 if first_code is None else filled(lines[first_code].cells)
    ranked = []
    for place, (_, cells) in enumerate(lines[:first_code][:20]):
        if _is_data(cells):
            continue
        hints = sum(
            bool(hint(cell).part or re.search("(?i)time|code", cell[:200])) for cell in cells[:50]
        )
        is_above_data = any(_is_data(line.cells) for line in lines[place + 1 : place + 2])
        if hints + filled(cells) > 1 and (first_code is not None or hints > 1 or is_above_data):
            ranked.append((filled(cells) >= width, hints, -place))
    return -max(ranked)[2] if ranked else None


def _is_data(cells: list[str]) -> bool:
    """Canvas's quiz report has numbers among its titles, but never first."""
    texts = [cell[:200].strip() for cell in cells]
    has_id = any(
        text.isdigit() and (place < 2 or len(text) > 3) for place, text in enumerate(texts)
    )
    return has_id or any(EMAIL.fullmatch(text) or _TIME.match(text) for text in texts)
