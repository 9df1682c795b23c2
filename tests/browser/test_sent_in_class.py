"""Edited lessons on the class server, where a link's fragment has far to go."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from fishlab.learning.sent.link import pack
from harness.browser import click
from harness.browser_lessons import CURRENT
from harness.remote import class_server
from harness.student import FIRST
from tests.edited import edited, link_to
from tests.lesson_files import PICTURE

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


def test_the_teachers_lesson_reaches_everyone_and_a_students_waits(new_page, classroom_server):
    server, teacher, ana, ben = classroom_server, new_page(), new_page(), new_page()
    mine = replace(edited("Vocabulary"), pictures={"dot": PICTURE})
    mine.prose["^"] = ["Our pier: ![The pier](attachment:dot)"]
    teacher.goto(f"{server.url}/teacher#edit={pack(mine)}")
    teacher.get_by_label("Teacher’s key").fill(server.teacher_link())
    teacher.keyboard.press("Enter")
    click(teacher, "[data-action=switch-lesson]")
    ana.goto(server.url)
    join_with(ana, server, "Ana")
    expect(ana.get_by_alt_text("The pier")).to_have_js_property("naturalWidth", 1)
    theirs = edited(moves_key=True, prose="Made by a student.")
    ben.goto(f"{server.url}/lesson/{FIRST}/#edit={pack(theirs)}")
    join_with(ben, server, "Ben")
    expect(ben.get_by_text("Made by a student.")).to_be_visible()
    expect(teacher.get_by_text("1 student in Period 3 did an edited version")).to_be_visible()
    teacher.get_by_label("Paste the lesson’s link").fill(link_to(theirs))
    click(teacher, "[data-action=paste-lesson]")
    expect(teacher.get_by_text("It grades the work of 1 student.")).to_be_focused()
