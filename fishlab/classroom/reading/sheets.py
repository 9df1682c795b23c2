"""Rows of text from CSV, xlsx, Word, zip or plain text, as people save them."""

import codecs
import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from itertools import islice, takewhile
from operator import not_
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from fishlab.classroom.people import address_in
from fishlab.classroom.reading.editors import without_markup
from fishlab.classroom.reading.titles import hint
from fishlab.content.files import encoding_of
from fishlab.content.word_files import text_of, word_body
from fishlab.refusal import Refusal

MAX_UPLOAD_BYTES = 8_000_000
MAX_ROWS = 5000
_MAX_COLUMNS = 500
_DELIMITERS = ",;\t|"
_CODE_OR_EMAIL = re.compile(r"FISH[\w\s]+FIN|[\w.+-]{1,64}@[\w.-]+")
# Reading a workbook's styles costs this many times as much as reading its cells.
_STYLE_COST = 10
_OTHER_SPREADSHEETS = ".xls", ".xlsb", ".ods", ".numbers"
_NOT_TEXT = ".jpg", ".jpeg", ".png", ".heic", ".gif", ".webp", ".doc", ".odt", ".pages", ".key"
_SAVE_AS_CSV = "This kind of file cannot be read. Save it as CSV or xlsx."
_ASK_FOR_THE_CODE = (
    "A code cannot be read from this kind of file. Ask the student for the code itself:"
    " pasted as text, or in the file that the lesson downloads."
)
_NOT_UNICODE = (
    "is not Unicode, so it was read as Western European text (Windows-1252)."
    " If the names look wrong, save it as “CSV UTF-8” and add it again."
)


class TooLargeError(Refusal):
    """Stops a whole import, where any other fault costs only its own file or row."""


class Limit(NamedTuple):
    most: int
    wording: str


UPLOADED = Limit(MAX_UPLOAD_BYTES, f"{MAX_UPLOAD_BYTES // 10**6} MB")
ROWS = Limit(MAX_ROWS, f"{MAX_ROWS:,} rows")
CODES = Limit(2 * MAX_ROWS, f"{2 * MAX_ROWS:,} codes")
CLASSES = Limit(500, "500 classes")
_FILES = Limit(MAX_ROWS, f"{MAX_ROWS:,} files")
_UNZIPPED = Limit(40_000_000, "40 MB unzipped")
_TEXT = Limit(10_000_000, "10 MB of text")
_CELLS = Limit(300_000, "300,000 cells")
# A code that mail has wrapped takes many lines.
_FILLED_LINES = Limit(20 * MAX_ROWS, ROWS.wording)
# A spreadsheet with one stray space at its foot has a million.
_LINES = Limit(2_200_000, "2 million lines, counting empty ones")
_SLOTS = Limit(25_000_000, "25 million cells, counting empty ones")
_TAGS = Limit(600_000, "about 100,000 cells in workbooks")
_WORD_TAGS = Limit(2_000_000, "2 million pieces of text and formatting in Word files")


