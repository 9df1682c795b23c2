"""A link with supports, in a real browser."""

import pytest
from playwright.sync_api import expect

from fishlab.learning.class_link import query_of
from fishlab.learning.sent.writing import lesson_file
from fishlab.learning.supported_work import in_force
from fishlab.learning.supports import LARGER_TEXT, SHORTER_GAME, SUPPORTS, TEXT_ZOOM
from harness.browser import click, play_to_the_end
from harness.browser_lessons import CURRENT, begin, progress_shown, work_until
from harness.remote import class_server
from harness.student import FIRST
from tests.browser.checks import assert_accessible
from tests.browser.test_lesson_files import open_file
from tests.lesson_files import reworded
from tests.supported import link_with

WITH_ALL = query_of(link_with(*SUPPORTS))
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"
LAST_TICKS = "[data-chart] .xtick:last-of-type text"
# The plates in which anything is cut off, or lies over something else.
CROWDED_PLATES = """plates => plates.filter(plate => {
  const edge = plate.getBoundingClientRect();
  const boxes = [...plate.children].map(part => part.getBoundingClientRect());
  const icons = [...plate.querySelectorAll(".fl-icon")].map(icon => icon.getBoundingClientRect());
  const overlap = (a, b) => a !== b && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  return boxes.some(box => box.left < edge.left - 1 || box.right > edge.right + 1)
    || icons.some(a => icons.some(b => overlap(a, b)));
}).map(plate => plate.innerText)"""


def heading_height(page):
    return page.get_by_role("heading", name="What a reef needs").first.bounding_box()["height"]


def test_the_next_student_at_that_tab_has_no_supports_even_after_a_reload(page, server):
    page.goto(f"{server.url}/lesson/{FIRST}?class=3{WITH_ALL}")
    begin(page)
    expect(page).to_have_url(f"{server.url}/lesson/{FIRST}?class=3")
    page.reload()
    page.wait_for_selector(CURRENT)
    assert in_force(progress_shown(page)) == list(SUPPORTS)
    larger = heading_height(page)
    page.click(".fl-my-code summary")
    click(page, "[data-action=leave]")
    page.reload()
    begin(page)
    assert not progress_shown(page).supports
    assert larger == pytest.approx(TEXT_ZOOM * heading_height(page), abs=1)


def test_the_site_gives_supports_and_takes_them_out_of_the_address(page, site):
    page.goto(f"{site.url}/lesson/{FIRST}/{WITH_ALL}")
    begin(page)
    expect(page).to_have_url(f"{site.url}/lesson/{FIRST}/")
    assert page.evaluate("getComputedStyle(document.body).zoom") == str(TEXT_ZOOM)
    work_until(page, "play")
    click(page, "[data-action=deal]")
    play_to_the_end(page)
    assert progress_shown(page).answers["play"].stood_in


def test_supports_reach_a_lesson_file_and_do_not_wait_on_the_home_page(page, server):
    page.goto(f"{server.url}/{WITH_ALL}")
    open_file(page, lesson_file(reworded()))
    begin(page)
    assert in_force(progress_shown(page)) == list(SUPPORTS)
    page.go_back()
    expect(page).to_have_url(f"{server.url}/")


def test_a_supported_link_leads_through_joining_to_a_game_that_fits(new_page, tmp_path):
    page = new_page(1366, 657)
    with class_server(tmp_path) as server:
        page.goto(f"{server.url}/lesson/{FIRST}{WITH_ALL}")
        page.locator("[name=code]").fill(server.live.secret("join code"))
        page.get_by_label("Your name or").fill("Ana")
        page.keyboard.press("Enter")
        page.wait_for_selector(CURRENT)
        expect(page).to_have_url(f"{server.url}/lesson/{FIRST}")
        work_until(page, "play")
        click(page, "[data-action=deal]")
        assert page.evaluate("document.documentElement.scrollHeight") <= 657
        assert_accessible(page)
        page.set_viewport_size({"width": 390, "height": 780})
        assert not page.evaluate(SCROLLS_SIDEWAYS)
        play_to_the_end(page)
        # Plotly hides the labels that it takes to be past the edge.
        expect(page.locator(LAST_TICKS).first).to_be_visible()
        assert not page.evaluate(SCROLLS_SIDEWAYS)
        page.goto("about:blank")


@pytest.mark.parametrize(
    ("width", "height", "supports"), [(390, 750, [LARGER_TEXT]), (320, 600, [])]
)
def test_the_game_is_whole_on_the_narrowest_screens(new_page, server, width, height, supports):
    page = new_page(1366, 657)
    link = query_of(link_with(SHORTER_GAME, *supports) | {"seed": "1"})
    page.goto(f"{server.url}/lesson/reef-under-pressure{link}")
    begin(page)
    work_until(page, "play")
    click(page, "[data-action=pick] >> nth=-1")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("[data-action=deal]")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": width, "height": height})
    click(page, "[data-action=deal]")
    for _ in range(5):
        page.wait_for_selector(".fl-picks")
        page.evaluate("scrollTo(0, 0)")
        assert page.locator(".fl-plate").evaluate_all(CROWDED_PLATES) == []
        assert not page.evaluate(SCROLLS_SIDEWAYS)
        expect(page.locator(".fl-picks")).to_be_in_viewport(ratio=0.99)
        click(page, ".fl-pick:enabled >> nth=-1")
    assert_accessible(page)
