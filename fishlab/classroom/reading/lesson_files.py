"""Telling a lesson file from students' work, when both are chosen at once."""

from io import BytesIO
from zipfile import ZipFile

from fishlab.classroom.reading.sheets import Sheet
from fishlab.classroom.reading.submissions import is_a_submission

_OF_A_LESSON = ".toml", ".toml.txt", ".ipynb"
_OF_WORK = ".csv", ".tsv", ".txt", ".xlsx", ".docx", ".html", ".zip"


def is_a_lesson_file(name: str, content: bytes) -> bool:
    """One that a student turned in is not, since its answers would be theirs."""
    try:
        paths = ZipFile(BytesIO(content)).namelist()
    # Whatever is wrong with it is said when it is read as work.
    except Exception:
        return False
    others = [path for path in paths if not path.lower().endswith(_OF_A_LESSON)]
    return len(others) < len(paths) and not (
        any(path.lower().endswith(_OF_WORK) for path in others)
        or any(is_a_submission(Sheet(path)) for path in (name, *paths))
    )
