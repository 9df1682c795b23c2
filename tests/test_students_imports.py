"""No student's page waits for the editor's code to be imported."""

import subprocess
import sys

import pytest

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
