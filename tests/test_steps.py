"""Lessons with a list of steps of their own, and notebooks that must agree with it."""

import shutil

import nbformat
import pytest
from jinja2 import ChoiceLoader, DictLoader

from fishlab.classroom.batch.report import Batch
from fishlab.content.notebooks import read_notebook
from fishlab.engine.edition import Data
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.steps import KINDS
from fishlab.learning.steps.step import Step
from fishlab.pages import markup
from harness.classes import form, parsed
from harness.student import FIRST, LAYOUTS, UNIT, Student
from tests.later_release import edit, write_notebook
from tests.support import SAMPLES
from tests.teacher import Teacher

SAMPLE = SAMPLES / "content-v1-steps"
USUAL = list(UNIT[FIRST].steps)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "content")


def listing(folder, *steps):
    """Each step is its id, and then any other lines of its table."""
    tables = "".join(
        f'[[steps]]\nid = "{name}"\n{rest}\n' for name, _, rest in (s.partition(" ") for s in steps)
    )
    plan = f'number = 1\ntitle = "Mine"\nedition = "classroom"\nrules.end.rounds = 1\n{tables}'
    (folder / f"data/lessons/{FIRST}.toml").write_text(plan, "utf-8")
    return folder


# Never regenerated: it stands for what students have already handed in.
def test_the_version_2_code_opens_whole():
    sent = (SAMPLE / "code-v2.txt").read_text("utf-8").strip()
    student = Student("twice", SAMPLE, kept=sent)
    assert (student.kept, student.notice, sent[:5]) == (sent, "", "FISH2")
    assert [student.answers[step].games[0].seed for step in ("play", "rematch")] == [5, 6]
    assert student.answers["first-thoughts"].written[2] == "Part 2: because"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_kind_can_occur_twice_and_each_keeps_its_own_answers(layout):
    student = Student("twice", SAMPLE, layout).work_until("play")
    student.press("pick", "fang-blenny")
    student.work_until("rematch").press("pick", "blacktip-reef-shark")
    student.work_until("hand-in").press("go", "explain")
    student.press("write", "explain:0", typed="Second thoughts")
    assert "You were the shark" in student.text
    student.press("go", "curves")
    assert "You were the blenny" in student.text
    claims = [student.answers[step].written[0] for step in ("first-thoughts", "explain")]
    assert claims == ["Part 0: because", "Second thoughts"]


def test_a_lesson_with_no_quiz_is_shown_and_graded_for_finishing(tmp_path):
    teacher, sent = Teacher(tmp_path, content=SAMPLE), (SAMPLE / "code-v2.txt").read_text("utf-8")
    teacher.upload("form.csv", form([sent]), "work")
    seen = Teacher(tmp_path).everything()
    assert all(text in seen for text in ("1 of 1 student finished.", "Did the second game go"))
    row = dict(zip(*parsed(Batch([("a.txt", sent.encode())], SAMPLE).as_csv()), strict=True))
    assert (row["grade"], row["pre"]) == ("10", "")
    assert row["claim"] == row["explain_claim"] == "Part 0: because"


@pytest.mark.parametrize("left_out", ["pre-quiz", "post-quiz"])
def test_either_quiz_can_be_left_out(folder, tmp_path, left_out):
    steps = [step for step in ("pre-quiz", "play", "post-quiz", "hand-in") if step != left_out]
    student = Student(folder=listing(folder, *steps)).work_until("hand-in")
    teacher = Teacher(tmp_path, content=folder)
    teacher.act("paste-codes", student.kept)
    assert "does not have a quiz both before and after" in teacher.everything()


def test_two_tabs_writing_in_different_steps_both_count():
    one = Student("twice", SAMPLE, "jupyterlab").start_writing()
    other = Student("twice", SAMPLE, "jupyterlab", storage=one.storage, tab=one.tab)
    one.late = []
    one.act("write", "first-thoughts:0:Here")
    other.act("write", "explain:0:There")
    one.receive_late_replies()
    written = [one.answers[step].written[0] for step in ("first-thoughts", "explain")]
    assert written == ["Here", "There"]


def test_a_new_kind_is_one_class_and_one_template(folder, tmp_path, monkeypatch):
    class Note(Step):
        kind, usual_title, boxes = "note", "Note", ("note",)

        class Settings(Data, frozen=True):
            prompt: str

        def lacking(self):
            return None if self.answers.written[0] else "Write a note first."

    template = "{{ writing(step, 0, step.settings.prompt, 50) }}{{ onward('Next', step) }}"
    monkeypatch.setitem(KINDS, "note", Note)
    loaders = [markup.LOADER, DictLoader({"lesson/note.html.j2": template})]
    monkeypatch.setattr(markup.templates, "loader", ChoiceLoader(loaders))
    student = Student(folder=listing(folder, 'note prompt = "What did you see?"', "hand-in"))
    student.press("begin")
    student.press("next", "note")
    assert (student.notice, "What did you see?" in student.text) == ("Write a note first.", True)
    student.press("write", "note:0", typed="A wrasse")
    student.press("next", "note")
    teacher = Teacher(tmp_path, content=folder)
    teacher.act("paste-codes", student.kept)
    assert "A wrasse" in teacher.everything()


