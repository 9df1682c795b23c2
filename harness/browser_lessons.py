"""Taking a lesson in a real browser."""

import re
from collections.abc import Callable
from uuid import uuid4

from playwright.sync_api import Locator, Page

from fishlab.learning import code
from fishlab.learning.progress import Progress
from harness.browser import IDLE, click, play_to_the_end
from harness.servers import Fishlab

CURRENT = "[data-current]"
IS_SENT = "one => (box => box.value === box.defaultValue)(document.querySelector(one))"
RIGHT_EDGE = (
    "plot => (box => ({x: box.width - 4, y: box.height / 2}))(plot.getBoundingClientRect())"
)


def step_shown(page: Page) -> str | None:
    return page.locator("[aria-current=step]").get_attribute("data-value")


def code_shown(page: Page) -> str:
    page.wait_for_function(IDLE)
    return page.locator(".fl-my-code .fl-code").text_content() or ""


def progress_shown(page: Page) -> Progress:
    return code.decode(code_shown(page))


def begin(page: Page) -> None:
    click(page, "[data-action=begin]")
    page.wait_for_selector(CURRENT)


def join(page: Page, server: Fishlab, name: str | None = None) -> None:
    page.goto(f"{server.url}/join?code={server.live.secret('join code')}")
    page.get_by_label("Your name or").fill(name or uuid4().hex)
    page.keyboard.press("Enter")
    page.wait_for_selector(CURRENT)


def fill_in(page: Page) -> None:
    # In one go, since finding and scrolling to each would be most of a lesson's time.
    second_choices = page.locator(f"{CURRENT} fieldset:enabled label:nth-of-type(2) input")
    second_choices.evaluate_all("all => all.forEach((choice) => choice.click())")
    # Lesson 5 insists on a test of fishing.
    for threat in page.locator(f"{CURRENT} .fl-design fieldset:enabled").all()[:1]:
        threat.get_by_label("Overfishing").check()
    for box in page.locator(f"{CURRENT} [data-action=write]").all():
        box.fill("Sunlight: 26 °C")
        box.blur()
    for graph in page.locator(f"{CURRENT} .fl-sketch:has(:enabled) .fl-sketch-plot").all():
        size = graph.evaluate(RIGHT_EDGE)
        graph.click(position=size)
        # Like typing, a line is sent after a pause.
        page.wait_for_function(IS_SENT, arg=f"{CURRENT} [data-action=draw]")
    page.wait_for_function(IDLE)


def try_plans(page: Page) -> None:
    """A smaller catch each time, until the studio lets its student go on."""
    while not page.locator(f"{CURRENT} [data-action=next]").count():
        tested = page.locator(".fl-plan-card").count()
        page.locator(".fl-plan-control input").first.press("ArrowLeft")
        page.wait_for_function(IDLE)
        click(page, "[data-action=test-plan]")
        page.locator(".fl-plan-card").nth(tested).wait_for()


def do_step(page: Page, between: Callable[[], object] = lambda: None) -> None:
    """Finishes the step on show, calling `between` before each button that goes on."""
    step = step_shown(page)
    while step_shown(page) == step:
        if page.locator(".fl-game, .fl-web-game").count():
            play_to_the_end(page)
        page.wait_for_selector(f"{CURRENT} .fishlab-option")
        if page.locator(f"{CURRENT} .fl-studio").count():
            try_plans(page)
            between()
            click(page, f"{CURRENT} [data-action=next]")
            continue
        fill_in(page)
        between()
        if page.locator(f"{CURRENT} .fl-design").count():
            click(page, "[data-action=run-test]")
            page.locator(f"{CURRENT} [data-action=next]").wait_for(timeout=120_000)
            between()
            click(page, f"{CURRENT} [data-action=next]")
        elif step_shown(page) == step:
            way_out = f"{CURRENT} [data-action=show-me]"
            click(page, way_out if page.locator(way_out).count() else f"{CURRENT} .fishlab-option")
            assert not page.locator(".fl-banner").count()


def work_until(page: Page, step: str, between: Callable[[], object] = lambda: None) -> None:
    while step_shown(page) != step:
        do_step(page, between)


def box_for(page: Page, part: str) -> Locator:
    """By how its label starts, since a hint may name another part."""
    return page.get_by_role("textbox", name=re.compile(rf"^{part}\."))
