"""The other answers in a teacher's form."""

import pytest

from fishlab.classroom.backups import backup
from fishlab.classroom.batch.report import Batch
from fishlab.classroom.people import Person
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.classroom.results.anonymous import NameHider
from fishlab.classroom.results.form_answers import FormAnswer
from harness.classes import as_csv, code_of, parsed, xlsx
from tests.marking import SECOND, work
from tests.teacher import Teacher

ESSAY = (
    "The coral, I think, was the “limit”. " * 60 + "\n\nA second paragraph; it ends <b>here</b>."
)
HEADER = ["Timestamp", "Email", "Name", "Code", "Why?", "Your partner’s name", "Why?"]
ROWS = [
    HEADER,
    ["2/16/2026 7:37:57", "ana@school.example", "Ana Doe", code_of(0), ESSAY, "Ben Roe", "=1+1"],
    ["2/16/2026 7:38:00", "ben@school.example", "Ben Roe", code_of(1), "Short.", "Ana Doe", ""],
]


def by_name(*files):
    header, *rows = parsed(Batch(files).as_csv())
    asked = [place for place, title in enumerate(header) if title.startswith("form: ")]
    return {row[2]: {header[n][6:]: row[n] for n in asked if row[n]} for row in rows}


@pytest.mark.parametrize(
    "file",
    [
        ("form.csv", as_csv(ROWS).encode()),
        ("form.csv", as_csv(ROWS, delimiter=";").encode("cp1252")),
        ("form.csv", as_csv(ROWS).replace("\n\n", "\r\n\r\n").encode("utf-16")),
        ("form.xlsx", xlsx([[cell.replace("=", " =") for cell in row] for row in ROWS])),
    ],
    ids=["plain", "Excel", "Windows", "workbook"],
)
def test_each_answer_comes_whole_with_its_student(file):
    assert by_name(file) == {
        "Ana Doe": {"Why?": ESSAY, "Your partner’s name": "Ben Roe", "Why? (2)": "'=1+1"},
        "Ben Roe": {"Why?": "Short.", "Your partner’s name": "Ana Doe"},
    }


def test_the_later_answer_counts_and_a_blank_does_not_wipe_one():
    again = ["2/17/2026 9:00:00", *ROWS[1][1:4], "Second thoughts.", "", ""]
    found = by_name(("form.csv", as_csv([HEADER, again, *ROWS[1:]]).encode()))["Ana Doe"]
    assert (found["Why?"], found["Why? (2)"]) == ("Second thoughts.", "'=1+1")


@pytest.mark.parametrize("has_own_code", [True, False])
def test_an_answer_never_goes_to_the_student_whose_code_was_borrowed(has_own_code):
    borrowed = ["2/17/2026 9:00:00", *ROWS[2][1:3], code_of(0), "Ben’s words.", "", ""]
    rows = [*ROWS[: 2 + has_own_code], borrowed]
    assert by_name(("form.csv", as_csv(rows).encode()))["Ana Doe"]["Why?"] == ESSAY


def test_the_dashboard_shows_them_after_a_restore_and_hides_names_among_them(tmp_path):
    Teacher(first := tmp_path / "first").upload("form.csv", as_csv(ROWS).encode(), "work")
    exported = backup.export_class("Period 3", Store(first), Library())
    backup.restore(exported.encode(), Store(tmp_path), Library())
    teacher = Teacher(tmp_path)
    assert not any(hidden in teacher.everything() for hidden in ("Ben Roe", "<b>here"))
    teacher.act("tab", "writing")
    assert " ".join(ESSAY.split()) in teacher.text
    teacher.press("names")
    assert "In your form: Your partner’s name" in teacher.text


def test_many_different_forms_do_not_make_a_vast_table():
    files = [
        (
            f"{n}.csv",
            as_csv(
                [
                    ["Name", "Code", *(f"Q{n}.{k}?" for k in range(150))],
                    [f"Al No{'x' * n}", code_of(n), *["yes, it is"] * 150],
                ]
            ).encode(),
        )
        for n in range(4)
    ]
    table = Batch(files).as_csv()
    assert (len(parsed(table)[0]) < 250, table.count("yes, it is")) == (True, 600)


@pytest.mark.parametrize(("other_lesson", "kept"), [(False, "Again."), (True, ESSAY)])
def test_an_answer_sent_again_without_the_code_counts_where_its_lesson_is_certain(
    other_lesson, kept
):
    again = ["2/17/2026 9:00:00", *ROWS[1][1:3], "already sent", "Again.", "", ""]
    second = work(0, SECOND)
    rows = [*ROWS, again] + [[*ROWS[1][:3], second, ESSAY, "", ""]] * other_lesson
    assert by_name(("form.csv", as_csv(rows).encode()))["Ana Doe"]["Why?"] == kept


@pytest.mark.parametrize(
    ("question", "text", "shown"),
    [
        ("Nickname", "Annie", None),
        ("Signature", "A. Doe", None),
        ("Group members", "Ana Doe, Ben Roe, Cy Poe and Di Low", None),
        ("Your file", "https://drive.example/work_Ana%20Doe.txt", "[hidden]"),
        ("Why?", "Ask me,\nAna, at ana@school.example.", "Ask me,\n[hidden], at [hidden]"),
        (
            "Who suffered most?",
            "The manta did, as it has so few young.",
            "The manta did, as it has so few young.",
        ),
    ],
)
def test_with_names_hidden_an_answer_does_not_say_whose_it_is(question, text, shown):
    answer = FormAnswer(question, text).without_names(NameHider([Person("Ana Doe")]))
    assert (answer and answer.text) == shown
