"""Students with chosen answers, and the files that their codes arrive in."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from openpyxl import Workbook

from fishlab.classroom.demo import demo_attempts
from fishlab.content.lessons import Lesson
from fishlab.learning import code
from fishlab.learning.progress import Progress
from harness.student import FIRST, UNIT

Rows = Iterable[Sequence[object]]

LESSON = UNIT[FIRST]
QUESTIONS = len(LESSON.quiz.questions)

_to_come = demo_attempts(LESSON, 10_000, seed=3)
_finished: list[Progress] = []


def finished(number: int) -> Progress:
    """Each has a game to play, so none is made before it is needed."""
    while len(_finished) <= number:
        _finished.append(next(_to_come).progress)
    return deepcopy(_finished[number])


def answers(right: int, lesson: Lesson = LESSON) -> list[int]:
    """The first `right` are right, and the rest are the first wrong choice."""
    keys = [question.key for question in lesson.quiz.questions]
    assert right <= len(keys)
    return keys[:right] + [int(key == 0) for key in keys[right:]]


def code_of(
    number: int,
    pre: int | None = None,
    post: int | None = None,
    at: str = "hand-in",
    class_label: str = "Period 3",
    **changes: Any,
) -> str:
    progress = finished(number)
    for step, field, name in ("play", "games", "games"), ("explain", "written", "explanation"):
        if name in changes:
            setattr(progress.answers[step], field, changes.pop(name))
    progress = msgspec.structs.replace(
        progress, class_label=class_label, steps_done=LESSON.steps.index(at), **changes
    )
    for step, right in ("pre-quiz", pre), ("post-quiz", post):
        if right is not None:
            progress.answers[step].choices = answers(right)
    return code.encode(progress)


def as_csv(rows: Rows, **dialect: Any) -> str:
    out = StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def xlsx(rows: Rows) -> bytes:
    book = Workbook()
    for row in rows:
        book.worksheets[0].append(list(row))
    book.create_sheet("Empty")
    book.save(out := BytesIO())
    return out.getvalue()


def form_rows(codes: Iterable[str]) -> list[list[str]]:
    header = ["Timestamp", "Email Address", "Your name", "Paste it here"]
    return [header] + [
        ["2/16/2026 7:37:57", f"s{n}@school.example", f"Zoë Number{n}", one]
        for n, one in enumerate(codes)
    ]


def form(codes: Iterable[str]) -> bytes:
    return as_csv(form_rows(codes)).encode()


def parsed(text: str, **dialect: Any) -> list[list[str]]:
    return list(csv.reader(StringIO(text.removeprefix("\ufeff"), newline=""), **dialect))


CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (11),Reef lab (4821),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,18.00,(read only)
"Number0, Zoe",100,S0040,zn0,Period 3,-1.00,,80
"Other, Name",101,S0041,s1,Period 3,,3.00,70
"Number2, Zoë",102,S0042,zn2,Period 3,4.00,7.50,60
"Number3, Zoë",103,S0043,zn3,Period 3,4.00,EX,60
"Absent, Al",104,S0044,al,Period 3,2.00,9.00,50
"Student, Test",105,,,Period 3,,,
"""
