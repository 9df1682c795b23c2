"""Whatever is exported is restored, as it was."""

import base64
import json
import re
import sqlite3
import zlib
from contextlib import closing

import pytest

from fishlab.classroom.backups import backup
from fishlab.classroom.backups import rows as records
from fishlab.classroom.intake.importing import take_in
from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.records.database import FILE_NAME, columns_by_table
from fishlab.classroom.records.kept_forms import KeptForms
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import Mark, MarkBook, key_of
from fishlab.classroom.records.schemes import Scheme, Schemes
from fishlab.classroom.records.store import Pairing, Store
from fishlab.classroom.records.students import attempts
from fishlab.environment import DATA_VARIABLE
from fishlab.learning.attempt import Attempt
from fishlab.learning.sent.source import lesson_from
from fishlab.panels.teacher import teacher
from harness.classes import CANVAS, LESSON, QUESTIONS, as_csv, code_of, finished, form, form_rows
from harness.visitor import Visitor
from tests.edited import edited
from tests.support import SAMPLES
from tests.teacher import Teacher, join_class

STAYS_BEHIND = {"assignment", "game_tables", "secrets", "last_import"}
SAID_BY_CLASS_SCHEMES = {"classes", "usual_scheme"}


def add(store, content, name=""):
    return take_in(read_rows([("form.csv", content)]), store, Library(), name)


def restored(text, store=None):
    backup.restore(text.encode(), store := store or Store(), Library())
    return store


def repacked(text, change):
    file = json.loads(text)
    change(inside := json.loads(zlib.decompress(base64.b64decode(file["records"]))))
    file["records"] = base64.b64encode(zlib.compress(json.dumps(inside).encode())).decode()
    return json.dumps(file)


@pytest.fixture
def store(tmp_path):
    """Two classes that share a form, with something in every table that travels."""
    LiveClass(store := Store(tmp_path)).assign("Period 3", LESSON)
    codes = [code_of(n, post=3 + n % 4, class_label=f"Period {3 + n % 2}") for n in range(6)]
    add(store, form([*codes, codes[0][:90]]))
    join_class(tmp_path, "Ana").work_until("play")
    store.set_roster("Period 3", [Person("Pat Paired", "pat@school.example"), Person("Al Absent")])
    store.pair("Period 3", finished(0).alias, Pairing("student", store.roster("Period 3")[0]))
    Schemes(store).keep_usual(Scheme("post-quiz", 20, 50))
    for student in attempts(store.hand_ins(), Library())[0][:6]:
        mark = Mark(comment="Why?")
        for place in range(3):
            mark = mark.scored(student, place, 1)
        MarkBook(store).keep(student.hand_in.class_name, key_of(student), mark)
    MarkBook(store).keep_comment(LESSON.id, "Why?")
    store.set_wordings_together({"Period 3"}, LESSON.key, {"0a1b", "2c3d"})
    store.keep_lesson(sent := lesson_from(edited("Vocabulary")))
    store.sent_lessons.choose("0a1b2c3d", sent.edit)
    return store


def test_every_table_is_known_to_travel_or_to_stay():
    assert set(columns_by_table(Store().db)) == {
        *records.TABLES,
        *STAYS_BEHIND,
        *SAID_BY_CLASS_SCHEMES,
    }


def test_a_backup_puts_back_every_row(store):
    before = records.records_of(store, Library())
    assert [table for table, rows in before.items() if not rows] == []
    again = restored(saved := backup.export_classes(store, Library()))
    assert records.records_of(again, Library()) == before
    assert (again.hand_ins(), Schemes(again).usual()) == (store.hand_ins(), Schemes(store).usual())
    receipt = backup.restore(saved.encode(), again, Library())
    assert (len(receipt.accepted), len(receipt.duplicate)) == (0, 7)
    assert records.records_of(again, Library()) == before


def gradebook_files(folder):
    teacher, files = Teacher(folder), []
    teacher.act("names")
    for name in "Period 3", "Period 4", "":
        teacher.act("class", name)
        for kind in "moodle", "results", "list":
            teacher.act("download-grades", kind)
            files.append(teacher.downloads.pop())
    teacher.upload("canvas.csv", CANVAS.encode(), "canvas")
    teacher.act("download-grades", "canvas")
    return [*files, teacher.downloads.pop()]


def test_every_gradebook_file_is_the_same_after_a_restore(store, tmp_path):
    before = gradebook_files(tmp_path)
    # Of 20 points, half are for the quiz, and half for a point on each part of the writing.
    writing = 3 / sum(len(part.levels) - 1 for part in LESSON.plan.rubric)
    grade = re.search(r"pat@school.example,([\d.]+)", before[0])[1]
    assert float(grade) == pytest.approx(10 * 3 / QUESTIONS + 10 * writing, abs=0.005)
    restored(backup.export_classes(store, Library()), Store(tmp_path / "whole"))
    for name in store.classes():
        restored(backup.export_class(name, store, Library()), Store(tmp_path / "by class"))
    assert gradebook_files(tmp_path / "whole") == before
    assert gradebook_files(tmp_path / "by class")[:6] == before[:6]


def test_a_file_from_before_schemes_takes_the_usual_one(store):
    restored((SAMPLES / "all-classes-v1.json").read_text("utf-8"), store)
    assert Schemes(store).of_class("Biology") == Scheme("post-quiz", 20, 50)


