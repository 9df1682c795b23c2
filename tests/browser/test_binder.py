"""Voilà as a Jupyter server extension under a prefix, with the settings in binder/."""

from urllib.parse import parse_qs, urlsplit

import msgspec
from playwright.sync_api import expect

from fishlab.learning.binder_link import binder_link
from fishlab.pages.host import OUR_SERVER
from harness.browser_lessons import CURRENT, begin, do_step, progress_shown, work_until
from harness.servers import TOKEN, binder_server, wait_until
from harness.student import FIRST, UNIT
from tests.browser.sent_lessons import TITLE, WORDS, expect_editor_with, token
from tests.browser.test_jupyterlab import run_cell


def launched(server, lesson):
    """Where BinderHub sends a browser: `urlpath` on the new server, with a token in its query."""
    link = binder_link("ana/reef", "v1", UNIT[lesson], {"class": "P3", "edit": token(lesson)})
    page = urlsplit(parse_qs(urlsplit(link).query)["urlpath"][0])
    return f"{server.url}/user/x/{page._replace(query=f'{page.query}&token={TOKEN}').geturl()}"


def test_from_the_home_page_through_a_lesson(page, tmp_path):
    with binder_server(tmp_path) as server:
        page.goto(f"{server.url}/user/x/?token={TOKEN}")
        lab = page.get_by_role("link", name="JupyterLab").get_attribute("href")
        assert "jupyter-config-data" in page.request.get(server.url + lab).text()
        lesson = page.get_by_role("link", name="What a reef needs").get_attribute("href")
        page.goto(f"{server.url}{lesson}?class=P3&seed=5&rules=rounds:2&token={TOKEN}")
        begin(page)
        work_until(page, "curves")
        page.reload()
        page.wait_for_selector(CURRENT)
        # And one for the drawn prediction.
        graphs = len(UNIT[FIRST].plan.charts) + 1
        expect(page.locator(".js-plotly-plot")).to_have_count(graphs, timeout=30_000)
        work_until(page, "hand-in")
        progress = progress_shown(page)
        assert (progress.class_label, progress.answers["play"].games[0].seed) == ("P3", 5)
        stored = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        assert TOKEN not in stored + msgspec.json.encode(progress).decode()
        wait_until(lambda: len(server.kernels()) == 1)


def test_a_sent_lesson_opens_with_none_of_our_prose_and_so_does_the_editor(page, tmp_path):
    ours = page.locator(".jp-MarkdownOutput").filter(visible=True)
    with binder_server(tmp_path) as server:
        page.goto(launched(server, FIRST))
        expect(page).to_have_title(f"{TITLE} · fishlab", timeout=60_000)
        expect(ours).to_have_count(0)
        begin(page)
        page.reload()
        expect(page.get_by_text(WORDS)).to_be_visible(timeout=60_000)
        do_step(page)
        expect(ours).to_have_count(0)
        assert progress_shown(page).class_label == "P3"

        host = OUR_SERVER.reached_at(urlsplit(page.url).path, gives_window=True)
        page.goto(server.url + host.page(f"edit/{FIRST}", edit=token()))
        expect_editor_with(page, TITLE)
        page.goto(server.url + host.page("edit/village-catch"))
        expect_editor_with(page, UNIT["village-catch"].plan.title)


def test_a_sent_lesson_outlasts_jupyterlabs_changes_of_address(page, tmp_path):
    lesson = "is-the-game-fair"

    def look_at_another_tab():
        page.get_by_role("menuitem", name="File", exact=True).click()
        page.get_by_text("New Launcher").click()
        page.wait_for_url("**/lab/tree/lessons")
        page.locator(".lm-TabBar-tab", has_text=lesson).click()
        page.wait_for_url(f"**/{lesson}.ipynb*")

    with binder_server(tmp_path) as server:
        page.goto(launched(server, lesson))
        page.get_by_text("| Idle").wait_for()
        look_at_another_tab()
        run_cell(page, 0)
        expect(page.get_by_role("heading", name=TITLE)).to_be_visible()
        expect(page.locator(".jp-MarkdownOutput").filter(visible=True)).to_have_count(0)
        begin(page)
        expect(page.get_by_text("The Python cells are below")).to_be_attached()
        look_at_another_tab()
        assert page.url.endswith(f".ipynb?class=P3#edit={token(lesson)}")
