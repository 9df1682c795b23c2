"""`fishlab site`, short of running Pyodide, which the browser tests do."""

import json
import re
import shutil
import sys
import tomllib
from hashlib import sha256
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from fishlab import paths
from fishlab.cli import main
from fishlab.content.copies import copy_lessons
from fishlab.content.notebooks import read_notebook, without_outputs
from fishlab.learning.catalogue import Catalogue
from fishlab.site import build, documents, runtime
from fishlab.site.folder import MANIFEST, write_site
from harness.student import FIRST, UNIT

FILES = {"index.html": b"home", "play/index.html": b"play", "files/a.data": b"a"}
GOOD = runtime.Package("reef", "1.0", sha256(b"good\n").hexdigest())
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="its npm is a shell script")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def site(*arguments):
    return CliRunner().invoke(main, ["site", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Puts a script in npm's place, with nothing else on the PATH and nothing in the cache."""
    (programs := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: programs)

    def install(script):
        (programs / "npm").write_text(f"#!/bin/sh\n{script}\n", "utf-8")
        (programs / "npm").chmod(0o755)

    return install


@pytest.fixture
def content(tmp_path):
    list(copy_lessons(folder := tmp_path / "mine"))
    return folder


@pytest.fixture
def without_runtime(monkeypatch):
    monkeypatch.setattr(build, "payloads", lambda _: {"app.zip": b"app", "teachers.zip": b"theirs"})
    monkeypatch.setattr(documents, "notices", dict)


def test_a_new_build_replaces_the_last_and_leaves_other_files(tmp_path):
    write_site(tmp_path, FILES | {"lesson/old/index.html": b"old", "notes.txt": b"ours"})
    theirs = {"CNAME": b"reef.example", "files/logo.png": b"png", "notes.txt": b"edited"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    later = {"index.html": b"new home", "files/b.data": b"b"}
    write_site(tmp_path, later)
    assert contents(tmp_path) == theirs | later
    assert not (tmp_path / "play").exists()


@pytest.mark.parametrize("was_built", [False, True])
@pytest.mark.parametrize("name", ["index.html", "play", MANIFEST])
def test_a_file_that_no_build_wrote_is_never_overwritten(tmp_path, name, was_built):
    if was_built:
        write_site(tmp_path, {"index.html": b"earlier"})
    (tmp_path / name).write_text("The school's own")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=rf"{re.escape(name)} is in the way"):
        write_site(tmp_path, FILES)
    assert (contents(tmp_path), (tmp_path / name).read_text("utf-8")) == (
        before,
        "The school's own",
    )


def test_nothing_outside_the_folder_is_written_or_removed(tmp_path):
    write_site(folder := tmp_path / "site", {"index.html": b"home"})
    (outside := tmp_path / "elsewhere").mkdir()
    (outside / "index.html").write_bytes(b"play")
    with (folder / MANIFEST).open("a") as manifest:
        manifest.write(f"{sha256(b'play').hexdigest()}  ../elsewhere/index.html\n")
    write_site(folder, {"index.html": b"home"})
    assert contents(outside) == {"index.html": b"play"}


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link needs special rights")
def test_nothing_is_written_through_a_link(tmp_path):
    write_site(folder := tmp_path / "site", {"index.html": b"home"})
    (outside := tmp_path / "elsewhere").mkdir()
    (outside / "index.html").write_bytes(b"play")
    (folder / "play").symlink_to(outside)
    with pytest.raises(ValueError, match="play is in the way"):
        write_site(folder, FILES | {"play/index.html": b"other"})
    assert contents(outside) == {"index.html": b"play"}


@pytest.mark.parametrize("was_built", [False, True])
def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch, was_built):
    folder, write = tmp_path / "site", Path.write_bytes
    if was_built:
        write_site(folder, FILES)

    def write_unless_large(path, content):
        if content == b"large":
            raise OSError(28, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_unless_large)
    with pytest.raises(OSError, match="No space"):
        write_site(folder, {"index.html": b"new", "fishlab.html": b"large"})
    assert (folder.exists(), contents(folder)) == (was_built, FILES if was_built else {})


@needs_a_shell
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "There is no npm on this computer. Install Node.js"),
        ("echo 'npm error code ENOTFOUND' >&2; exit 1", "needs the network.*ENOTFOUND"),
        ("echo altered > pyodide.tgz", f"wrong hash.*{runtime.PYODIDE.sha256}"),
    ],
)
def test_a_build_that_cannot_get_its_runtime_says_why_and_writes_nothing(
    npm, tmp_path, script, cause
):
    if script:
        npm(script)
    result = site(tmp_path / "out" / "site")
    assert result.exit_code == 1
    assert re.search(cause, result.output, re.DOTALL)
    assert not (tmp_path / "out").exists()
    assert {path.name for path in (tmp_path / "bin").iterdir()} <= {"npm"}


