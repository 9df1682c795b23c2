"""The static site and the one file, as students meet them."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from fishlab import Game
from fishlab.content.copies import copy_lessons
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.game.page import PlayPage
from fishlab.site.build import build_site
from harness.browser import click, download_from, play_to_the_end
from harness.browser_lessons import begin, code_shown, do_step, step_shown, work_until
from harness.classes import CANVAS, code_of, form_rows, xlsx
from harness.servers import wait_until
from harness.static_host import static_host
from harness.student import FIRST, Student
from harness.visitor import Visitor
from tests.browser.checks import assert_accessible_at_both_widths
from tests.browser.dashboard import choose_files, downloaded, open_tab
from tests.gradebooks import grades

SAMPLES = Path(__file__).parents[1] / "samples"
STARTED = "[data-frame]"
LESSON = f"lesson/{FIRST}/"


def wait_for_offline_copy(page):
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")


def cached(page):
    return page.evaluate("""async () => {
        const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        const requests = await Promise.all(opened.map((cache) => cache.keys()));
        return requests.flat().map((one) => one.url);
    }""")


def test_from_a_teachers_link_through_a_lesson_to_the_gradebook(new_page, site):
    teacher, student = new_page(), new_page()
    teacher.goto(f"{site.url}/prepare/")
    click(teacher, "[data-action=use-tool][data-value=canvas]")
    click(teacher, "[data-action=lesson][data-value=reef-under-pressure]")
    teacher.get_by_label("Class name").fill("P3 & 4")
    link = f"{site.url}/lesson/reef-under-pressure/?class=P3%20%26%204"
    expect(teacher.get_by_role("group", name="The link")).to_have_text(link)
    expect(teacher.get_by_alt_text("QR code")).to_be_visible()
    assert_accessible_at_both_widths(teacher)

    student.goto(f"{link}&rules=rounds:2")
    begin(student)
    work_until(student, "curves")
    student.reload()
    expect(student.locator(".js-plotly-plot .trace").first).to_be_visible()
    work_until(student, "hand-in")
    export = xlsx(form_rows([code_shown(student)]))

    teacher.get_by_role("link", name="Class results").click()
    expect(teacher.get_by_text("Simulated class.")).to_be_visible()
    open_tab(teacher, "adding")
    choose_files(teacher, "work", {"form.xlsx": export})
    expect(teacher.get_by_text("Filed under P3 & 4")).to_be_visible()
    open_tab(teacher, "grades")
    click(teacher, "text=Show names to check them")
    choose_files(teacher, "canvas", {"grades.csv": CANVAS.encode()})
    teacher.get_by_label("Assignment").select_option(label="Reef lab (4821)")
    expect(teacher.get_by_text("Out of that assignment’s 18 points")).to_be_visible()
    rows, options = downloaded(teacher, "canvas"), ["--assignment=Reef lab", "--credit=completion"]
    assert rows[2][::5] == ["Number0, Zoe", "18.00"]
    assert rows == grades({"form.xlsx": export}, *options, canvas=CANVAS).rows


@pytest.mark.parametrize("lesson", ["how-many-sharks", "village-catch"])
def test_the_last_lessons_are_finished_and_their_codes_open_elsewhere(page, site, lesson):
    page.goto(f"{site.url}/lesson/{lesson}/?seed=1")
    begin(page)
    work_until(page, "hand-in")
    elsewhere = Student(lesson, kept=code_shown(page))
    assert 'data-current="hand-in"' in elsewhere.html


def test_a_seed_gives_the_same_game_and_every_editions_save_opens(page, site):
    link = {"edition": "living-reef", "seed": str(2**64 - 1), "rules": "rounds:3"}
    page.goto(f"{site.url}/play/?" + "&".join(map("=".join, link.items())))
    play_to_the_end(page)
    saved = download_from(page, "button:has-text('Save')")
    here = Visitor(PlayPage(), link=link)
    while here.options:
        here.act("choose", re.search(r'data-value="([^"]*)"[^>]*data-autofocus', here.html)[1])
    assert json.loads(saved) == json.loads(here.page._save())
    # Loading replays every choice, and refuses a game that ends up anywhere else.
    for sample in sorted(SAMPLES.glob("save-*.json")):
        frame = page.locator(STARTED).get_attribute("data-frame")
        page.locator("input[type=file]").first.set_input_files(sample)
        expect(page.locator(STARTED)).not_to_have_attribute("data-frame", frame)
        again = Game.from_json(download_from(page, "button:has-text('Save')"))
        assert again.snapshot() == Game.from_json(sample.read_bytes()).snapshot()


def test_the_explorer_runs_its_games_and_the_reef_model(page, site):
    page.goto(f"{site.url}/explore/index.html")
    click(page, "[data-action=step]")
    expect(page.locator(".fl-sandbox .fl-ocean-round")).to_be_attached()
    click(page, ".fl-tabs [data-value=one]")
    click(page, "[data-value=heat]")
    page.get_by_label("Fall").check()
    click(page, "[data-action=run]")
    expect(page.locator(".fl-settled")).to_contain_text("you expected", timeout=120_000)
    for tab in "model", "real":
        click(page, f".fl-tabs [data-value={tab}]")
        assert not page.locator(".fl-banner").count()
    # This host may be one that cannot find a folder's page.
    home = page.get_by_role("link", name="Home")
    expect(home).to_have_attribute("href", f"{site.url}/index.html")


@pytest.mark.parametrize("is_one_file", [False, True], ids=["site", "one file"])
def test_a_food_web_is_played_and_replayed_and_its_sandbox_runs_an_experiment(
    page, site, one_file, is_one_file
):
    play = f"{one_file}?page=play&" if is_one_file else f"{site.url}/play/?"
    page.goto(f"{play}edition=food-web&seed=3&rules=rounds:4")
    play_to_the_end(page)
    expect(page.locator(".js-plotly-plot .trace").first).to_be_visible()
    click(page, "[data-value=what-if]")
    click(page, "[data-action=what-if]")
    expect(page.locator("dialog .fl-settled")).to_contain_text("on average", timeout=120_000)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Home").click()
    assert b"Forecast" in download_from(page, "[data-action=kit]")
    click(page, "a[href*=explore]")
    page.get_by_role("slider", name="Sun").press("Home")
    click(page, "[data-action=test]")
    expect(page.locator(".fl-settled")).to_contain_text("a clear fall", timeout=120_000)


def test_the_one_file_plays_a_game_and_prints_a_kit_with_no_network(page, one_file):
    assert Path(unquote(urlsplit(one_file).path)).stat().st_size <= 13_000_000
    page.context.set_offline(True)
    page.goto(one_file)
    page.wait_for_selector(STARTED)
    assert b"print-at-home kit" in download_from(page, "[data-action=kit]")
    page.get_by_role("link", name="What a reef needs").click()
    begin(page)
    page.go_back()
    page.get_by_text("More editions").click()
    page.locator("a[href$='edition=classroom']").click()
    play_to_the_end(page)
    expect(page.locator(".js-plotly-plot .trace").first).to_be_visible()


def test_the_folder_opened_from_a_disk_leads_to_the_one_file(page, built_site, faults):
    faults.allow("from origin 'null' has been blocked")
    page.goto(f"{(built_site / LESSON / 'index.html').as_uri()}?class=P3")
    begin(page)
    assert page.url.endswith(f"/fishlab.html?page=lesson/{FIRST}&class=P3")


def test_a_class_link_to_the_home_page_never_loses_its_class(page, site):
    page.route("**/*.data", lambda route: None)
    page.goto(f"{site.url}/?class=P3", wait_until="commit")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("What a reef needs")).to_be_visible()
    expect(page.locator("a[href*=lesson]")).to_have_count(0)
    assert_accessible_at_both_widths(page)
    page.unroute_all()
    page.reload()
    expect(page.locator(f"a[href$='{LESSON}?class=P3']")).to_be_visible()


def test_it_works_offline_and_a_new_release_takes_over_whole(new_page, built_site, tmp_path):
    published, content = shutil.copytree(built_site, tmp_path / "site"), tmp_path / "mine"
    list(copy_lessons(content))
    notebook = content / f"{FIRST}.ipynb"
    cells = json.loads(notebook.read_bytes())
    for cell in cells["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = [*cell["source"], "\n\nAt Saint Brendan’s, bring a ruler."]
    notebook.write_text(json.dumps(cells))
    page = new_page()
    with static_host(published) as site:
        page.goto(site.url)
        wait_for_offline_copy(page)
        downloads = [path for path in site.requests if path.endswith(".data")]
        assert len(downloads) == len(set(downloads))

        site.is_down = True
        page.goto(f"{site.url}/{LESSON}?seed=4&rules=rounds:1")
        begin(page)
        do_step(page)
        old_tab, before, old_files = page.context.new_page(), code_shown(page), cached(page)
        old_tab.goto(f"{site.url}/play/")
        old_tab.wait_for_selector(STARTED)

        build_site(published, Catalogue(content))
        site.is_down, site.requests = False, []
        page.reload()
        expect(page.get_by_text("bring a ruler").first).to_be_visible()
        assert (step_shown(page), code_shown(page)) == ("pre-quiz", before)
        wait_until(lambda: len(cached(page)) == len(old_files) and cached(page) != old_files)
        changed = [path for path in site.requests if path.endswith(".data")]
        assert {path.rpartition("/")[2][:3] for path in changed} == {"app"}

        site.is_down = True
        page.reload()
        expect(page.get_by_text("bring a ruler").first).to_be_visible()
        click(old_tab, ".fishlab-option")
        play_to_the_end(old_tab)
        expect(old_tab.locator(".js-plotly-plot .trace").first).to_be_visible()


def test_a_half_published_site_is_not_kept_for_offline(page, built_site, tmp_path):
    published = shutil.copytree(built_site, tmp_path / "site")
    (stale := published / "play/index.html").write_text(
        stale.read_text("utf-8").replace("app-zip-", "old-"), "utf-8"
    )
    with static_host(published) as site:
        page.goto(f"{site.url}/check/")
        expect(page.get_by_text("will run here, but one check")).to_be_visible()
        expect(page.get_by_text("each visit needs the network")).to_be_visible()


def test_the_check_page_answers_though_the_offline_copy_never_installs(page, site):
    page.add_init_script("(navigator.serviceWorker ?? {}).register = () => new Promise(() => {})")
    page.clock.install()
    page.goto(f"{site.url}/check/")
    page.wait_for_selector("[data-check=lesson][data-result=pass]")
    page.clock.fast_forward("01:00")
    expect(page.get_by_text("each visit needs the network")).to_be_visible(timeout=5000)


def test_the_check_page_really_starts_a_lesson_and_stores_nothing(page, site):
    page.goto(site.url)
    page.get_by_role("link", name="Will it run on this device?").click()
    expect(page.get_by_text("Yes. The lessons will run")).to_be_visible()
    expect(page.get_by_text(site.origin.removeprefix("http://"))).to_be_visible()
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert_accessible_at_both_widths(page)
    page.goto(f"{site.url}/licences/")
    for name in "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Plotly", "Pallets":
        expect(page.get_by_text(name).first).to_be_attached()


@pytest.mark.parametrize("route", [LESSON, "check/"])
@pytest.mark.parametrize("lacking", ["WebAssembly", "DecompressionStream"])
def test_an_old_browser_is_told_what_to_do_and_downloads_nothing(page, site, route, lacking):
    page.add_init_script(f"delete window.{lacking}")
    page.goto(f"{site.url}/{route}")
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.get_by_text("No. The lessons").filter(visible=True)).to_have_count(
        route.count("check")
    )
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert not [path for path in site.requests if path.endswith(".data")]


@pytest.mark.parametrize("file", ["wasm", "plotly", ".js"])
def test_a_download_cut_short_says_so_and_can_be_tried_again(page, site, file):
    site.cuts_short = file
    page.goto(f"{site.url}/{LESSON}?class=P3")
    expect(page.get_by_text("The download was cut short")).to_be_visible()
    site.cuts_short = None
    page.get_by_role("link", name="try again").click()
    begin(page)
    assert page.url.endswith("?class=P3")


def test_a_stalled_download_says_so_and_carries_on_if_the_rest_comes(page, site):
    held = []
    page.clock.install()
    page.route("**/*.data", lambda route: held.append(route))
    page.goto(f"{site.url}/{LESSON}")
    stalled = page.get_by_text("The download has stalled")
    expect(page.get_by_text("0.0 of")).to_be_visible()
    expect(stalled).to_be_hidden()
    page.clock.fast_forward("00:30")
    expect(stalled).to_be_visible()
    page.route("**/*.data", lambda late: late.continue_())
    for route in held:
        route.continue_()
    begin(page)
    expect(stalled).to_be_hidden()


@pytest.mark.parametrize("share", [0.1, 0.6, 0.999])
def test_the_one_file_says_when_it_is_cut_short(page, built_site, tmp_path, share):
    whole = (built_site / "fishlab.html").read_bytes()
    (cut := tmp_path / "cut.html").write_bytes(whole[: int(len(whole) * share)])
    page.goto(cut.as_uri())
    expect(page.get_by_text("This file is cut short")).to_be_visible()


def test_a_student_whose_storage_is_forbidden_is_told_and_can_carry_on(page, site):
    page.add_init_script("""
        for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
          Object.defineProperty(window, name, { get() { throw new DOMException("Denied"); } });
        }""")
    page.goto(f"{site.url}/{LESSON}")
    page.get_by_label("Paste your progress code").fill(code_of(0, at="explain"))
    click(page, "[data-action=paste]")
    expect(page.locator(".fl-not-stored")).to_contain_text("Copy your code")
    assert step_shown(page) == "explain"
    page.goto(f"{site.url}/teacher/")
    expect(page.get_by_role("alert")).to_contain_text("This browser blocks it")
    page.goto(f"{site.url}/check/")
    expect(page.get_by_text("so a reload loses the lesson")).to_be_visible()
