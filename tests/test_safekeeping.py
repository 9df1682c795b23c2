"""The file of classes after a stop, a crash or damage."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from fishlab.classroom.intake.importing import take_in
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.records import safekeeping
from fishlab.classroom.records.database import FILE_NAME, StorageError
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.cli import main
from fishlab.environment import DATA_VARIABLE
from fishlab.panels.teacher import teacher
from fishlab.server.claim import claim
from harness.classes import as_csv, code_of, form_rows
from harness.visitor import Visitor
from tests.support import SAMPLES

PAGE = 4096


def add_class(store, name, numbers):
    header, *rows = form_rows([code_of(number, class_label=name) for number in numbers])
    rows = [[*header, "Why?"], *([*row, f"In {name}. " * 900] for row in rows)]
    take_in(read_rows([("form.csv", as_csv(rows).encode())]), store, Library())


def contents(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return list(db.iterdump())


def recover(folder):
    return CliRunner().invoke(main, ["recover", "--data", str(folder)])


@pytest.fixture
def folder(tmp_path):
    """Two classes, as a stop leaves them."""
    store = Store(folder := tmp_path / "Zoë’s 100% #1 data?")
    add_class(store, "Biology", range(3))
    add_class(store, "Ecology", range(3, 6))
    safekeeping.put_away(folder)
    store.db.close()
    return folder


def test_once_put_away_the_one_file_is_whole_though_a_connection_was_never_closed(tmp_path):
    add_class(store := Store(tmp_path), "Biology", range(3))
    safekeeping.put_away(tmp_path)
    assert contents(tmp_path / FILE_NAME) == list(store.db.iterdump())
    assert (tmp_path / f"{FILE_NAME}-wal").stat().st_size == 0


def test_the_dashboards_changes_are_in_the_one_file_though_its_kernel_is_killed(
    folder, monkeypatch
):
    monkeypatch.setenv(DATA_VARIABLE, str(folder))
    (visitor := Visitor(teacher())).act("type", "new-name:Zoology")
    visitor.act("rename-class", "Biology")
    assert """INSERT INTO "classes" VALUES('Zoology');""" in contents(folder / FILE_NAME)


def test_putting_away_makes_no_file(tmp_path):
    safekeeping.put_away(tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_older_copy_put_back_after_a_crash_is_not_spoiled_by_the_log(folder, tmp_path):
    older = (folder / FILE_NAME).read_bytes()
    add_class(store := Store(folder), "Zoology", range(6, 20))
    safekeeping.put_away(folder)
    add_class(store, "Botany", [20])
    crashed = shutil.copytree(folder, tmp_path / "crashed")
    whole = shutil.copytree(crashed, tmp_path / "whole")
    (crashed / FILE_NAME).write_bytes(older)
    assert Store(crashed).classes() == ["Biology", "Ecology"]
    assert Store(whole).classes() == ["Biology", "Botany", "Ecology", "Zoology"]


def test_any_lost_page_is_noticed_and_the_file_left_as_it_is(folder):
    sound, copy = (folder / FILE_NAME).read_bytes(), (folder / safekeeping.GOOD_COPY).read_bytes()
    for start in range(0, len(sound), PAGE):
        if (damaged := sound[:start] + bytes(PAGE) + sound[start + PAGE :]) != sound:
            (folder / FILE_NAME).write_bytes(damaged)
            with pytest.raises(StorageError, match=r"is damaged.*good copy.*fishlab recover"):
                Store(folder)
            safekeeping.put_away(folder)
            assert (folder / FILE_NAME).read_bytes() == damaged
    assert (folder / safekeeping.GOOD_COPY).read_bytes() == copy


@pytest.mark.parametrize("kept", [0, 1, 100, PAGE, 20 * PAGE + 7])
def test_a_file_cut_short_is_explained_and_the_good_copy_put_back(folder, monkeypatch, kept):
    before, path = contents(folder / FILE_NAME), folder / FILE_NAME
    path.write_bytes(damaged := path.read_bytes()[:kept])
    monkeypatch.setenv(DATA_VARIABLE, str(folder))
    assert f'fishlab recover --data "{folder}"' in Visitor(teacher()).text
    assert "Your classes are back" in recover(folder).output
    assert list(Store(folder).db.iterdump()) == before
    assert [one.read_bytes() for one in folder.glob(f"*/{FILE_NAME}")] == [damaged]


def test_a_missing_file_does_not_cost_the_good_copy(folder):
    (folder / FILE_NAME).unlink()
    with pytest.raises(StorageError, match="is missing"):
        Store(folder)
    recover(folder)
    assert Store(folder).classes() == ["Biology", "Ecology"]


@pytest.mark.parametrize("names", [[FILE_NAME], [FILE_NAME, safekeeping.GOOD_COPY]])
def test_with_no_good_copy_recovering_starts_afresh(tmp_path, names):
    for name in names:
        (tmp_path / name).touch()
    with pytest.raises(StorageError, match="is damaged"):
        Store(tmp_path)
    assert "no good copy" in recover(tmp_path).output
    assert Store(tmp_path).classes() == []


def test_recovering_waits_for_the_server_to_stop(folder):
    (folder / FILE_NAME).write_bytes(b"")
    with claim(folder):
        assert "already running" in recover(folder).output
    assert (folder / FILE_NAME).read_bytes() == b""


def test_recovering_never_replaces_a_sound_file(folder):
    Store(folder).add_class("Newer")
    assert "is not damaged" in recover(folder).output
    assert "Newer" in Store(folder).classes()


def test_a_class_that_was_renamed_and_deleted_is_in_no_copy(tmp_path):
    shutil.copy(SAMPLES / "classes-v1.sqlite3", tmp_path / FILE_NAME)
    store = Store(tmp_path)
    store.delete_class(store.rename_class("Period 4", "Biology"))
    assert not [path for path in tmp_path.iterdir() if "Zoë".encode() in path.read_bytes()]
    assert b"Maya Ortiz" in (tmp_path / safekeeping.GOOD_COPY).read_bytes()


def test_an_old_sqlite_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StorageError, match=r"needs SQLite 3\.24 or later"):
        Store(tmp_path)
