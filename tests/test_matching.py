"""Whose grade is whose."""

import re
from dataclasses import dataclass
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fishlab.classroom.batch.grades import BatchGrades
from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.people import Person
from fishlab.classroom.records.schemes import Scheme
from harness.classes import QUESTIONS, as_csv, code_of, parsed
from tests.gradebooks import (
    CODES,
    EMAILS,
    NAMES,
    RIGHT,
    ROSTER,
    canvas_rows,
    form_of,
    grades,
    in_moodle,
)

LISTED = [
    Person("Doe, Sam", number="0042", login="sdoe"),
    Person("Li, Alex", "ali1@sch.example", "70001"),
    Person("Li, Alex", login="ali2"),
    Person("Kim, Alex", login="akim1"),
    Person("Kim, Alexander", login="akim2"),
    Person("Garcia Lopez, Maria", number="70005", login="mgarcia"),
    Person("Smith, Jane", "jsmith@sch.example", "70006"),
    Person("Smith, Jonathan", login="jsmith2"),
    Person("O’Neil, Thomas Søren", login="toneil"),
    Person("Roy, Paula", login="proy"),
    Person("Ng, Bo", "family@home.example"),
    Person("Ng, Cy", "family@home.example"),
    Person("King, Martin, Jr."),
]


@pytest.mark.parametrize(
    ("who", "place"),
    [
        (Person("sam DOE"), 0),
        (Person("42"), 0),
        (Person("Martin King Jr"), 12),
        (Person(number="００４２"), 0),
        (Person("Sam Doe", "reef.fan@gmail.example"), 0),
        (Person("Samuel Doe", "sdoe@home.example"), 0),
        (Person("Sam", "sdoe@students.sch.example"), 0),
        (Person("Alex Li", "ALI1@sch.example"), 1),
        (Person("Fishy McFish", "ali1@sch.example"), 1),
        (Person("Lexi Li", number="70001"), 1),
        (Person("Alex Li", "ali2@sch.example"), 2),
        (Person("Alex Kim", "akim2@sch.example"), 4),
        (Person("Alexander Kim"), 4),
        (Person("Maria Garcia", "mgarcia@sch.example"), 5),
        (Person("Tom Oneil", "toneil@shc.example"), 8),
        (Person("thomas soren o'neil"), 8),
        (Person("Cy Ng", "family@home.example"), 11),
        *(
            (unsure, None)
            for unsure in [
                Person(),
                Person("Sam"),
                Person("Samuel Doe"),
                Person("Sam", "sdoe@gmail.example"),
                Person(email="sdoe@sch.example"),
                Person("Sam Doe", "sdoe2@sch.example"),
                Person("Sam Doe", "samd@students.sch.example"),
                Person("Alex Li"),
                Person("Alex Kim"),
                Person("Alex Kim", "akim2@gmail.example"),
                Person("Jon Smith", "jsmith@gmail.example"),
                Person("J Smith", "jsmith@gmail.example"),
                Person("Jon Smith", "jsmith@sch.example"),
                Person("Mariana Garcia", "mgarcia@gmail.example"),
                Person("Jonathon Smith", "ali1@sch.example"),
                Person("Paul Roy", "proy@sch.example"),
                Person("Jane Smith", number="70009"),
                Person("Jane Smith", number="70005"),
                Person("Zed Quinn", number="70005"),
                Person(email="jsmith@sch.example", number="70005"),
                Person(email="family@home.example"),
            ]
        ),
    ],
    ids=str,
)
def test_matching_never_guesses(who, place):
    assert Directory(LISTED).find(who).place == place


def test_twins_are_told_apart_by_their_logins():
    listed = [("Kim, Alex", "akim1"), ("Kim, Alexander", "akim2"), ("Kim, Al", "akim3")]
    form = form_of(Name=["Alex Kim"] * 2, Email=["akim2@sch.example", "akim1@sch.example"])
    assert grades(form, canvas=canvas_rows(listed)).marks == [6, 3, None]


def test_a_short_name_is_sure_once_the_longer_ones_owner_has_used_theirs():
    listed = canvas_rows([("Kim, Alex", "a"), ("Kim, Alexander", "b")])
    assert grades(form_of(Name=["Alex Kim", "Alexander Kim"]), canvas=listed).marks == [3, 6]
    assert grades(form_of(Name=["Alex Kim"]), canvas=listed).marks == [None, None]


@pytest.mark.parametrize("login", ["alex.li1@school.example", "alex.li1"])
def test_a_namesake_from_another_class_is_listed_and_not_graded(login):
    form = form_of(Name=["Alex Li"], Email=["alex.li2@school.example"])
    made = grades(form, canvas=canvas_rows([("Li, Alex", login)]))
    assert made.marks == [None]
    assert (
        "Not graded: Alex Li (alex.li2@school.example). Same name, but another login" in made.said
    )


