import json
import shutil
import sqlite3
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from fishlab.classroom.backups import backup
from fishlab.classroom.batch.report import Batch
from fishlab.classroom.class_work import ClassWork
from fishlab.classroom.demo import demo_attempts
from fishlab.classroom.intake.importing import take_in
from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.records.database import FILE_NAME
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Pairing, Store
from fishlab.cli import main
from fishlab.content.copies import copy_lessons
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue
from harness.classes import (
    QUESTIONS,
    as_csv,
    code_of,
    finished,
    form,
    form_rows,
    parsed,
    xlsx,
    zipped,
)
from harness.student import FIRST
from tests.later_release import ask_another_question

SAMPLES = Path(__file__).parent / "samples"
CODES = [code_of(n) for n in range(4)]
# The first row has no code, so it must not be taken for the header or a title.
ROWS = form_rows(["I forgot", *CODES])
CLEAN = as_csv(ROWS)


def counts(receipt):
    return len(receipt.accepted), len(receipt.duplicate), len(receipt.rejected)


def students(batch):
    return {student.alias: student for cohort in batch.cohorts for student in cohort.students}


def add(store, content, name=""):
    return take_in(read_rows([("form.csv", content)]), store, Library(store.lessons()), name)


EXPORTS = {
    "linked sheet": CLEAN.encode(),
    "download": as_csv(
        [["Timestamp", "Username", "Name", "Code [Score]"], *ROWS[1:]], quoting=1
    ).encode(),
    "zip": zipped({"Reef.csv": CLEAN, "__MACOSX/._Reef.csv": b"\0\5"}),
    "microsoft": xlsx(
        [["ID", "Start time", "Email", "Name", "Name2", "Name up to five\nfish"]]
        + [[n, time, email, None, name, one] for n, (time, email, name, one) in enumerate(ROWS[1:])]
    ),
    "semicolons": as_csv(ROWS, delimiter=";").encode("cp1252"),
    "utf-16 tabs": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "stated separator": b"sep=;\r\n" + as_csv(ROWS, delimiter=";").encode(),
    "titles and gaps": as_csv(
        [["Reef lesson codes"], ["Teacher name", "Ms Ito"], [], *ROWS[:3], [""] * 4, *ROWS[3:], []]
    ).encode(),
    "wrapped in its cell": as_csv(
        [[*row[:3], "\n".join(textwrap.wrap(row[3], 60))] for row in ROWS]
    ).encode(),
    "a quote never closed": CLEAN.replace("I forgot", '"I forgot').encode(),
    "utf-16 without a mark": as_csv(ROWS, delimiter="\t").encode("utf-16-be"),
    "long writing": as_csv([[*row, "a; b\nc; d\te\n" * 9] for row in ROWS], quoting=1).encode(),
    "commas in the writing": as_csv(
        [[*ROWS[0], "Why"]] + [[*row, "a, b\nc, d\ne, f"] for row in ROWS[1:]], delimiter=";"
    ).encode(),
    "two exports joined": (as_csv(ROWS[:3]) + "\ufeff" + as_csv([ROWS[0], *ROWS[3:]])).encode(),
    "an address that all share": as_csv(
        [["Send to", *ROWS[0]]] + [["bio@x.example", *row] for row in ROWS[1:]]
    ).encode(),
    "a partner's code first": as_csv(
        [["Partner's code", *ROWS[0]], ["", *ROWS[1]]]
        + [[CODES[n ^ 1], *row] for n, row in enumerate(ROWS[2:])]
    ).encode(),
    "a partner's email first": as_csv(
        [["Partner email", *ROWS[0]]] + [["p@x.example", *row] for row in ROWS[1:]]
    ).encode(),
}


@pytest.mark.parametrize("layout", EXPORTS)
def test_every_layout_reads_the_same(layout):
    batch = Batch([("export", EXPORTS[layout])])
    assert counts(batch.receipt) == (4, 0, 1)
    assert {alias: one.person for alias, one in students(batch).items()} == {
        finished(n).alias: Person(f"Zoë Number{n + 1}", f"s{n + 1}@school.example")
        for n in range(4)
    }


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(CODES),
        " ".join(CODES),
        "\n\n".join("> " + "\n> ".join(textwrap.wrap(one, 70)) for one in CODES),
        "\n".join("\n".join(textwrap.wrap(f"Mine is {one}", len(one) - 2)) for one in CODES),
    ],
    ids=["lines", "spaces", "quoted mail", "short last line"],
)
def test_pasted_codes(text):
    assert counts(Batch([("Pasted", text.encode())]).receipt) == (4, 0, 0)


