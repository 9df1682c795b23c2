"""That an error which a page survives still fails its test."""

import subprocess
import sys

import pytest
from jupyter_client.manager import run_kernel

from fishlab.pages.game.page import PlayPage
from harness.visitor import Visitor


def fails_with(text):
    return pytest.raises(pytest.fail.Exception, match=text)


def test_a_test_fails_if_its_page_crashed(tmp_path):
    (test := tmp_path / "test_crash.py").write_text(
        "from fishlab.pages.page import Page\n"
        "from harness.visitor import Visitor\n"
        "def test_that_looks_away(): Visitor(Page())\n"
    )
    options = "-c", "pyproject.toml", "-n", "0", "-p", "tests.conftest", "-p", "no:cacheprovider"
    done = subprocess.run([sys.executable, "-m", "pytest", *options, test], capture_output=True)
    assert b"Unexpected error: fishlab.pages.session: A page failed" in done.stdout
    assert b"1 failed" in done.stdout


def test_a_crash_is_told_to_the_browser_once(faults, monkeypatch):
    faults.expect("ZeroDivisionError")
    visitor = Visitor(PlayPage())
    with monkeypatch.context() as patch:
        patch.setattr(PlayPage, "render", lambda *_: 1 / 0)
        visitor.press("start")
    assert "ZeroDivisionError" in visitor.frame["fault"]
    visitor.press("start")
    assert visitor.frame["fault"] is None


@pytest.mark.parametrize(
    "script",
    [
        "import logging; log = logging.getLogger('a'); log.propagate = False; log.error('krill')",
        "import threading; threading.Thread(target=int, args=['krill']).start()",
    ],
)
def test_an_error_in_another_process_counts(faults, script):
    subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    with fails_with("krill"):
        faults.check()


@pytest.mark.slow
def test_an_error_in_a_widgets_callback_counts(faults):
    with run_kernel() as kernel:
        cell = (
            "import ipywidgets as w; b = w.Button(); b.on_click(lambda _: {}['krill']); b.click()"
        )
        assert kernel.execute_interactive(cell, timeout=120)["content"]["status"] == "ok"
    with fails_with("krill"):
        faults.check()


def test_an_expected_error_must_come_and_excuses_no_other(faults):
    faults.expect("krill")
    with pytest.raises(AssertionError, match="never came"):
        faults.finish_test()
    faults.allow("krill")
    Visitor(type("Broken", (PlayPage,), {"render": None})())
    with fails_with("not callable"):
        faults.check()