def test_a_steps_title_and_spelling_can_change_but_not_its_place_or_question(folder):
    plan, key = folder / "data/lessons/twice.toml", Catalogue(folder).lesson("twice").key
    edit(plan, '"Rematch"', '"Once more"')
    edit(plan, "short first", "shrot first")
    assert Catalogue(folder).lesson("twice").key == key
    edit(plan, '"my-best-round"', '"biggest-rise"')
    assert Catalogue(folder).lesson("twice").key != key


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["dance", "hand-in"], "step 1: the kind 'dance' is not one of pre-quiz"),
        (["play", "play", "hand-in"], "step 2: an earlier step has the id 'play'"),
        (["curves", "hand-in"], "step 1: a game must come before “Your graphs”"),
        (["hand-in", "play"], "step 1: the step for turning in must come last"),
        (["play"], "steps: the last must be the one for turning in"),
        (["explain", "hand-in"], "step 1: missing field `question`"),
        (["play rounds = 3", "hand-in"], "step 1: unknown field `rounds`"),
        ([f'{n} kind = "play"' for n in "abc"], "step 3: a progress code has room for 2 games"),
        (["play"] * 13, "steps: expected a list of length <= 12"),
    ],
)
def test_a_list_that_cannot_be_followed_is_named_with_its_file(folder, steps, message):
    with pytest.raises(ValueError, match=f"{FIRST}.toml: {message}"):
        Catalogue(listing(folder, *steps)).lesson(FIRST)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (USUAL[1:], f"has no cell for the step “{USUAL[0]}”"),
        ([], "has no cell for the step “play”"),
        ([*USUAL, "dance"], f"has a cell for “dance”, which is not one of {USUAL[0]}"),
        (["play", *USUAL], "has more than one cell for the step “play”"),
        (USUAL[::-1], f"has its steps out of order. They go: {', '.join(USUAL)}"),
    ],
)
def test_a_notebook_that_disagrees_with_its_list_is_named_and_the_work_stays(
    tmp_path, cells, message, layout
):
    write_notebook(tmp_path / f"{FIRST}.ipynb", cells)
    begun = Student().work_until("predict").kept
    student = Student(folder=tmp_path, layout=layout, kept=begun)
    assert (message in student.text, student.kept) == (True, begun)
    assert any(message in problem for problem in Catalogue(tmp_path).readable()[1])


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"cells": [1]}', b"\xff" * 9, b"[" * 99_999])
def test_a_notebook_that_cannot_be_read_is_named_and_its_codes_still_open(folder, content):
    (folder / f"{FIRST}.ipynb").write_bytes(content)
    batch = Batch([("code.txt", (SAMPLES / f"code-v1-{FIRST}.txt").read_bytes())], folder)
    assert (len(batch.cohorts), "cannot be read as a notebook" in batch.problems[0]) == (1, True)


@pytest.mark.parametrize(
    ("source", "needs_kernel"),
    [
        ("", False),
        ("# lesson.step('experiment')", False),
        ("import fishlab  # first\r\n\r\nlesson = fishlab.lesson( 'a' )\r\nlesson\r\n", False),
        ("print(1)", True),
        ("lesson; print(1)", True),
        ("%pip install x", True),
    ],
)
def test_only_a_teachers_own_code_calls_for_a_kernel(tmp_path, source, needs_kernel):
    notebook = nbformat.read(UNIT[FIRST].notebook.path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(source))
    (path := tmp_path / "own.ipynb").write_text(nbformat.writes(notebook), "utf-8-sig")
    found = read_notebook(path)
    assert (found.needs_kernel, found.steps) == (needs_kernel, USUAL)


def test_a_pasted_picture_shows_without_the_notebook(tmp_path):
    notebook = nbformat.read(UNIT[FIRST].notebook.path, as_version=4)
    notebook.cells[1].source = "![Our reef](attachment:reef.png)"
    notebook.cells[1].attachments = {"reef.png": {"image/png": "AAAA"}}
    nbformat.write(notebook, tmp_path / f"{FIRST}.ipynb")
    student = Student(folder=tmp_path, layout="one part").work_until(USUAL[0])
    assert '<img src="data:image/png;base64,AAAA" alt="Our reef"' in student.html


@pytest.mark.parametrize("lesson_id", [name for name, one in UNIT.items() if not one.has_code])
def test_later_prose_is_collapsed_and_then_hidden_until_its_step_opens(lesson_id):
    cells = nbformat.read(UNIT[lesson_id].notebook.path, as_version=4).cells
    _, *later = (cell for cell in cells if cell.cell_type == "markdown")
    assert all(cell.metadata.jupyter.source_hidden for cell in later)
    student = Student(lesson_id, layout="jupyterlab")
    for step in student.lesson.steps:
        marked = student.work_until(step).html.count("fl-unfinished")
        assert marked == (step != "hand-in")
