"""Rosters, forms and submissions as services save them, where an earlier reading went wrong."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from fishlab.classroom.intake.rosters import read_roster
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.reading.sheets import read_sheet
from fishlab.content.files import parse_toml
from fishlab.content.word_files import word_file
from harness.classes import as_csv, code_of, parsed, xlsx, zipped
from tests.gradebooks import CODES, EMAILS, NAMES, RIGHT, ROSTER, canvas_rows, form_of, grades

FIRSTS, LASTS = zip(*map(str.split, NAMES), strict=True)
IDS = [70001, 70002, 70003]
LOGINS = ["mortiz", "tbrandt", "pnair"]


def roster(text):
    return read_roster(read_sheet("roster.csv", text.encode()), {}).people


def table(*columns, header=None):
    return as_csv([*([header] if header else []), *zip(*columns, strict=True)])


def document(*paragraphs, part="word/document.xml", before=""):
    """Word breaks a paragraph into runs wherever its spell checker has been."""
    plain = ZipFile(BytesIO(word_file("TEXT")))
    parts = {name: plain.read(name).decode() for name in plain.namelist()}
    runs = (f"{one[:50]}</w:t></w:r><w:proofErr/><w:r><w:t>{one[50:]}" for one in paragraphs)
    body = parts.pop("word/document.xml").replace("<w:document", f"{before}<w:document")
    body = body.replace("TEXT", "</w:t></w:r></w:p><w:p><w:r><w:t>".join(runs))
    return zipped(parts | {part: body})


ID_SPELLINGS = ["{}.0", "{},00", "{:,}", "{:,}.00", "#{}", "'{}", '="{}"', "{:.4E}"]


@pytest.mark.parametrize("spelling", ID_SPELLINGS)
def test_an_id_as_a_spreadsheet_writes_it(spelling):
    ids = list(map(spelling.format, IDS))
    for title in "Student ID", "Name", "Öğrenci kodu":
        assert grades(form_of(**{title: ids}), canvas=canvas_rows()).marks == RIGHT, title
    listed = roster(table(ids, EMAILS, header=["Student ID", "Email"]))
    assert [one.number for one in listed] == list(map(str, IDS))


def test_an_id_that_a_spreadsheet_has_rounded_is_nobodys():
    made = grades(
        form_of(**{"Student ID": ["7.0E+04"] * 3}), roster=ROSTER.replace("70001", "70000")
    )
    assert made.said.count("Not graded") == 3


def test_brightspaces_roster():
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "End-of-Line Indicator"]
    marked = ([f"#{one}" for one in column] for column in (IDS, LOGINS))
    assert roster(table(*marked, LASTS, FIRSTS, "###", header=header))[0] == Person(
        "Maya Ortiz", number="70001", login="mortiz"
    )


@pytest.mark.parametrize(
    "columns",
    [
        (LOGINS, LASTS, FIRSTS, IDS, EMAILS),
        ([one.upper() for one in LOGINS], LASTS, FIRSTS, EMAILS),
        (LOGINS, *([f" {one}" for one in column] for column in (LASTS, FIRSTS, EMAILS))),
        (IDS, LOGINS, FIRSTS, LASTS, EMAILS),
        ([1, 2, 3], LASTS, FIRSTS, "FMF", EMAILS),
        (["Biology"] * 3, NAMES, ["Ms Ito"] * 3, EMAILS),
        (EMAILS, [f"{one}27" for one in LOGINS], NAMES, ["Period 3"] * 3),
        (NAMES, ["Rosa Ortiz", "Jan Brandt", "Dev Nair"], EMAILS),
        ([one.lower() for one in FIRSTS], [one.lower() for one in LASTS], EMAILS),
    ],
)
def test_a_roster_with_no_header(columns):
    found = [(one.name.title(), one.email) for one in roster(table(*columns))]
    assert found == list(zip(NAMES, EMAILS, strict=True))


@pytest.mark.parametrize(
    "again",
    [
        "Maya,Ortiz,70001,Maya@School.example",
        "MAYA,ORTIZ,,maya@school.example",
        "Maya,Ortiz,70001,",
        "M.,Ortiz,,maya@school.example",
        ",,,MAYA@SCHOOL.EXAMPLE",
    ],
)
def test_a_student_who_is_listed_twice_is_one(again):
    assert roster(ROSTER + again) == roster(ROSTER)


@pytest.mark.parametrize(
    "other", ["Leo,Ortiz,70004,maya@school.example", "Maya,Ortiz,70004,maya2@school.example"]
)
def test_a_twin_or_a_namesake_is_another_student(other):
    assert len(roster(ROSTER + other)) == 4


@pytest.mark.parametrize(
    "label",
    [
        "Total,3,",
        "Total:,,3",
        ",Total,3",
        "3 students",
        "Total enrolled,,3",
        "Printed,10/15/2026",
        "Summe,3",
        ",,3",
    ],
)
def test_a_total_is_not_a_student(label):
    assert roster(ROSTER + label) == roster(ROSTER)


def test_a_plain_list_loses_its_title_and_total_and_keeps_every_student():
    names = [*NAMES, "Sam Lee 2", "Sum Ting", "Max Count-Smith"]
    assert [one.name for one in roster("\n".join(["Period 3", *names, "Total: 6"]))] == names


@pytest.mark.parametrize(
    "wrapped",
    [
        '<p dir="ltr">{}<br>{}&nbsp;<span style="color: red;">{}</span></p>',
        "<div>Here:</div><div>{}</div><div>{}<wbr>{}</div>",
        "&lt;p&gt;{}&lt;br /&gt;{}&amp;nbsp;{}&lt;/p&gt;",
        "{}&#8203;{}&shy;{}",
        "<{}{}{}>",
    ],
)
def test_a_code_in_an_editors_html(wrapped):
    codes = [wrapped.format(one[:30], one[30:200], one[200:]) for one in CODES]
    names = [f"<p>{name}</p>" for name in NAMES]
    assert grades(form_of(Name=names, Code=codes), canvas=canvas_rows()).marks == RIGHT


def test_a_code_on_several_lines_of_a_workbooks_cell():
    codes = [f"{one[:90]}_x000D_\n{one[90:]}" for one in CODES]
    book = xlsx([["Name", "Code"], *zip(NAMES, codes, strict=True)])
    assert grades({"form.xlsx": book}, canvas=canvas_rows()).marks == RIGHT


def blackboard(n, ending=".txt", word="attempt"):
    return f"Reef_lab_{LOGINS[n]}_{word}_2026-10-15-09-01-0{n}{ending}"


def cover(n, text="There is no student submission text data for this assignment."):
    return f"Name: {NAMES[n]} ({LOGINS[n]})\nAssignment: Reef lab\nSent: Monday, May 4\n\n{text}\n"


def moodle(n, name):
    return f"{NAMES[n]}_90{n}_assignsubmission_file/{name}"


SUBMISSIONS = {
    "Blackboard's text": lambda n: {blackboard(n): cover(n, f"<p>{CODES[n]}</p>")},
    "Blackboard's files": lambda n: {
        blackboard(n, "_my code.docx"): document(CODES[n]),
        blackboard(n): cover(n),
    },
    "Blackboard's files alone, in Dutch": lambda n: {blackboard(n, "_a.txt", "poging"): CODES[n]},
    "Brightspace": lambda n: {f"41{n}-977 - {NAMES[n]} - Oct 15, 2026 901 AM/a.txt": CODES[n]},
    "Word": lambda n: {moodle(n, "reef.docx"): document("Reef lab, part 1", CODES[n], "Thanks")},
    "Word for the web": lambda n: {
        moodle(n, "reef.docx"): document(CODES[n], part="word/document2.xml")
    },
    "Word, over paragraphs": lambda n: {
        f"{NAMES[n]}.docx": document("My name, my work", CODES[n][:100], CODES[n][100:])
    },
    "an earlier code too": lambda n: {moodle(n, "a.txt"): f"{code_of(n, at='play')}\n{CODES[n]}"},
    "Microsoft Forms": lambda n: {f"Question/reef Shy Eel 4_{NAMES[n]}.docx": word_file(CODES[n])},
}


@pytest.mark.parametrize("kind", SUBMISSIONS)
def test_a_zip_of_submissions(kind):
    files = {name: content for n in range(3) for name, content in SUBMISSIONS[kind](n).items()}
    made = grades({"all.zip": zipped(files)}, canvas=canvas_rows())
    assert made.marks == RIGHT
    assert made.said.startswith("3 rows: 3 accepted")


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.pdf", b"%PDF-1.7", "Ask the student for the code itself"),
        ("a.jpg", b"\xff\xd8\xff\xe0JFIF", "Ask the student for the code itself"),
        ("a.odt", zipped({"content.xml": "<a/>"}), "Ask the student for the code itself"),
        ("a.txt", b"", "no progress code"),
        ("a.docx", document("I lost it"), "no progress code"),
        ("a.docx", document("<"), "damaged"),
        ("a.docx", document("x" * 4_000_000), "over the limit"),
        ("a.docx", document("&a;", before='<!DOCTYPE a [<!ENTITY a "b">]>'), "over the limit"),
    ],
    ids=range(8),
)
def test_a_students_file_with_no_code_costs_only_itself(name, content, advice):
    files = {moodle(0, name): content, moodle(1, "a.txt"): CODES[1]}
    made = grades({"all.zip": zipped(files)}, canvas=canvas_rows())
    assert "2 rows: 1 accepted" in made.said
    assert advice in next(line for line in made.said.splitlines() if "(Maya Ortiz):" in line)


def test_a_spreadsheet_or_a_roster_of_another_kind_is_to_be_saved_as_csv():
    assert "Save it as CSV" in read_rows([("form.xls", b"\xd0\xcf" + bytes(99))])[0].problem
    for name, content in ("list.docx", document(*NAMES)), ("list.pdf", b"%PDF-1.7"):
        with pytest.raises(ValueError, match="Save it as CSV"):
            read_sheet(name, content)


@pytest.mark.parametrize(
    "name", ["bio_3_2026_a", "2026-10 - Period 3 - reef", "my_form_export_2026-10-15-09-01-00"]
)
def test_a_teachers_file_that_is_named_like_a_submission(name):
    assert grades({f"{name}.csv": form_of(Name=NAMES[:1])}, canvas=canvas_rows()).marks[0] == 3
    assert len(read_rows([(f"{name}.txt", "\n".join(CODES).encode())])) == 3


def among_other_tabs(rows):
    """After a tab of notes and before one of names, and starting at C3."""
    book = Workbook()
    for line in "Teacher,Ms Ito", "Read me", *"abcdef":
        book.active.append(line.split(","))
    tab = book.create_sheet("Data")
    for row in [], [], *rows:
        tab.append([None, None, *row])
    book.create_sheet("Absent").append(["Al Absent", "al@school.example"])
    book.save(out := BytesIO())
    return out.getvalue()


def test_a_table_among_a_workbooks_other_tabs():
    form = {"form.xlsx": among_other_tabs(parsed(form_of(Name=NAMES)))}
    made = grades(form, canvas=among_other_tabs(canvas_rows()))
    assert made.rows == grades(form_of(Name=NAMES), canvas=canvas_rows()).rows
    assert made.said.startswith("3 rows: 3 accepted")
    sheet = read_sheet("roster.xlsx", among_other_tabs(parsed(ROSTER)))
    assert read_roster(sheet, {}).people == roster(ROSTER)


def test_a_failed_lookup_is_not_an_id():
    listed = roster(ROSTER.replace("70001", "#N/A").replace("70002", "#REF!"))
    assert [one.number for one in listed] == ["", "", "70003"]


def test_a_canvas_id_goes_back_as_canvas_wrote_it():
    export = [[*row[:1], re.sub(r"\d+", r"\g<0>.0", row[1]), *row[2:]] for row in canvas_rows()]
    made = grades(form_of(Name=NAMES), canvas=export)
    assert [row[1] for row in made.rows[2:]] == ["100", "101", "102"]


def test_a_total_in_a_canvas_export_is_not_a_student():
    made = grades(form_of(Name=NAMES), canvas=[*canvas_rows(), ["Average", "", "", "", "", "0"]])
    assert (made.rows[0][-1], "Average" in made.said) == ("Reef lab (4821)", False)


@pytest.mark.parametrize("points", ["1.25E+01", "about 12", "#DIV/0!"])
def test_points_that_cannot_be_read_are_not_guessed(points):
    made = grades(form_of(Name=NAMES), canvas=canvas_rows(columns={"Reef lab (4821)": points}))
    assert (made.raw, f"“{points}” as the points" in made.said) == (None, True)


def test_a_quiz_copied_from_a_chat_program():
    assert parse_toml("```toml\nrevision = 2\n```\n", "quiz.toml") == {"revision": 2}
