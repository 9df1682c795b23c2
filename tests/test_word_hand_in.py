"""A student's work as a Word file, for forms that take no plain text."""

import re
from base64 import b64decode

import pytest

from fishlab.content.word_files import word_file
from fishlab.learning import code
from harness.classes import zipped
from harness.student import FIRST, Student
from tests.teacher import Teacher


def test_the_word_file_opens_on_another_device_and_on_the_dashboard():
    student = Student(FIRST).work_until("hand-in")
    link = r'download="([^"]+\.docx)"\s+href="data:[^,]+,([^"]+)"'
    name, content = re.search(link, student.html).groups()
    (elsewhere := Student(FIRST)).upload(name, b64decode(content))
    assert code.decode(elsewhere.kept).answers == code.decode(student.kept).answers
    (teacher := Teacher(None)).act("tab", "adding")
    teacher.upload(name, b64decode(content), "work")
    assert "1 row: 1 accepted" in teacher.text


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (word_file("My essay"), "not a fishlab progress code"),
        (word_file("My essay")[:200], "cannot be read"),
        (zipped({"a.txt": "b"}), "cannot be read"),
        (word_file("x" * 4_000_000), "over the limit"),
    ],
    ids=["no code", "cut", "a zip", "huge"],
)
def test_another_file_is_refused_with_its_cause(content, why):
    (student := Student(FIRST)).upload("a.docx", content)
    assert why in student.notice
