"""A lesson file in a browser: on the home page, and given to a server."""

from playwright.sync_api import expect

from fishlab.learning.sent.writing import lesson_file
from fishlab.paths import NOTEBOOKS
from harness.browser_lessons import begin
from harness.servers import fishlab_server
from harness.student import FIRST
from tests.lesson_files import MARK, hostile_file, reworded

OWN = reworded(id="our-bay", revision=0, prose={"puzzle": ["At our bay"]})


def open_file(page, content):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Open a lesson file", disabled=False).focus()
        page.keyboard.press("Enter")
    choosing.value.set_files({"name": "a.zip", "mimeType": "application/zip", "buffer": content})


def check_going_home_and_back(page):
    page.get_by_role("link", name="All lessons and the game").click()
    page.get_by_role("link", name="Edited by whoever sent it").click()
    begin(page)
    page.reload()
    expect(page.get_by_text("At our bay")).to_be_visible()


def test_choosing_a_file_opens_its_lesson(page, server):
    page.goto(server.teacher_link("/"))
    open_file(page, lesson_file(OWN))
    check_going_home_and_back(page)


def test_choosing_a_file_opens_its_lesson_on_an_unedited_site(page, site):
    page.goto(site.url)
    open_file(page, lesson_file(OWN))
    check_going_home_and_back(page)


def test_a_server_runs_and_fetches_nothing_from_one(page, tmp_path):
    (file := tmp_path / "sent.zip").write_bytes(hostile_file(address=""))
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with fishlab_server("--content", file, cwd=tmp_path) as server:
        page.goto(server.teacher_link(f"/lesson/{FIRST}"))
        begin(page)
        expect(page.get_by_text("<script>ran = 1</script>")).to_be_visible()
        expect(page.get_by_text("edited by whoever sent it")).to_be_visible()
        assert page.evaluate("typeof ran") == "undefined"
        page.goto("about:blank")
    assert not [one for one in requests if one.endswith(".png")]
    assert not any((folder / MARK).exists() for folder in (tmp_path, NOTEBOOKS))