def test_an_export_holds_nothing_of_another_class(store):
    inside = []
    repacked(backup.export_class("Period 4", store, Library()), inside.append)
    assert "Number1" in str(inside)
    assert not any(text in str(inside) for text in ("Period 3", "Number0", "Ana", "Paired"))


def test_a_restored_class_keeps_its_scheme_and_changes_no_others(store):
    add(other := Store(), form([code_of(9)]), "Biology")
    restored(backup.export_class("Period 4", store, Library()), other)
    assert [Schemes(other).of_class(name) for name in other.classes()] == [
        Scheme(),
        Scheme("post-quiz", 20, 50),
    ]
    other.rename_class("Period 4", "Ecology")
    assert Schemes(other).of_class("Ecology").points == 20
    other.rename_class("Ecology", "Biology")
    assert Schemes(other).of_class("Biology") == Scheme()


def test_a_form_that_is_read_another_way_here_is_read_one_way_throughout():
    header, *rows = form_rows([code_of(0), code_of(1, class_label="Period 4")])
    add(here := Store(), as_csv([header, rows[0]]).encode())
    add(there := Store(), as_csv([header, rows[1]]).encode())
    KeptForms(here).choose(tuple(header), 1, "ignored")
    add(here, as_csv([header, rows[0]]).encode())
    restored(backup.export_classes(there, Library()), here)
    assert [one.person for one in here.hand_ins()] == [Person(f"Zoë Number{n}") for n in (0, 1)]


def test_a_code_is_written_once():
    codes = [code_of(n) for n in range(150)]
    add(small := Store(), form(codes[:1]))
    add(large := Store(), form(codes))
    sizes = [len(backup.export_classes(one, Library())) for one in (small, large)]
    assert sizes[1] - sizes[0] < 1.5 * sum(map(len, codes))


def test_a_backup_too_large_for_one_message_or_any_form_is_restored(store, tmp_path, monkeypatch):
    saved = backup.export_classes(store, Library()).encode().ljust(12_000_000)
    monkeypatch.setenv(DATA_VARIABLE, str(tmp_path / "elsewhere"))
    visitor = Visitor(teacher())
    visitor.send(b"left over from an upload that was cut off", type="piece", start=0)
    for start in 0, 4_000_000:
        visitor.send(saved[start : start + 4_000_000], type="piece", start=start)
    upload = {"type": "upload", "purpose": "class", "names": ["all.json"]}
    visitor.send(saved[8_000_000:], start=8_000_000, **upload)
    assert Store(tmp_path / "elsewhere").hand_ins() == store.hand_ins()
    visitor.upload("form.csv", saved, "work")
    assert "limit of 8 MB" in visitor.notice


@pytest.mark.parametrize("sample", ["class-v3.json", "all-classes-v1.json"])
def test_no_game_is_replayed_while_students_could_not_save(tmp_path, monkeypatch, sample):
    store, opened, open_attempt = Store(tmp_path), [], Attempt.__init__

    def save_meanwhile(*given):
        with closing(sqlite3.connect(tmp_path / FILE_NAME, timeout=0)) as student:
            opened.append(student.execute("BEGIN IMMEDIATE"))
        open_attempt(*given)

    monkeypatch.setattr(Attempt, "__init__", save_meanwhile)
    assert restored((SAMPLES / sample).read_text("utf-8"), store).hand_ins()
    assert opened


@pytest.mark.parametrize(
    ("table", "column", "value"),
    [
        ("form_rows", "number", 10**30),
        ("form_rows", "cells", "{"),
        ("form_rows", "form", 99),
        ("forms", "roles", '["ruler"]'),
        ("rosters", "name", "\ud800"),
        ("rosters", "name", "\0" * 500),
        ("hand_ins", "code", [1] * 9),
        ("hand_ins", "member", "NOBODY"),
        ("hand_ins", "name) --", "x"),
        ("marks", "class", "No such class"),
        ("pairings", "kind", "pirate"),
        ("open_lessons", "seed", "seven"),
        ("members", "name", None),
        ("class_schemes", "points", -1.0),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_file_with_a_wrong_value_is_refused_and_adds_nothing(store, table, column, value):
    saved = backup.export_classes(store, Library())
    saved = repacked(saved, lambda inside: inside[table][0].update({column: value}))
    with pytest.raises(ValueError, match="cut short or damaged"):
        restored(saved, other := Store())
    assert not other.classes()


def test_any_change_to_the_packed_records_is_noticed(store):
    saved = backup.export_class("Period 3", store, Library())
    for place in range(saved.index('"records"') + 20, len(saved) - 10, 251):
        for damaged in saved[:place] + saved[place + 4 :], saved[:place] + '"}':
            with pytest.raises(ValueError, match="damaged"):
                restored(damaged)


@pytest.mark.parametrize(
    "damage", [('"name":"', '"name":"\\ud800'), ('"number":2', f'"number":{10**30}')]
)
def test_an_earlier_file_with_half_a_character_or_a_huge_number_is_refused(damage):
    sample = (SAMPLES / "class-v3.json").read_text("utf-8")
    with pytest.raises(ValueError, match="damaged"):
        restored(sample.replace(*damage))
