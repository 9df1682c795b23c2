"""No student's page needs the editor's code, or waits for it."""

import re
import subprocess
import sys

import pytest

from fishlab.paths import PACKAGE
from fishlab.site.teachers_part import TEACHERS_FEATURES, teachers_files, unused_modules
from harness.student import FIRST

OPEN_EVERY_PAGE = f"""
import sys, fishlab, fishlab.server.sharing
from fishlab.panels.home import home
from harness.visitor import Visitor
for panel in home(), fishlab.play(), fishlab.explore(), fishlab.lesson("{FIRST}"):
    assert Visitor(panel).html
print(*sys.modules)
"""


@pytest.mark.slow
def test_neither_a_students_kernel_nor_the_class_server_imports_the_editor():
    imported = subprocess.check_output([sys.executable, "-c", OPEN_EVERY_PAGE], text=True).split()
    assert "fishlab.pages.lesson.page" in imported
    assert not [name for name in imported if name.startswith("fishlab.pages.editor")]


def test_no_students_template_or_module_names_a_teachers_template():
    """On the site it would be missing."""
    folder = "|".join(TEACHERS_FEATURES)
    theirs = re.compile(rf'(?:include|from|import|extends|render\()\s*"(?:{folder})/')
    files = (path for kind in ("py", "j2") for path in (PACKAGE / "pages").rglob(f"*.{kind}"))
    users = (path for path in files if theirs.search(path.read_text("utf-8")))
    assert {path.relative_to(PACKAGE).parts[1] for path in users} == {*TEACHERS_FEATURES}


def test_a_module_stays_with_students_if_they_could_ever_import_it(tmp_path):
    folders = (
        "fishlab",
        "fishlab/site",
        "fishlab/site/browser",
        "fishlab/game",
        "fishlab/game/telling",
    )
    sources = {f"app/{folder}/__init__.py": "" for folder in folders} | {
        "app/fishlab/site/browser/start.py": "def f():\n from . import teachers, on_a_click",
        "app/fishlab/site/browser/on_a_click.py": "import reader",
        "app/fishlab/site/browser/teachers.py": "import reader, writer",
        "app/fishlab/game/telling/found_by_listing.py": "",
        "app/fishlab/site/browser/spare.py": "",
        "app/fishlab/pages/editor/editor.css": "",
        "app/fishlab/pages/lesson/lesson.css": "",
        "libraries/reader/__init__.py": "",
        "libraries/reader/loaded_by_name.py": "",
        "libraries/writer/__init__.py": "",
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, "utf-8")
    assert teachers_files(tmp_path / "app", tmp_path / "libraries") == [
        "fishlab/pages/editor/editor.css",
        "fishlab/site/browser/spare.py",
        "fishlab/site/browser/teachers.py",
        "writer/__init__.py",
    ]
    assert unused_modules(tmp_path / "app") == ["fishlab/site/browser/spare.py"]
