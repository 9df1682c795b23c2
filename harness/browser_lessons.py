"""Taking a lesson in a real browser."""

from uuid import uuid4

from fishlab.learning import code
from harness.browser import IDLE, click, play_to_the_end

CURRENT = "[data-current]"


def step_shown(page):
    return page.locator("[aria-current=step]").get_attribute("data-value")


def code_shown(page):
    page.wait_for_function(IDLE)
    return page.locator(".fl-my-code .fl-code").text_content()


def progress_shown(page):
    return code.decode(code_shown(page))


def begin(page):
    click(page, "[data-action=begin]")
    page.wait_for_selector(CURRENT)


def join(page, server, name=None):
    page.goto(f"{server.url}/join?code={server.live.secret('join code')}")
    page.get_by_label("Your name or").fill(name or uuid4().hex)
    page.keyboard.press("Enter")
    page.wait_for_selector(CURRENT)


def fill_in(page):
    # In one go, since finding and scrolling to each would be most of a lesson's time.
    second_choices = page.locator(f"{CURRENT} fieldset:enabled label:nth-of-type(2) input")
    second_choices.evaluate_all("all => all.forEach((choice) => choice.click())")
    for box in page.locator(f"{CURRENT} [data-action=write]").all():
        box.fill("Sunlight: 26 °C")
        box.blur()
    page.wait_for_function(IDLE)


def do_step(page, between=lambda: None):
    """Finishes the step on show, calling `between` before each button that goes on."""
    step = step_shown(page)
    while step_shown(page) == step:
        if page.locator(".fl-game").count():
            play_to_the_end(page)
        page.wait_for_selector(f"{CURRENT} .fishlab-option")
        fill_in(page)
        between()
        if step_shown(page) == step:
            click(page, f"{CURRENT} .fishlab-option")
            assert not page.locator(".fl-banner").count()


def work_until(page, step, between=lambda: None):
    while step_shown(page) != step:
        do_step(page, between)