class Allowance:
    """The limits hold for everything given at once, so that many small files cannot add up."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, amount: int = 1) -> None:
        self._spent[limit] += amount
        if self._spent[limit] > limit.most:
            raise TooLargeError(f"That is over the limit of {limit.wording} at once.")


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Sheet:
    # With its folders, if it came in a zip.
    origin: str
    # Without the empty ones, and without empty cells at their ends.
    lines: list[Line] = field(default_factory=list)
    delimiter: str = ","
    has_byte_order_mark: bool = False
    # Why there are no lines, if the file could not be read.
    problem: str = ""
    # Whether its letters beyond ASCII may have been misread.
    is_guessed_at: bool = False
    # A Word file or a web page, whose lines are paragraphs.
    is_document: bool = False
    # The file's name, for one of several tabs.
    workbook: str = ""


def not_unicode(file: str) -> str:
    """What to tell the teacher of a file that `is_guessed_at`."""
    return f"{file} {_NOT_UNICODE}"


def read_sheets(name: str, content: bytes, allowance: Allowance) -> list[Sheet]:
    allowance.spend(UPLOADED, len(content))
    return list(_sheets(name, content, allowance, may_unzip=True))


def read_sheet(name: str, content: bytes) -> Sheet:
    """A list of students. A workbook may have notes or a cover before it."""
    sheets = read_sheets(name, content, allowance := Allowance())
    for sheet in sheets:
        if sheet.is_document or sheet.problem == _ASK_FOR_THE_CODE:
            sheet.lines, sheet.problem = [], _SAVE_AS_CSV
    if not (readable := [sheet for sheet in sheets if sheet.lines]):
        problem = next((sheet.problem for sheet in sheets if sheet.problem), "")
        raise Refusal(f"{name}: {problem}" if problem else f"{name} is empty.")
    longest = max(readable, key=lambda sheet: len(sheet.lines))
    sheet = next(filter(_lists_people, readable), longest)
    allowance.spend(ROWS, len(sheet.lines))
    margin = min(len(list(takewhile(not_, line.cells))) for line in sheet.lines)
    sheet.lines = [Line(number, cells[margin:]) for number, cells in sheet.lines]
    return sheet


def _lists_people(sheet: Sheet) -> bool:
    rows = [line.cells[:50] for line in sheet.lines[:10]]
    has_titles = any(sum(hint(cell).strength == 2 for cell in cells) > 1 for cells in rows)
    return has_titles or sum(any(map(address_in, cells)) for cells in rows) > 1


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _sheets(name: str, content: bytes, allowance: Allowance, may_unzip: bool) -> Iterator[Sheet]:
    allowance.spend(_FILES)
    if name.lower().endswith((*_NOT_TEXT, ".ods", ".numbers")):
        yield _unreadable(name)
        return
    if not content.startswith(b"PK\3\4"):
        yield _text_sheet(name, content, allowance)
        return
    try:
        archive = ZipFile(BytesIO(content))
        allowance.spend(_UNZIPPED, sum(member.file_size for member in archive.infolist()))
        if "xl/workbook.xml" in archive.namelist():
            _weigh_workbook(archive, allowance)
            yield from _workbook(name, content, allowance)
        elif (body := word_body(archive)) is not None:
            allowance.spend(_WORD_TAGS, body.count(b"<"))
            allowance.spend(_TEXT, len(text := text_of(body)))
            yield _document(name, text, allowance)
        elif may_unzip and "[Content_Types].xml" not in archive.namelist():
            for member in archive.infolist():
                path = member.filename
                if not member.is_dir() and not PurePosixPath(path).name.startswith("."):
                    yield from _sheets(path, archive.read(member), allowance, may_unzip=False)
        else:
            yield _unreadable(name)
    except TooLargeError:
        raise
    except Refusal as error:
        yield Sheet(name, problem=str(error))
    # A damaged archive or workbook can raise nearly anything, from zlib to the XML parser.
    except Exception:
        yield Sheet(name, problem="This file is damaged or locked. Download it again.")


def _unreadable(name: str) -> Sheet:
    is_a_spreadsheet = name.lower().endswith(_OTHER_SPREADSHEETS)
    return Sheet(name, problem=_SAVE_AS_CSV if is_a_spreadsheet else _ASK_FOR_THE_CODE)


def _document(name: str, text: str, allowance: Allowance) -> Sheet:
    allowance.spend(_LINES, len(paragraphs := text.splitlines()))
    return Sheet(name, _lines(([one] for one in paragraphs), allowance), is_document=True)


def _weigh_workbook(archive: ZipFile, allowance: Allowance) -> None:
    """openpyxl reads the styles and every string before it gives a single row."""
    for path in archive.namelist():
        if path.endswith((".xml", ".rels")):
            holds_cells = re.search("worksheets/sheet|sharedStrings|theme|calcChain", path)
            allowance.spend(
                _TAGS, archive.read(path).count(b"<") * (1 if holds_cells else _STYLE_COST)
            )


def _workbook(name: str, content: bytes, allowance: Allowance) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    def rows(values: Iterable[Sequence[object]]) -> Iterator[list[str]]:
        for row in values:
            allowance.spend(_LINES)
            if row:
                allowance.spend(_SLOTS, len(row))
            cells = [_cell_text(cell) for cell in row[:_MAX_COLUMNS]] if any(row) else []
            if cells:
                allowance.spend(_TEXT, sum(map(len, cells)))
            yield cells

    # Form exports lack a default style, which openpyxl warns of.
    with warnings.catch_warnings(action="ignore"):
        tabs = load_workbook(BytesIO(content), read_only=True, data_only=True).worksheets
        for tab in tabs:
            # Some exporters record the size wrongly, which would cut the sheet short.
            tab.reset_dimensions()
            lines = _lines(rows(tab.iter_rows(values_only=True)), allowance)
            yield (
                Sheet(f"{name}, {tab.title}", lines, workbook=name)
                if tabs[1:]
                else Sheet(name, lines)
            )


def _cell_text(value: object) -> str:
    """Google Sheets stores the id 70001 as 70001.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # A workbook spells out the carriage return in a cell's line break.
    return "" if value is None else str(value).replace("_x000D_", "")


