"""`--content` takes a lesson file, and trusts it no more than a link."""

import json
import re
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

import fishlab
from fishlab.cli import main
from fishlab.content.notebooks import read_notebook, without_outputs
from fishlab.content.shipped import shipped_file
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.sealing import as_a_folder
from fishlab.learning.sent.source import LessonSource, lesson_from, source_of
from fishlab.learning.sent.writing import files_of, lesson_file
from fishlab.pages.prepare.page import PreparePage
from fishlab.server.app import site
from harness.student import FIRST, Student
from harness.visitor import Visitor
from tests.lesson_files import (
    MARK,
    QUESTION,
    files_under,
    hostile_file,
    parts_of,
    reworded,
    with_cells,
    zip_of,
)
from tests.support import SAMPLES
from tests.test_republishing import _without_runtime, publish, student_of  # noqa: F401

EDITED = "edited by whoever sent it"
FETCHES = re.compile(r"<script|<img[^>]*127\.0\.0\.1")


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "sent.zip").write_bytes(content)
        return path

    return save


@contextmanager
def opened(path):
    warnings = []
    with as_a_folder(path, warnings.extend) as folder:
        yield Catalogue(folder), warnings


def test_its_notebook_has_only_our_cell_and_the_page_shows_its_html_as_text(saved):
    with opened(saved(hostile_file())) as (catalogue, warnings):
        [cell] = json.loads(site(catalogue).pages[f"/lesson/{FIRST}"].read_bytes())["cells"]
        lesson = catalogue.lesson(FIRST)
        assert not any(MARK.encode() in one for one in files_under(catalogue.folder).values())
    assert not catalogue.folder.exists()
    assert "".join(cell["source"]).startswith("import fishlab")
    assert [f"code cells in {FIRST}.ipynb were left out" in one for one in warnings] == [True]
    assert (lesson.has_code, lesson.notebook_mistakes) == (False, [])
    student = Student(lesson).work_until("puzzle")
    assert "At our bay <img" in student.text
    assert EDITED in student.text
    assert not FETCHES.search(student.html)


def test_it_is_the_same_lesson_as_by_link(saved):
    [source] = sources_in(content := hostile_file(), "sent.zip")
    with opened(saved(content)) as (catalogue, _):
        sealed, sent = catalogue.lesson(FIRST), lesson_from(source)
    assert (sealed.key, sealed.wording, sealed.edit) == (sent.key, sent.wording, sent.edit)
    assert source_of(sealed) == source


def test_its_guides_fetch_nothing(saved):
    with opened(saved(hostile_file())) as (catalogue, _):
        teacher = Visitor(PreparePage(catalogue))
        for shows_unit in "false", "true":
            teacher.act("guide", shows_unit)
            assert "Our guide" in teacher.text
            assert not FETCHES.search(teacher.html)


def test_a_notebook_with_our_prose_and_new_code_gives_way_to_ours(saved):
    ours = shipped_file(f"{FIRST}.ipynb")
    files = {ours.name: with_cells(ours.read_bytes(), ("code", "print(1)"))}
    with opened(saved(zip_of(files))) as (catalogue, warnings):
        assert (catalogue.lesson(FIRST).notebook.path, len(warnings)) == (ours, 1)


def test_a_seal_of_the_senders_own_making_counts_for_nothing(saved):
    files = files_of(reworded())
    notebook = json.loads(with_cells(files[name := f"{FIRST}.ipynb"], ("code", MARK)))
    seal = {"version": 1, "edit": "", "prose": {"puzzle": ["<script></script>"]}}
    notebook["metadata"]["fishlab_seal"] = seal
    with opened(saved(zip_of(files | {name: json.dumps(notebook)}))) as (catalogue, _):
        lesson = catalogue.lesson(FIRST)
    assert lesson.edit
    assert not lesson.has_code
    assert not FETCHES.search(Student(lesson).work_until("puzzle").html)


def test_our_own_code_cells_are_no_cause_for_a_warning(saved):
    with opened(saved(lesson_file(reworded("is-the-game-fair")))) as (_, warnings):
        assert warnings == []


def test_the_seal_survives_publishing(saved, tmp_path):
    with opened(saved(hostile_file())) as (catalogue, _):
        lesson = catalogue.lesson(FIRST)
        (copy := tmp_path / "copy.ipynb").write_bytes(without_outputs(lesson.notebook.path))
    published = read_notebook(copy)
    assert (published.is_sent, published.edit) == (True, lesson.edit)
    assert published.prose == lesson.notebook.prose


@pytest.mark.slow
def test_a_site_never_comes_to_trust_a_lesson_that_it_once_took_from_a_file(saved, tmp_path):
    begun = student_of(publish(tmp_path / "site", "--content", saved(own_lesson())), "our-bay")
    begun.work_until("puzzle")
    again = student_of(publish(tmp_path / "site"), "our-bay", kept=begun.kept)
    for student in begun, again:
        assert "<script>" in student.text
        assert EDITED in student.text
        assert not FETCHES.search(student.html)
    assert again.lesson.edit == begun.lesson.edit != ""


def own_lesson():
    return lesson_file(reworded(id="our-bay", revision=0, prose={"puzzle": ["<script></script>"]}))


@pytest.fixture
def handed_in(tmp_path, saved):
    """A student's code from a lesson with a question fewer, and that lesson's file."""
    parts = parts_of()
    del parts["quiz"]["questions"][-1]
    student = Student(lesson_from(source := LessonSource(**parts))).work_until("predict")
    (code := tmp_path / "code.txt").write_text(student.kept, "utf-8")
    return code, saved(lesson_file(source))


def test_report_and_results_open_its_students_codes(handed_in):
    code, file = handed_in
    assert json.loads(run("report", code, "--json").stdout)["accepted"] == 0
    assert json.loads(run("report", code, "--json", "--content", file).stdout)["accepted"] == 1
    assert fishlab.results(code, content=file).lesson.tolist() == [FIRST]


def test_the_kit_has_its_questions(saved, tmp_path):
    run("print", "--out", kit := tmp_path / "kit.html", "--content", saved(lesson_file(reworded())))
    assert QUESTION in kit.read_text("utf-8")


def test_no_command_writes_over_it(saved):
    file = saved(content := lesson_file(reworded()))
    assert "would overwrite" in run("print", "--out", file, "--content", file).output
    assert file.read_bytes() == content


@pytest.mark.parametrize(
    "command",
    [name for name, one in main.commands.items() if "content" in [p.name for p in one.params]],
)
def test_every_command_refuses_a_bad_one_in_words(command, saved):
    result = run(command, "--content", saved(b"Not a zip"))
    assert (result.exit_code, result.output.strip()) == (
        1,
        "Error: sent.zip is not a lesson file. Those end in .zip.",
    )


def test_the_samples_open_whole():
    [source] = sources_in((SAMPLES / "lesson-file-v1.zip").read_bytes(), "sample.zip")
    lesson = lesson_from(source)
    assert lesson.quiz.questions[0].text == QUESTION
    assert (lesson.edition.name, len(source.pictures)) == ("Our bay", 1)
    assert "lagoon" in source.glossary
    published = Catalogue(SAMPLES / "earlier-lessons-v3")
    for lesson in published.lesson(FIRST), *published.earlier():
        assert (len(lesson.edit), lesson.notebook.is_sent) == (8, True)
        assert "Hanauma Bay" in lesson.notebook.prose["puzzle"][0]
    assert [one.id for one in published.earlier()] == ["our-bay"]