@pytest.mark.parametrize(
    ("columns", "mark"),
    [
        ({"Name": ["Maya Ortiz"] * 2}, None),
        ({"Name": ["Maya Ortiz"] * 2, "Email": ["a@home.example", "b@home.example"]}, None),
        ({"Name": ["Maya Ortiz"] * 2, "Email": ["a@home.example"] * 2}, 3),
        ({"Name": ["Maya Ortiz"] * 2, "Student ID": [70001] * 2}, 3),
        ({"Name": ["Maya Ortiz"] * 2, "Student ID": ["", 70001]}, 6),
    ],
    ids=["a name", "two emails", "one email", "one id", "an id outranks a name"],
)
def test_a_second_attempt_never_silently_replaces_the_first(columns, mark):
    assert grades(form_of(**columns), canvas=canvas_rows()).marks == [mark, None, None]


@pytest.mark.parametrize(
    ("later", "earlier", "mark"),
    [
        ("3/5/2026 9:00:00", "3/4/2026 9:00:00", 6),
        ("2026/03/04 1:00:00 PM EST", "2026/03/04 12:30:00 PM EST", 6),
        ("13.04.2026 09:00", "28.03.2026 09:00", 6),
        ("1 April 2026 9:00 AM", "4 March 2026 9:00 AM", 6),
        ("4/3/2026 9:00:00", "3/4/2026 9:00:00", 3),
    ],
    ids=["US", "afternoon", "German", "Moodle", "either way round, so by row"],
)
def test_the_first_handed_in_is_the_earliest_though_listed_last(later, earlier, mark):
    form = form_of(Timestamp=[later, earlier], Email=["mortiz@s.example"] * 2, Name=NAMES[:1] * 2)
    assert grades(form, canvas=canvas_rows()).marks == [mark, None, None]


@pytest.mark.parametrize(
    "typed", [{"Your name": [NAMES[1], NAMES[0]]}, {"School email": [EMAILS[1], EMAILS[0]]}]
)
def test_work_sent_from_a_friends_account_does_not_grade_the_friend(typed):
    form = form_of(Email=EMAILS[:1] * 2, Name=NAMES[:1] * 2, **typed)
    assert grades(form, roster=ROSTER).rows[1:] == [[EMAILS[0], in_moodle()[1]]]


def test_canvass_own_ids_tell_namesakes_apart():
    listed = canvas_rows([("Li, Alex", "a"), ("Li, Alex", "b"), ("Ng, Bo", "c")])
    report = form_of(name=["Alex Li", "Alex Li", "Bo Ng"], id=[101, 100, 999])
    files = {
        f"{who}_7_code.txt": c
        for who, c in zip(["lialex_101", "lialex_100", "ngbo_999"], CODES, strict=True)
    }
    assert grades(report, canvas=listed).marks == grades(files, canvas=listed).marks == [6, 3, None]


def test_one_code_from_two_students_grades_neither_unless_one_has_their_own():
    form = form_of(Name=NAMES[:2], Code=[CODES[0]] * 2)
    assert grades(form, canvas=canvas_rows()).marks == [None, None, None]
    form = form_of(Name=[*NAMES[:2], NAMES[0]], Code=[CODES[1], CODES[1], CODES[0]])
    assert grades(form, canvas=canvas_rows()).marks == [3, 6, None]


def test_a_code_sent_again_with_its_address_put_right_is_graded():
    emails = ["mayo@school.example", EMAILS[0]]
    form = form_of(Name=[NAMES[0]] * 2, Email=emails, Code=[CODES[0]] * 2)
    assert grades(form, roster=ROSTER).rows[1:] == [[EMAILS[0], in_moodle()[0]]]


def test_a_roster_leads_from_an_address_to_canvas():
    assert grades(form_of(Email=EMAILS), canvas=canvas_rows()).marks == [None] * 3
    assert grades(form_of(Email=EMAILS), canvas=canvas_rows(), roster=ROSTER).marks == RIGHT


def in_sections(labels, sections, **columns):
    """Each student hands in under their own name, with these classes in their codes."""
    names = [f"{given} Roe" for given in ("Ana", "Ben", "Cleo", "Dev", "Eli")]
    export = canvas_rows([(name, f"s{n}@school.example") for n, name in enumerate(names)])
    export = export[:2] + [
        [*row[:4], one, ""] for row, one in zip(export[2:], sections, strict=False)
    ]
    codes = [code_of(n, 0, QUESTIONS, class_label=label) for n, label in enumerate(labels)]
    return grades(form_of(Name=names, Code=codes, **columns), canvas=export)


@pytest.mark.parametrize(
    ("labels", "sections", "asked"),
    [
        (["Period 5", "Period 3", "Period 3"], ["Period 3"] * 3, [0]),
        (["Period 5"], ["Period 3"], [0]),
        (["P5", "P3"], ["Biology - 3rd Period"] * 2, [0]),
        (["Block B", "Block A"], ["Block A"] * 2, [0]),
        (["Period 5", "Period 3"], ["Period 3", "Period 5"], [0, 1]),
        (["Eels", "Eels", "Eels", "Rays", "Rays"], ["X", "Y", "Y", "X", "X"], [0]),
        (["Period 5", "Period 3"], ["Period 3 and Period 05", "Period 3"], []),
        (["Period 5"] * 3, ["Period 3"] * 3, []),
        (["Period 5", "Period 3", ""], ["BIO-101"] * 3, []),
        (["Biology"] * 3, ["Honors", "Regular", "Regular"], []),
        (["", ""], ["Period 3", "Period 5"], []),
    ],
    ids=str,
)
def test_a_name_alone_does_not_reach_into_another_section(labels, sections, asked):
    made = in_sections(labels, sections)
    assert [place for place, mark in enumerate(made.marks) if mark is None] == asked
    assert made.said.count("Same name, but the code is from") == len(asked)


