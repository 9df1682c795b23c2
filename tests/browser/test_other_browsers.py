"""Firefox and WebKit."""

import pytest

from fishlab.learning import code
from harness.browser_lessons import CURRENT
from harness.servers import fishlab_server, wait_until
from harness.student import FIRST
from tests.browser.sent_lessons import LARGEST_PICTURE, WORDS, token

SHORT = "class=P3&seed=5&rules=rounds:3"


@pytest.fixture(params=["in_firefox", "in_webkit"])
def tab(request):
    return request.getfixturevalue(request.param)


def write_without_the_page_moving(tab, text):
    place = "document.activeElement.getBoundingClientRect().top"
    before = tab.value(place)
    tab.type(text)
    wait_until(lambda: tab.value("document.activeElement.defaultValue") == text)
    assert tab.value(place) == before


def take_a_lesson_with_a_reload_in_it(tab):
    tab.click(".fishlab-option[data-action=begin]")
    has_reloaded = False
    while not tab.count(".fl-hand-in"):
        if tab.count(f"{CURRENT} .fl-beside") and not has_reloaded:
            tab.reload()
            has_reloaded = wait_until(lambda: tab.count(".js-plotly-plot .main-svg"))
        for index in range(tab.count(questions := f"{CURRENT} fieldset:enabled")):
            tab.click(f"{questions} label:nth-of-type(2)", index)
        for index in range(tab.count(boxes := f"{CURRENT} [data-action=write]")):
            tab.click(boxes, index)
            write_without_the_page_moving(tab, "Coral, 26 °C")
        if tab.count(last_point := f"{CURRENT} .fl-sketch-point:last-of-type"):
            tab.click(last_point)
        suggested = f"{CURRENT} .fishlab-option[data-autofocus]"
        tab.click(suggested if tab.count(suggested) else f"{CURRENT} .fishlab-option")
        assert not tab.text(".fl-banner")
    answers = code.decode(tab.text(".fl-hand-in .fl-code")).answers
    assert has_reloaded > 0
    assert answers["pre-quiz"].choices == answers["post-quiz"].choices == [1] * 8
    assert answers["explain"].written + answers["post-quiz"].written == ["Coral, 26 °C"] * 5


def test_a_lesson_under_voila(in_firefox):
    with fishlab_server() as server:
        in_firefox.goto(f"{server.url}/lesson/1?{SHORT}")
        take_a_lesson_with_a_reload_in_it(in_firefox)


def test_a_lesson_on_the_site(in_webkit, site):
    in_webkit.goto(f"{site.url}/lesson/{FIRST}/?{SHORT}")
    take_a_lesson_with_a_reload_in_it(in_webkit)


def test_links_and_back_keep_one_python(tab, site, one_file):
    def wait_for(selector):
        wait_until(lambda: tab.count(f"#fl-screen > :only-child:not([inert]) {selector}"))

    for address in f"{site.url}/", one_file:
        tab.goto(address)
        tab.value("window.isFirstDocument = true")
        tab.click(f"#fl-screen a[href*='{FIRST}']")
        tab.click(".fishlab-option[data-action=begin]")
        tab.value("history.back()")
        wait_for(".fl-tile")
        assert tab.value("scrollY") > 0
        tab.value("history.forward()")
        wait_for("[data-current=puzzle]")
        assert tab.value("window.isFirstDocument && document.title").startswith("What a reef needs")


def test_the_site_and_the_one_file_start(tab, site, one_file):
    # First, since WebKit may never finish an offline copy whose page was left too soon.
    tab.goto(f"{site.url}/check/")
    verdict = "document.querySelector('.fl-check').dataset.verdict"
    assert wait_until(lambda: tab.value(verdict)) == "yes"
    for address in f"{site.url}/lesson/{FIRST}/", f"{one_file}?page=lesson/{FIRST}":
        tab.goto(address)
        tab.click(".fishlab-option[data-action=begin]")
        assert (tab.count(f"{CURRENT} .fl-look-at"), tab.count(f"{CURRENT} textarea")) == (1, 1)
    for address in f"{site.url}/teacher/", f"{one_file}?page=teacher":
        tab.goto(address)
        tab.click("[data-action=tab][data-value=adding]")
        assert (tab.count("[data-action=paste-codes]"), tab.count(".fl-unsaved")) == (1, 0)


def test_the_longest_link_opens(tab, site):
    tab.goto(f"{site.url}/lesson/{FIRST}/#edit={token(picture_bytes=LARGEST_PICTURE)}")
    tab.click(".fishlab-option[data-action=begin]")
    assert WORDS in tab.text(".fl-prose")