@needs_a_shell
def test_a_package_is_fetched_once_unless_its_cached_copy_is_damaged(npm, tmp_path):
    npm("echo good > reef-1.0.tgz")
    assert runtime.fetched(GOOD) == b"good\n"
    npm("exit 1")
    assert runtime.fetched(GOOD) == b"good\n"
    (tmp_path / "bin/reef-1.0").write_text("evil\n")
    with pytest.raises(runtime.UnavailableError):
        runtime.fetched(GOOD)


def test_the_pinned_libraries_are_versions_that_fishlab_accepts():
    project = tomllib.loads((paths.PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    accepted = {one.name: one.specifier for one in map(Requirement, project["dependencies"])}
    pinned = [one for one in runtime.WHEELS if one.name in accepted]
    assert len(pinned) == 8
    assert all(one.version in accepted[one.name] for one in pinned)


def test_the_charts_use_only_what_the_basic_plotly_draws():
    sources = "".join(path.read_text("utf-8") for path in (paths.PACKAGE / "charts").glob("*.py"))
    # A line is a shape in the layout.
    assert set(re.findall(r'"type": "(\w+)"', sources)) == {"scatter", "bar", "line"}


def test_a_lesson_with_code_has_no_page_and_a_title_stays_text(content, tmp_path, without_runtime):
    notebook = json.loads((path := content / "reef-under-pressure.ipynb").read_bytes())
    notebook["cells"].append({"cell_type": "code", "source": "print(1)"})
    path.write_text(json.dumps(notebook))
    plan = content / f"data/lessons/{FIRST}.toml"
    plan.write_text(
        plan.read_text("utf-8").replace("What a reef needs", "</template><i>Reef"), "utf-16"
    )
    result = site(tmp_path / "site", "--content", content)
    assert "reef-under-pressure.ipynb has code cells of its own" in result.output
    files = contents(tmp_path / "site")
    lessons = {name.split("/")[1] for name in files if name.startswith("lesson/")}
    assert lessons == {name for name in UNIT if not UNIT[name].has_code} - {"reef-under-pressure"}
    for name in "index.html", "fishlab.html":
        assert set(re.findall(rb'href="[^"]*lesson(?:/|%2F)([\w-]+)', files[name])) == set(
            map(str.encode, lessons)
        )
        assert (b"<i>Reef" in files[name], b"&lt;i&gt;Reef" in files[name]) == (False, True)


@pytest.mark.parametrize("name", [f"data/quizzes/{FIRST}.toml", f"{FIRST}.ipynb"])
def test_a_lesson_that_does_not_open_is_not_quietly_left_out(content, tmp_path, name):
    (content / name).write_text("[oops")
    result = site(tmp_path / "site", "--content", content)
    assert (result.exit_code, (tmp_path / "site").exists()) == (1, False)
    assert Path(name).name in result.output


def test_only_the_lessons_are_published_from_a_teachers_folder(content, tmp_path):
    before = Catalogue(content).own_files()
    for name in "Period 3.csv", "marks.ipynb", "data/roster.toml", "data/quizzes/exam.toml":
        (content / name).write_text("Maya Ortiz")
    assert Catalogue(content).own_files() == before
    for name, path in before.items():
        (copy := tmp_path / "published" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    left = contents(content).keys() - contents(tmp_path / "published").keys()
    assert len(left) == 5
    assert "notebooks/ecology.ipynb" in left

    notebook = json.loads((path := content / f"{FIRST}.ipynb").read_bytes())
    notebook["cells"][0]["outputs"] = [{"text": "Maya Ortiz"}]
    path.write_text(json.dumps(notebook))
    (copy := tmp_path / "copy.ipynb").write_bytes(without_outputs(path))
    assert "Maya" not in copy.read_text("utf-8")
    assert read_notebook(copy).prose == read_notebook(path).prose