def test_an_address_outranks_the_section():
    assert in_sections(["Period 5"], ["Period 3"], Email=["s0@school.example"]).marks == [QUESTIONS]


GIVEN = {"Alex": "Alex", "Alexander": "Alex", "Jane": "Jane", "Jonathan": "Jon", "Maria": "Maria"}
SURNAMES = ["Kim", "Smith", "Garcia", "Garcia Lopez"]


@dataclass(frozen=True)
class Pupil:
    number: int
    given: str
    surname: str
    is_listed: bool

    @property
    def name(self):
        return f"{self.given} {self.surname}"

    @property
    def login(self):
        return f"{self.given[0]}{self.surname.split()[0]}{self.number}".lower()

    @property
    def email(self):
        return f"{self.login}@sch.example"


@cache
def _code(number, right):
    return code_of(number, 0, right)


@st.composite
def classes(draw):
    """Few names, so that twins and namesakes are common. Each pupil's score is their own number.

    A stranger gives their school address: with a listed name and no more, nobody could tell.
    """
    people = st.tuples(st.sampled_from(list(GIVEN)), st.sampled_from(SURNAMES), st.integers(0, 3))
    drawn = draw(st.lists(people, min_size=2, max_size=QUESTIONS))
    pupils = [Pupil(n, *who[:2], n == 1 or who[2] > 0) for n, who in enumerate(drawn, 1)]
    rows, has_ids = [], draw(st.booleans())
    for pupil in pupils:
        short = f"{GIVEN[pupil.given]} {pupil.surname.split()[0]}"
        ways = [pupil.name, short, f"{pupil.surname}, {pupil.given}".upper(), pupil.name + "h", ""]
        name = draw(st.sampled_from(ways))
        for _ in range(draw(st.sampled_from([0, 1, 1, 1, 2]))):
            home = f"{pupil.login.rstrip('0123456789')}@gmail.example"
            slips = [pupil.email.replace("sch.", "shc."), f"x{pupil.email}", home, ""]
            email = draw(st.sampled_from([pupil.email] * 3 + slips * pupil.is_listed))
            number = draw(st.sampled_from(["", 70000 + pupil.number, 79999])) if has_ids else ""
            sent = _code(len(rows), pupil.number)
            rows.append(
                (pupil, [name, email, number, sent if draw(st.integers(0, 9)) else sent[:99]])
            )
    return pupils, draw(st.permutations(rows))


@settings(max_examples=300)
@given(school=classes(), is_canvas=st.booleans())
def test_no_grade_lands_on_the_wrong_person_and_every_row_is_accounted_for(school, is_canvas):
    pupils, rows = school
    listed = [pupil for pupil in pupils if pupil.is_listed]
    if not any(cells[3].endswith("FIN") for _, cells in rows):
        return
    form = as_csv([["Name", "Email", "Student ID", "Code"], *(cells for _, cells in rows)])
    table = canvas_rows([])[:2] + [
        [
            f"{p.surname}, {p.given}",
            p.number,
            70000 + p.number,
            p.email if p.number % 2 else p.login,
            "A",
            "",
        ]
        for p in listed
    ]
    roster = [
        ["Name", "ID number", "Email"],
        *([p.name, 70000 + p.number, p.email] for p in listed),
    ]
    gradebook = "list.csv", as_csv(table if is_canvas else roster).encode()
    canvas, people = (gradebook, None) if is_canvas else (None, gradebook)
    made = BatchGrades(
        [("form.csv", form.encode())], canvas, people, "", Scheme("post-quiz", QUESTIONS), None
    )

    [(_, file)] = made.files
    written = parsed(file.text)
    marks = (
        {int(row[1]): float(row[5]) for row in written[2:] if row[5]}
        if is_canvas
        else {
            next(p.number for p in listed if p.email == key): float(mark)
            for key, mark in written[1:]
        }
    )
    assert all(number == mark for number, mark in marks.items())
    for pupil in listed:
        own = [cells for who, cells in rows if who == pupil and cells[3].endswith("FIN")]
        if own and all(cells[:2] == [pupil.name, pupil.email] for cells in own):
            assert pupil.number in marks
    receipt, entries = made.batch.receipt, file.entries
    assert sorted(row.number for row in receipt.rows) == list(range(2, len(rows) + 2))
    assert len(entries) + len(receipt.rejected) == len(rows)
    assert len(re.findall("Not graded|Not counted", made.as_text())) == len(entries) - len(marks)
