"""The preview inside the editor, in a real browser."""

import json

from playwright.sync_api import expect

from harness.browser import IDLE, click, press
from harness.student import FIRST

PANE = "[data-pane]"
NOTE_WHAT_IS_STORED = """
    const setItem = Storage.prototype.setItem;
    window.everStored = [];
    Storage.prototype.setItem = function (...given) {
      everStored.push(given);
      setItem.apply(this, given);
    };"""


def open_editor(new_page, server, query=""):
    page = new_page(1366, 657)
    page.add_init_script(NOTE_WHAT_IS_STORED)
    page.goto(server.teacher_link("/"))
    page.goto(f"{server.url}/edit/{FIRST}{query}")
    page.wait_for_selector(".fl-as-student")
    return page


def edit_step(page, step):
    click(page, f"[data-action=edit-step][data-value={step}]")


def type_in(page, path, text):
    box = page.locator(f":is(textarea, input)[data-action^=edit-][data-value='{path}']")
    box.evaluate("box => box.closest('details')?.setAttribute('open', '')")
    box.fill(text)
    expect(page.locator(PANE)).to_contain_text(text)
    page.wait_for_function(IDLE)
    expect(box).to_be_focused()
    expect(page.locator(PANE).get_by_text(text)).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0


def test_the_pane_shows_what_is_typed_and_leaves_the_keyboard_alone(new_page, server):
    page = open_editor(new_page, server)
    edit_step(page, "pre-quiz")
    click(page, "[data-action=edit-open][data-value='quiz.questions.4']")
    type_in(page, "quiz.questions.4.text", "Who eats whom?")
    type_in(page, "quiz.questions.4.explanation", "Arrows follow the energy.")

    edit_step(page, "idea")
    assert page.locator(PANE).evaluate("pane => pane.scrollWidth - pane.clientWidth") == 0
    expect(page.locator(f"{PANE} h2").first).to_be_in_viewport(ratio=1)
    type_in(page, "idea:note", "Our bay has eelgrass.")

    edit_step(page, "explain")
    type_in(page, "plan.starters.reasoning.0", "This matters because")

    for box in page.locator(f"{PANE} textarea").all():
        box.fill("Words")
    page.get_by_role("button", name="On to the second quiz").focus()
    press(page, "Enter")
    expect(page.locator(PANE)).to_be_focused()
    expect(page.get_by_text("What do you think now?").last).to_be_in_viewport()


def test_the_whole_view_fits_a_game_and_stores_nothing(new_page, server):
    page = open_editor(new_page, server, "?preview=on")
    page.locator("[data-action=write]").fill("A private guess")
    click(page, "[data-action=next]")
    click(page, "[data-action=answer]")
    click(page, "[data-action=go][data-value=play]")
    click(page, "[data-action=deal]")
    expect(page.locator("[data-action=choose]").first).to_be_in_viewport(ratio=1)
    click(page, "[data-action=choose]")
    stored = json.dumps(page.evaluate("everStored"))
    assert not [one for one in ("private", "pre-quiz:", "FISH", "lesson/") if one in stored]

    page.get_by_role("button", name="Edit this lesson").focus()
    press(page, "Enter")
    expect(page.get_by_role("button", name="Preview as a student")).to_be_focused()
    expect(page.locator(f"{PANE} .fl-web-game")).to_be_visible()
