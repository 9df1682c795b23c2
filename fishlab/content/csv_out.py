"""CSV going out, in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

BYTE_ORDER_MARK = "\ufeff"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.,]*")


def spreadsheet_csv(rows: Iterable[Sequence[object]]) -> str:
    """The byte-order mark is how Excel knows that the file is UTF-8."""
    return BYTE_ORDER_MARK + verbatim_csv(map(inert_row, rows))


def verbatim_csv(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    out = StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def inert_row(row: Sequence[object]) -> list[object]:
    return [inert(cell) if isinstance(cell, str) else cell for cell in row]


def inert(text: str) -> str:
    """A spreadsheet would run text such as =1+1. After an apostrophe it stays text."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
