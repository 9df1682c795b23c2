"""Edited lessons on the class server, where a link's fragment has far to go."""

import pytest
from playwright.sync_api import expect

from harness.browser_lessons import CURRENT
from harness.remote import class_server
from harness.student import FIRST

OTHER = "reef-under-pressure"


@pytest.fixture(scope="module")
def classroom_server(browser, tmp_path_factory):
    with class_server(tmp_path_factory.mktemp("data")) as server:
        server.live.allow_make_up("Period 3", OTHER, is_allowed=True)
        yield server


def join_with(page, server, name, code=""):
    page.get_by_label("Join code").fill(code or server.live.secret("join code"))
    page.get_by_label("Your name or").fill(name)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("path", [FIRST, f"{FIRST}/?class=3", f"{OTHER}/"])
def test_a_fragment_survives_joining_and_a_wrong_code(page, classroom_server, path):
    page.goto(f"{classroom_server.url}/lesson/{path}#one=1&two=2")
    join_with(page, classroom_server, path, code="WRONG")
    expect(page.get_by_role("alert")).to_contain_text("not this class")
    join_with(page, classroom_server, path)
    page.wait_for_selector(CURRENT)
    assert page.url == f"{classroom_server.url}/lesson/{path.partition('/')[0]}#one=1&two=2"
    page.goto(f"{classroom_server.url}/join#three=3")
    page.get_by_role("link", name="continue your work").click()
    page.wait_for_selector(CURRENT)
    assert page.url.endswith(f"/lesson/{FIRST}#three=3")
