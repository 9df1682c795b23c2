"""Who handed in a file, from the way that Moodle, Canvas, Brightspace or Blackboard names it."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from fishlab.classroom.people import tidy
from fishlab.classroom.reading.sheets import Sheet

FILE_TITLES = (
    "Student name",
    "Canvas id",
    "Folder",
    "Start of file’s title",
    "End of file’s title",
    "Text",
)
_BLACKBOARD_TITLES = "Student name", "Username", "Submitted", "Text"
_LONGEST_PATH = 500
_MOODLE = r"(?P<moodle>[^/]+?)_\d+_assignsubmission_"
_CANVAS = r"(?P<canvas>[^\W\d_]+)_(?:LATE_|late_)?(?P<account>\d+)_(?:\d+_|text\b)"
_BRIGHTSPACE = r"\d+-\d+ ?- (?P<brightspace>[^/]+?) ?- "
_NAMED = re.compile(rf"(?:^|/)(?:{_MOODLE}|{_CANVAS}|{_BRIGHTSPACE})")
# The word before the time is "attempt", in the teacher's language.
_BLACKBOARD = re.compile(r"_(?P<login>[^_/]+)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})")
_FIRST_LINE_OF_A_COVER = re.compile(r"[^:]+: (?P<name>.+) \((?P<login>[^()]+)\)")


class Submissions:
    """Blackboard puts a cover sheet, which has the student's name, beside each attempt's files."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        self._covers: dict[str, tuple[str, str]] = {}
        self._with_files: set[str] = set()
        for sheet in sheets:
            if not (attempt := _attempt(sheet)):
                continue
            if not _is_a_cover(sheet):
                self._with_files.add(attempt)
            elif found := _FIRST_LINE_OF_A_COVER.fullmatch(_first_line(sheet)):
                self._covers[attempt] = found["name"], found["login"]

    def covers_other_files(self, sheet: Sheet) -> bool:
        return _is_a_cover(sheet) and _attempt(sheet) in self._with_files

    def as_a_row(self, sheet: Sheet, text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Its titles and cells. Whether one of them is a name is judged as for any column."""
        path = PurePosixPath(_path(sheet))
        if found := _BLACKBOARD.search(str(path)):
            name, login = self._covers.get(_attempt(sheet), ("", found["login"]))
            time = "{}-{}-{} {}:{}:{}".format(*found["time"].split("-"))
            return _BLACKBOARD_TITLES, (tidy(name), tidy(login), time, text)
        if found := _NAMED.search(str(path)):
            name = found["moodle"] or found["canvas"] or found["brightspace"]
            return FILE_TITLES, (tidy(name), found["account"] or "", "", "", "", text)
        first, *others = _pieces(path.stem)
        parts = path.parent.name, first, others[-1] if others else ""
        return FILE_TITLES, ("", "", *map(tidy, parts), text)


def is_a_submission(sheet: Sheet) -> bool:
    """A teacher's own export can have a name of the same shape, such as bio_3_2026_form.csv."""
    is_an_export = re.search(r"\.(csv|tsv|xlsx)(,|$)", _path(sheet), re.IGNORECASE)
    return not is_an_export and bool(_NAMED.search(_path(sheet)) or _attempt(sheet))


def _path(sheet: Sheet) -> str:
    return sheet.origin[:_LONGEST_PATH]


def _attempt(sheet: Sheet) -> str:
    """What the names of all the files in one attempt on Blackboard start with."""
    found = _BLACKBOARD.search(_path(sheet))
    return sheet.origin[: found.end()] if found else ""


def _is_a_cover(sheet: Sheet) -> bool:
    return sheet.origin == f"{_attempt(sheet)}.txt"


def _first_line(sheet: Sheet) -> str:
    return tidy(sheet.delimiter.join(sheet.lines[0].cells)) if sheet.lines else ""


def _pieces(title: str) -> list[str]:
    """A form adds the sender to a file's title, after a hyphen or an underscore."""
    title = re.sub(r" ?\(\d+\)$", "", title)
    if " " in title.partition("_")[2] and title.count("_") == 1 and " - " not in title:
        return re.sub(r" \d+$", "", title).split("_")
    return title.replace("_", " ").split(" - ")
