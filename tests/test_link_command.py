"""`fishlab link`."""

import json
from io import BytesIO
from random import Random
from zipfile import ZipFile

import nbformat
import pytest

from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.link import token_in, unpack
from fishlab.learning.sent.source import lesson_from
from fishlab.learning.sent.writing import files_of, lesson_file
from harness.student import FIRST
from tests.lesson_files import parts_of, reworded, with_cells
from tests.test_content_file import run

SITE = "https://example.org/reef/"
NOTEBOOK, GUIDE = f"{FIRST}.ipynb", f"{FIRST}.guide.md"


@pytest.fixture
def link(tmp_path):
    def in_a_folder(files, *options, lesson=FIRST):
        for place, text in files.items():
            (path := tmp_path / "mine" / place).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        return run("link", lesson, "--site", SITE, "--content", tmp_path / "mine", *options)

    return in_a_folder


def with_prose(*paragraphs):
    prose = parts_of()["prose"]
    return reworded(prose=prose | {"play": [*prose["play"], *paragraphs]})


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("https://example.org/reef", f"{SITE}lesson/{FIRST}/?"),
        (" example.org/reef/ ", f"{SITE}lesson/{FIRST}/?"),
        (f"{SITE}index.html", f"{SITE}lesson/{FIRST}/index.html?"),
        (f"{SITE}prepare/#edit=x", f"{SITE}lesson/{FIRST}/?"),
        (f"{SITE}fishlab-teacher.html?page=prepare", f"{SITE}fishlab.html?page=lesson%2F{FIRST}&"),
        ("10.0.0.5:8866", f"http://10.0.0.5:8866/lesson/{FIRST}/?"),
        ("room-12:8866/join?code=ABC", f"http://room-12:8866/lesson/{FIRST}/?"),
        ("http://10.0.0.5:8866/teacher?key=secret", f"http://10.0.0.5:8866/lesson/{FIRST}/?"),
    ],
)
def test_the_site_is_given_as_people_type_it(typed, expected):
    result = run("link", FIRST, "--site", typed, "--class", "Period 3")
    assert (result.stdout, result.stderr) == (f"{expected}class=Period%203\n", "")


@pytest.mark.parametrize(
    "typed",
    ["my site", "site", "file:///reef.html", "https://mybinder.org/v2/gh/a/b", "github.com/a/b"],
)
def test_what_is_no_site_is_refused(typed):
    result = run("link", FIRST, "--site", typed)
    assert (result.exit_code, result.stdout) == (1, "")


def test_the_link_holds_the_changes_from_a_folder_or_a_file(link, tmp_path):
    result = link(files_of(source := reworded()))
    assert result.stdout.startswith(f"{SITE}lesson/{FIRST}/#edit=")
    assert (unpack(token_in(result.stdout)), result.stderr) == (source, "")
    (file := tmp_path / "mine.zip").write_bytes(lesson_file(source))
    assert run("link", FIRST, "--site", SITE, "--content", file).output == result.output


def test_a_lesson_that_was_not_edited_is_said_to_be_ours(link):
    result = link(files_of(reworded()), lesson="village-catch")
    assert result.stdout == f"{SITE}lesson/village-catch/\n"
    assert "no changes to village-catch" in result.stderr


def test_long_changes_need_a_file_which_it_writes(link, tmp_path):
    source = with_prose(Random(1).randbytes(2000).hex())
    result = link(files := files_of(source) | {GUIDE: "# Our guide"})
    assert (result.exit_code, result.stdout) == (1, "")
    assert "takes 2,024. It needs a lesson file: add --out" in result.stderr
    result = link(files, "--out", out := tmp_path / "sent.zip", "--class", "3B")
    assert result.exit_code == 0
    assert result.stdout == f"{SITE}?class=3B#file={lesson_from(source).edit}\n"
    assert sources_in(out.read_bytes(), out.name) == [source]
    assert ZipFile(out).read(GUIDE) == b"# Our guide"


def test_a_teachers_code_goes_in_the_file_without_what_it_showed(link, tmp_path):
    files = files_of(reworded())
    notebook = json.loads(with_cells(files[NOTEBOOK], ("code", "print(scores)")))
    notebook["cells"][1]["outputs"] = [{"output_type": "stream", "text": "Ana: 3"}]
    result = link(files := files | {NOTEBOOK: json.dumps(notebook)})
    assert (result.exit_code, result.stdout, "has code cells" in result.stderr) == (1, "", True)
    out = tmp_path / "sent.zip"
    assert link(files, "--out", out).stdout == ""
    written = ZipFile(BytesIO(out.read_bytes())).read(NOTEBOOK).decode()
    nbformat.validate(json.loads(written))
    assert ("print(scores)" in written, "Ana: 3" in written) == (True, False)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("A <b>big</b> reef", "HTML before “play” will show as plain text"),
        ("![A reef](reef.png)", "picture before “play” will not show"),
        ("`<b>` is a tag, and 1 < 2", ""),
    ],
)
def test_it_says_what_will_look_different(link, text, warning):
    result = link(files_of(with_prose(text)))
    assert (warning in result.stderr, bool(result.stderr)) == (True, bool(warning))
    assert result.stdout.startswith(SITE)
