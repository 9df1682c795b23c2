"""JSON can spell half of a character, which Python reads and then cannot write."""

import json

import pytest

from fishlab.classroom.records.store import Store
from fishlab.content.notebooks import read_notebook
from fishlab.game import saves
from fishlab.learning.lab_notebook import load_notebook
from fishlab.refusal import Refusal
from harness.classes import code_of, form
from tests.support import SAMPLES
from tests.teacher import Teacher


@pytest.mark.parametrize(
    ("load", "sample", "field"),
    [(saves.load, "save-v3.json", "species"), (load_notebook, "lab-notebook-v2.json", "note")],
)
@pytest.mark.parametrize("half", ["\\ud800", "\udc00"], ids=["escaped", "bare"])
def test_a_stored_file_with_one_is_refused(load, sample, field, half):
    text = json.dumps(json.loads((SAMPLES / sample).read_bytes()))
    with pytest.raises(Refusal, match="damaged"):
        load(text.replace(f'"{field}": "', f'"{field}": "{half}'))


def test_one_in_a_files_name_is_left_out(tmp_path):
    Teacher(tmp_path).upload("form\ud83d.csv", form([code_of(0)]), "work")
    assert Store(tmp_path).db.execute("SELECT file FROM form_rows").fetchall() == [("form.csv",)]


def test_a_lessons_notebook_with_one_is_reported(tmp_path):
    cell = {"cell_type": "markdown", "source": "Fish \ud83d"}
    (path := tmp_path / "lesson.ipynb").write_text(json.dumps({"cells": [cell]}))
    assert read_notebook(path).unreadable
