"""The editor in a browser: by keyboard, with a real photo, and on each host."""

from base64 import b64decode
from io import BytesIO
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from fishlab.learning.sent.link import lesson_in, unpack
from harness.browser import IDLE, press
from harness.student import FIRST
from tests.browser.checks import assert_accessible_at_both_widths

PLACE = b"At home, 29.3 N 94.8 W"


@pytest.fixture
def editor(page, server):
    page.goto(server.teacher_link(f"/edit/{FIRST}"))
    page.wait_for_selector(".fl-editor")
    return page


def token(page):
    page.wait_for_function(IDLE)
    return parse_qs(urlsplit(page.get_attribute("[data-latest]", "href")).fragment)["edit"][0]


def tab_to(page, role, name):
    """Whichever way it lies."""
    control = page.locator(".fl-editor").get_by_role(role, name=name).first
    follows = "one => document.activeElement.compareDocumentPosition(one) & 4"
    key = "Tab" if control.evaluate(follows) else "Shift+Tab"
    for _ in range(80):
        if control.evaluate("one => one === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{name} cannot be reached by keyboard")


def use(page, name):
    tab_to(page, "button", name)
    press(page, "Enter")


def test_the_four_ordinary_changes_by_keyboard_alone(editor):
    use(editor, "First quiz")
    use(editor, "Each list counts")
    editor.keyboard.press("Control+a")
    editor.keyboard.type("Which list levels off?")
    expect(editor.locator(".fl-edit-preview")).to_contain_text("1. Which list levels off?")
    use(editor, "Predict")
    use(editor, "Drop this step")
    tab_to(editor, "combobox", "Length")
    press(editor, "ArrowUp")
    use(editor, "Big idea")
    tab_to(editor, "textbox", "What students read")
    editor.keyboard.press("Control+End")
    editor.keyboard.type("\n\nOur bay has oysters.", delay=40)
    expect(editor.locator(".fl-edit-preview")).to_contain_text("Our bay has oysters.")

    lesson = lesson_in(token(editor))
    assert lesson.quiz.questions[0].text == "Which list levels off?"
    assert ("predict" in lesson.steps, lesson.edition.end.rounds) == (False, 11)
    assert "\n\nOur bay has oysters.\n\n" in lesson.notebook.prose["idea"][0]
    tab_to(editor, "button", "Add a picture")
    press(editor, "Control+z")
    expect(editor.locator(".fl-edit-preview")).not_to_contain_text("oysters")


def test_the_keyboard_goes_to_what_was_added_and_to_a_mistake(editor):
    use(editor, "Explain")
    use(editor, "Add a row")
    expect(editor.get_by_label("What is scored")).to_be_focused()
    editor.keyboard.press("Enter")
    expect(editor.get_by_label("Score 0", exact=True)).to_be_focused()
    use(editor, "Title page")
    use(editor, "things to share")
    expect(editor.get_by_label("What is scored")).to_be_focused()
    assert_accessible_at_both_widths(editor)


@pytest.mark.parametrize("step", ["Title page", "First quiz", "Play", "Big idea"])
def test_its_forms_are_accessible(editor, step):
    use(editor, step)
    if step == "First quiz":
        use(editor, "Each list counts")
    assert_accessible_at_both_widths(editor)


def test_a_phones_photo_is_made_small_and_loses_where_it_was_taken(editor):
    photo = Image.frombytes("RGB", (400, 300), Random(1).randbytes(360_000)).resize((4000, 3000))
    photo.save(file := BytesIO(), "JPEG", quality=95, comment=PLACE)
    assert len(file.getvalue()) > 2_000_000
    use(editor, "Puzzle")
    with editor.expect_file_chooser() as choosing:
        use(editor, "Add a picture")
    choosing.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()})
    expect(editor.get_by_label("What the picture shows")).to_be_focused()
    editor.keyboard.type("Our bay")
    expect(editor.locator(".fl-edit-preview").get_by_alt_text("Our bay")).to_be_visible()
    [picture] = unpack(token(editor)).pictures.values()
    assert len(content := b64decode(picture.partition(",")[2])) <= 100_000
    assert PLACE not in content
    editor.reload()
    expect(editor.get_by_label("What the picture shows")).to_have_value("Our bay")


@pytest.mark.parametrize("host", ["site", "one_file"])
def test_a_draft_survives_a_reload_and_share_has_the_last_key_pressed(page, request, host):
    served = request.getfixturevalue(host)
    page.goto(f"{served.url}/edit/{FIRST}/" if host == "site" else f"{served}?page=edit/{FIRST}")
    (title := page.get_by_label("Title", exact=True)).fill("Oyster")
    expect(page.locator(".fl-edit-preview h1")).to_have_text("Oyster")
    page.reload()
    expect(title).to_have_value("Oyster")
    title.fill("Oyster reefs")
    page.get_by_role("link", name="Share with a class").click()
    page.wait_for_url("**prepare**")
    assert lesson_in(page.url.partition("#edit=")[2]).plan.title == "Oyster reefs"
    page.goto(page.url.partition("#")[0])
    expect(page.get_by_role("button", name="Oyster reefs Your version")).to_be_visible()