def test_words_that_look_like_the_ends_of_a_code_join_no_rows():
    rows = [
        ["Name", "Favourite and code"],
        ["Al", CODES[0], "PARROTFISH"],
        ["FINN", CODES[1][:200]],
        ["GRIFFIN", "I forgot"],
        ["Bo", CODES[2][:200]],
        ["DUFFIN", CODES[3]],
    ]
    batch = Batch([("form.csv", as_csv(rows).encode())])
    assert counts(batch.receipt) == (2, 0, 3)
    assert {one.person.name for one in students(batch).values()} == {"Al", "DUFFIN"}


def test_a_letter_around_a_code_is_one_row():
    letter = f"Hi Ms Lee,\nHere is my code:\n{CODES[0]}\nThanks, Sam"
    assert counts(Batch([("mail.txt", letter.encode())]).receipt) == (1, 0, 0)


def test_a_pile_of_files_with_strays_among_them():
    files = [(f"{n}.txt", one.encode()) for n, one in enumerate(CODES)]
    strays = {
        "a.pdf": b"%PDF-1.4",
        "b.txt": b"",
        "c.zip": zipped({"x": CLEAN})[:200],
        "d.txt": b"hi\nthere",
    }
    receipt = Batch([*files, *strays.items()]).receipt
    assert counts(receipt) == (4, 0, 4)
    assert [row.origin for row, _ in receipt.rejected] == list(strays)


def test_fifteen_bad_rows_in_150_cost_fifteen_and_each_is_named():
    faults = [
        (lambda one: one[:200], "Part of this code is missing"),
        (lambda one: one[:90] + one[91:], "changed"),
        (lambda one: "", "no code"),
        (lambda one: "FISH7" + one[5:], "newer"),
        (lambda one: one.lower(), "changed"),
    ]
    codes = [faults[n // 10 % 5][0](code_of(n)) if n % 10 == 0 else code_of(n) for n in range(150)]
    receipt = Batch([("form.csv", form(codes))]).receipt
    assert counts(receipt) == (135, 0, 15)
    for index, (row, reason) in enumerate(receipt.rejected):
        assert row.origin == f"form.csv, row {10 * index + 2}"
        assert faults[index % 5][1] in reason


@given(
    st.lists(
        st.sampled_from(CODES) | st.text(st.characters(codec="utf-8", exclude_characters="\0")),
        min_size=1,
        max_size=8,
    )
)
def test_every_row_is_accounted_for(cells):
    accepted, duplicate, rejected = counts(Batch([("form.csv", form(cells))]).receipt)
    assert (accepted, accepted + duplicate + rejected) == (len(set(cells) & set(CODES)), len(cells))


@given(st.binary(max_size=200), st.sampled_from(list(EXPORTS)), st.integers(0, 3000))
def test_a_damaged_file_never_raises(junk, layout, place):
    content = EXPORTS[layout]
    assert counts(Batch([("x", content[:place] + junk + content[place + 20 :])]).receipt)[0] <= 4


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (b"x" * 8_000_001, "8 MB"),
        (zipped({"a": "0" * 41_000_000}), "40 MB"),
        (form(["x"] * 5001), "5,000 rows"),
    ],
    ids=["bytes", "unzipped", "rows"],
)
def test_limits(content, limit):
    with pytest.raises(ValueError, match=limit):
        read_rows([("big", content)])


def test_importing_again_changes_nothing_and_a_late_code_adds_one(tmp_path):
    add(Store(tmp_path), form(CODES[:3]))
    store = Store(tmp_path)
    before = store.hand_ins()
    assert counts(add(store, form(CODES[:3]), "Another name")) == (0, 3, 0)
    assert (store.hand_ins(), store.classes()) == (before, ["Period 3"])
    assert counts(add(store, form(CODES))) == (1, 3, 0)


@pytest.mark.parametrize(
    ("codes", "counting"),
    [
        ([code_of(0, at="play", edits=9), code_of(0)], 1),
        ([code_of(0), code_of(0, at="play", edits=999)], 0),
        ([code_of(0, edits=50), code_of(0, edits=51)], 1),
        ([code_of(0, at="play"), code_of(1)], 1),
        ([code_of(0, post=2), code_of(1, post=QUESTIONS)], 0),
    ],
)
def test_which_of_a_students_codes_counts(codes, counting):
    rows = [["Email", "Code"], ["ana@x.example", codes[0]], ["Ana@X.example ", codes[1]]]
    batch = Batch([("form.csv", as_csv(rows).encode())])
    assert counts(batch.receipt) == (1, 1, 0)
    assert [one.hand_in.code for one in students(batch).values()] == [codes[counting]]


def test_a_partners_code_pasted_by_mistake_still_counts_for_the_partner():
    rows = [["ana@x.example", CODES[1]], ["ana@x.example", CODES[0]], ["ben@x.example", CODES[1]]]
    batch = Batch([("form.csv", as_csv(rows).encode())])
    bens = students(batch)[finished(1).alias]
    assert (bens.person.email, bens.also_from[0].email) == ("ben@x.example", "ana@x.example")
    assert [(row.origin, why[:12]) for row, why in batch.receipt.duplicate] == [
        ("form.csv, row 1", "Someone else")
    ]