def _text_sheet(name: str, content: bytes, allowance: Allowance) -> Sheet:
    text = content.decode(encoding := encoding_of(content), errors="replace")
    is_binary = text.count("\0", 0, 2000) > len(text[:2000]) / 50
    if is_binary or text.startswith(("%PDF", "{\\rtf")):
        return _unreadable(name)
    allowance.spend(_TEXT, len(text))
    if name.lower().endswith((".html", ".htm")):
        return _document(name, without_markup(text), allowance)
    allowance.spend(_LINES, text.count("\n") + text.count("\r") - text.count("\r\n"))
    # Chat programs fence tables with backticks, and joined files have byte-order marks inside.
    text = re.sub(r"(?m)^```\w*(?=\r?$)|[\0\ufeff]", "", text)
    if stated := re.match(r'"?sep=(.)"?(?:\r\n|\r|\n)', text):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        sample = text[:100_000].strip()
        present = [
            candidate for candidate in _DELIMITERS if candidate == "," or candidate in sample
        ]
        delimiter = max(present, key=lambda candidate: _fit(sample, candidate))
    try:
        reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, strict=True)
        lines = _lines(reader, allowance)
    except csv.Error:
        lines = _lines(_rows_around_stray_quotes(text, delimiter, allowance), allowance)
    is_guessed_at = not (encoding.lower().startswith("utf") or text.isascii())
    has_mark = content.startswith(codecs.BOM_UTF8)
    return Sheet(name, lines, delimiter, has_mark, is_guessed_at=is_guessed_at)


def _fit(sample: str, delimiter: str) -> tuple[int, float, int]:
    """Students' writing is full of commas and semicolons, so counting them would mislead.

    The right one leaves codes and emails in cells of their own, and rows of one width.
    """
    reader = csv.reader(StringIO(sample, newline=""), delimiter=delimiter)
    rows = list(islice(filter(any, reader), 50))
    cells = (cell.strip() for row in rows for cell in filter(None, row[:_MAX_COLUMNS]))
    whole = sum(bool(_CODE_OR_EMAIL.fullmatch(cell)) for cell in cells)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    count, width = max(((count, width) for width, count in widths.items()), default=(0, 0))
    return whole, count and count / len(rows), width


def _rows_around_stray_quotes(
    text: str, delimiter: str, allowance: Allowance
) -> Iterator[list[str]]:
    """A quote that is never closed spoils its own line, not every line after it."""
    lines, start = list(StringIO(text, newline="")), 0
    while start < len(lines):
        line, taken = lines[start], 1
        if '"' not in line:
            yield line.rstrip("\r\n").split(delimiter)
        else:
            reader = csv.reader(lines[start : start + 100], delimiter=delimiter, strict=True)
            try:
                yield next(reader)
                taken = reader.line_num
            except csv.Error:
                allowance.spend(_TEXT, sum(map(len, lines[start + 1 : start + reader.line_num])))
                yield [cell.strip().strip('"') for cell in line.split(delimiter, _MAX_COLUMNS)]
        start += taken


def _lines(rows: Iterable[list[str]], allowance: Allowance) -> list[Line]:
    lines = []
    for number, cells in enumerate(rows, 1):
        if not "".join(cells).strip():
            continue
        if any(islice(cells, _MAX_COLUMNS, None)):
            raise TooLargeError(f"Row {number} is over the limit of {_MAX_COLUMNS} columns.")
        del cells[_MAX_COLUMNS:]
        while not cells[-1]:
            cells.pop()
        allowance.spend(_FILLED_LINES)
        allowance.spend(_CELLS, len(cells))
        lines.append(Line(number, cells))
    return lines
