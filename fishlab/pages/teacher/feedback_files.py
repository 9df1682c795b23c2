"""A class's feedback as a zip: a file for each student, and a list of who gets which."""

import re
import unicodedata
from collections.abc import Iterable
from io import BytesIO
from itertools import count
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from fishlab.classroom.records.students import Student
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.pages import markup
from fishlab.pages.shared.feedback import Feedback, feedback_pages

LIST_NAME = "TEACHER ONLY - who gets what.csv"
# At four bytes a letter, both still fit the 255 that a file's name may have.
_LONGEST_CLASS, _LONGEST_NAME = 20, 38
_IN_A_NAME = " -'’"


class Addressed(NamedTuple):
    student: Student
    feedback: Feedback
    # Empty where there is no site to open it.
    link: str


def feedback_zip(everyone: Iterable[Addressed]) -> bytes:
    packed = BytesIO()
    taken: set[str] = set()
    rows = [["Class", "Student", "Email", "Made-up name", "File", "Link"]]
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for student, feedback, link in sorted(everyone, key=_order):
            name, person = _file_name(student, taken), student.person
            title, page = feedback.attempt.lesson.plan.title, feedback_pages([feedback])
            archive.writestr(name, markup.render("teacher/feedback_file", title=title, page=page))
            class_name = student.hand_in.class_name
            rows.append([class_name, str(person), person.email, student.alias, name, link])
        has_links = any(row[-1] for row in rows[1:])
        archive.writestr(LIST_NAME, spreadsheet_csv(row if has_links else row[:-1] for row in rows))
    return packed.getvalue()


def _order(one: Addressed) -> tuple[str, ...]:
    """The same at every download, so that namesakes keep their numbers."""
    return one.student.hand_in.class_name, str(one.student.person).casefold(), one.student.alias


def _file_name(student: Student, taken: set[str]) -> str:
    """Namesakes are numbered, as are names that a disk which ignores case would take for one."""
    who = _plain(str(student.person) or student.alias, _LONGEST_NAME)
    stem = f"{_plain(student.hand_in.class_name, _LONGEST_CLASS)} - {who}"
    names = (f"{stem}{f' ({number})' * (number > 1)}.html" for number in count(1))
    name = next(one for one in names if _as_on_disk(one) not in taken)
    taken.add(_as_on_disk(name))
    return name


def _plain(text: str, longest: int) -> str:
    """Letters with their marks, and digits: nothing that a path or a shell reads as its own."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in _IN_A_NAME else " " for c in text)
    return re.sub(" +", " ", "".join(kept)).lstrip(_IN_A_NAME)[:longest].rstrip() or "unnamed"


def _as_on_disk(name: str) -> str:
    return unicodedata.normalize("NFKD", name).casefold()