def test_own_content_is_asked_for_kept_and_never_pooled_with_ours(tmp_path):
    list(copy_lessons(folder := tmp_path / "content"))
    ask_another_question(folder)
    [own] = demo_attempts(Catalogue(folder).lesson(FIRST), 1, seed=9)
    own.progress.class_label = "Period 3"
    rows = read_rows([("form.csv", form([*CODES, code.encode(own.progress)]))])
    store, library = Store(tmp_path), Library()
    assert len(take_in(rows, store, library).waiting) == 1
    library.add_folder(folder)
    assert counts(take_in(rows, store, library)) == (0, 5, 0)
    exported = backup.export_class("Period 3", store, library)
    shutil.rmtree(folder)
    backup.restore(exported.encode(), elsewhere := Store(), Library())
    for kept in store, elsewhere:
        assert [
            len(c.students) for c in ClassWork(kept, Library(kept.lessons()), None).cohorts
        ] == [4, 1]


def test_a_deleted_class_leaves_no_trace_and_can_be_restored(tmp_path):
    store = Store(tmp_path)
    add(store, form(CODES[:2]))
    add(store, CODES[2].encode(), "Period 4")
    store.set_roster("Period 3", [Person("Zoë Roster")])
    store.pair("Period 3", finished(0).alias, Pairing("student", Person("Zoë Roster")))
    exported = backup.export_class("Period 3", store, Library())
    store.delete_class("Period 3")
    assert store.classes() == ["Period 4"]
    assert not any("Zoë".encode() in path.read_bytes() for path in tmp_path.iterdir())
    for _ in range(2):
        backup.restore(exported.encode("utf-16"), store, Library())
    assert backup.export_class("Period 3", store, Library()) == exported


def test_newer_and_damaged_stores_are_refused_untouched(tmp_path):
    Store(tmp_path).db.executescript("PRAGMA user_version = 99")
    with pytest.raises(ValueError, match="newer fishlab"):
        Store(tmp_path)
    (damaged := tmp_path / "damaged").mkdir()
    (damaged / FILE_NAME).write_text("not a database" * 99, "utf-8")
    with pytest.raises(ValueError, match="cannot be opened"):
        Store(damaged)
    assert (damaged / FILE_NAME).read_text("utf-8") == "not a database" * 99
    with pytest.raises(ValueError, match="newer fishlab"):
        backup.restore(b'{"format": "fishlab-class", "version": 99}', Store(), Library())


def test_the_stored_samples_open_whole(tmp_path):
    sqlite3.connect(tmp_path / FILE_NAME).executescript(
        (SAMPLES / "classes-v1.sql").read_text("utf-8")
    )
    stored, restored = Store(tmp_path), Store()
    backup.restore((SAMPLES / "class-v1.json").read_bytes(), restored, Library())
    for store in stored, restored:
        [cohort] = ClassWork(store, Library(store.lessons()), "Period 3").cohorts
        scores = {str(one.person): round(one.percent("post")) for one in cohort.students}
        assert scores == {"Paired Pat": 67, "Zoë Number1": 100, "Live Lee": 44}
        assert [one.person.name for one in store.unread("Period 3")] == ["Cut Cathy"]
        live = LiveClass(store)
        assert cohort.lesson.key in live.saved_codes(live.member("WVQSX2RZ"), cohort.lesson.id)
    assert LiveClass(stored).assignment().lesson_id == FIRST


def test_the_demo_class_and_the_report_from_the_command_line(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, [str(argument) for argument in arguments])

    demo = run("demo-class", "--students", 6, "--seed", 2).stdout
    assert demo == run("demo-class", "--students", 6, "--seed", 2).stdout
    assert parsed(demo)[0] == ["Timestamp", "Email Address", "Progress code"]
    (tmp_path / "demo.csv").write_text(demo, "utf-8")
    (real := tmp_path / "real.csv").write_bytes(
        form([code_of(0, QUESTIONS - 6, QUESTIONS - 3), code_of(1, QUESTIONS - 6, QUESTIONS), "x"])
    )
    out = tmp_path / "out.csv"
    report = json.loads(run("report", tmp_path / "demo.csv", real, "--json", "--csv", out).stdout)
    assert [report[key] for key in ("accepted", "duplicate", "rejected", "matched")] == [8, 0, 1, 2]
    assert report["hake_gain"] == pytest.approx(0.75)
    assert [(g["simulated"], g["students"]) for g in report["groups"]] == [(False, 2), (True, 6)]
    assert len(parsed(out.read_text("utf-8"))) == 9
    assert "Hake’s gain: 0.75" in run("report", real).stdout
    assert "overwrite" in run("report", real, "--csv", real).stderr
    assert "missing.csv" in run("report", "missing.csv").stderr
