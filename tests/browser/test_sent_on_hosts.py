"""A link's fragment reaches its page on each host, and students are sent none of the editor."""

import gzip
import shutil
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from fishlab.paths import PACKAGE
from harness.browser_lessons import begin, do_step, join, progress_shown
from harness.remote import class_server
from harness.servers import wait_until
from harness.static_host import SUBFOLDER, static_host
from harness.student import FIRST, UNIT
from tests.browser.sent_lessons import LARGEST_PICTURE, TITLE, WORDS, expect_editor_with, token
from tests.browser.test_site import cached, wait_for_offline_copy

OUR_TITLE = UNIT[FIRST].plan.title
# The longest line of each that no host would have to escape.
EDITORS_LINES = [
    max((line for line in lines if line.isascii() and not {*line} & {*'"\\<'}), key=len).encode()
    for name in ("editor.css", "client/editor.js")
    for lines in [(PACKAGE / "pages/editor" / name).read_text("utf-8").splitlines()]
]
NOTE_PAYLOADS = """
window.Worker = class extends Worker {
  postMessage(data, ...rest) {
    if (data.bytes) (window.payloads ??= []).push(data.name);
    super.postMessage(data, ...rest);
  }
};"""


def lines_of_the_editor_in(traffic):
    return [line for line in EDITORS_LINES if any(line in sent for sent in traffic)]


def served(site):
    paths = (
        unquote(one).partition("?")[0].removeprefix(f"/{SUBFOLDER}").lstrip("/")
        for one in site.requests
    )
    files = (site.folder / (one if "." in one else f"{one}index.html") for one in paths)
    return [
        gzip.decompress(f.read_bytes()) if f.suffix == ".data" else f.read_bytes() for f in files
    ]


def listen(page):
    """Gives a function that returns all that has been sent to the page."""
    responses, frames = [], []
    page.on("requestfinished", lambda request: responses.append(request.response()))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda one: frames.append(one)))
    return lambda: [
        *(one.body() for one in responses if one.status == 200 and one.url.startswith("http")),
        *(one if isinstance(one, bytes) else one.encode() for one in frames),
    ]


@pytest.mark.parametrize("host", ["site", "one file", "disk"])
def test_the_longest_link_opens_and_survives_a_reload(page, site, one_file, host, faults):
    """Any request to another host fails a test."""
    faults.allow("from origin 'null' has been blocked")
    address = {
        "site": f"{site.url}/lesson/{FIRST}/?",
        "one file": f"{one_file}?page=lesson/{FIRST}&",
        "disk": f"{site.folder.as_uri()}/lesson/{FIRST}/index.html?",
    }[host]
    fragment = f"#edit={token(picture_bytes=LARGEST_PICTURE)}".ljust(900_000, ".")
    page.goto(f"{address}class=P3{fragment}")
    begin(page)
    page.reload()
    expect(page.get_by_alt_text("Our bay")).to_have_js_property("naturalWidth", 1)
    expect(page).to_have_title(f"{TITLE} · fishlab")
    assert progress_shown(page).class_label == "P3"


def test_our_lesson_is_not_shown_while_a_sent_one_loads(page, site):
    page.route("**/*.data", lambda route: None)
    page.goto(f"{site.url}/lesson/{FIRST}/#edit={token()}", wait_until="commit")
    expect(page.get_by_text("Opening your link")).to_be_visible()
    assert OUR_TITLE not in page.title() + page.inner_text("body")


def test_links_with_fragments_and_back_keep_one_python_and_the_right_lesson(page, site):
    page.goto(site.url)
    link = page.locator(f"#fl-screen a[href*='{FIRST}']")
    link.evaluate("(link, edit) => (link.hash = `edit=${edit}`, window.isFirst = true)", token())
    link.click()
    begin(page)
    page.go_back()
    expect(page.locator(".fl-tile").first).to_be_visible()
    page.go_forward()
    expect(page.get_by_text(WORDS)).to_be_visible()
    assert page.evaluate("window.isFirst")
    page.goto(f"{site.url}/lesson/{FIRST}/#")
    expect(page).to_have_title(f"{OUR_TITLE} · fishlab")


def test_the_site_sends_the_editor_only_to_a_teacher_who_then_has_it_offline(page, site):
    page.goto(site.url)
    wait_for_offline_copy(page)
    page.goto(f"{site.url}/lesson/{FIRST}/#edit={token()}")
    begin(page)
    do_step(page)
    traffic = served(site)
    archives = (ZipFile(BytesIO(one)) for one in traffic if one.startswith(b"PK"))
    names = "\n".join(name for archive in archives for name in archive.namelist())
    assert "fishlab/pages/lesson/page" in names
    for theirs in "pages/editor", "pages/prepare", "pages/teacher/", "sent/writing", "tomli_w":
        assert theirs not in names
    assert not lines_of_the_editor_in(traffic)
    assert not [one for one in site.requests if "/edit/" in one or "teacher" in one]

    page.goto(f"{site.url}/prepare/")
    wait_until(lambda: sum("/edit/" in one for one in cached(page)) == len(UNIT))
    assert lines_of_the_editor_in(served(site)) == EDITORS_LINES
    site.is_down = True
    page.goto(f"{site.url}/edit/is-the-game-fair/")
    expect_editor_with(page, UNIT["is-the-game-fair"].plan.title)


def test_a_teachers_offline_copy_follows_a_release_that_a_students_page_found(
    page, built_site, tmp_path
):
    with static_host(published := shutil.copytree(built_site, tmp_path / "site")) as site:
        page.goto(f"{site.url}/edit/{FIRST}/")
        wait_for_offline_copy(page)
        [old] = published.glob("files/teachers-*")
        new = old.rename(old.with_name("teachers-zip-0123456789ab.data"))
        for file in *published.rglob("index.html"), published / "service-worker.js":
            text = file.read_text("utf-8").replace('"version": "', '"version": "later ')
            file.write_text(text.replace(old.name, new.name), "utf-8")
        page.goto(site.url)
        kept = [f"{site.url}/files/{new.name}"]
        wait_until(lambda: [one for one in cached(page) if "teachers-" in one] == kept)


def test_the_one_file_unpacks_the_editor_only_for_a_teacher(page, one_file):
    page.add_init_script(NOTE_PAYLOADS)
    page.goto(f"{one_file}?page=lesson/{FIRST}")
    begin(page)
    students = {*page.evaluate("payloads")}
    page.goto(f"{one_file}?page=edit/{FIRST}#edit={token()}")
    expect_editor_with(page, TITLE)
    assert {*page.evaluate("payloads")} - students == {"teachers.zip"}


def test_a_kernel_sends_the_editor_only_to_a_teacher_whose_link_survives_signing_in(
    new_page, server
):
    student, teacher = new_page(), new_page()
    to_student, to_teacher = listen(student), listen(teacher)
    student.goto(f"{server.url}/lesson/{FIRST}/?class=P3#edit={token()}")
    begin(student)
    expect(student.get_by_text(WORDS)).to_be_visible()
    assert not lines_of_the_editor_in(to_student())

    teacher.goto(f"{server.url}/edit/{FIRST}#edit={token()}")
    for key in "wrong", server.teacher_link():
        teacher.get_by_label("Teacher’s key").fill(key)
        with teacher.expect_navigation():
            teacher.keyboard.press("Enter")
        to_teacher = listen(teacher) if key == "wrong" else to_teacher
    expect_editor_with(teacher, TITLE)
    assert lines_of_the_editor_in(to_teacher()) == EDITORS_LINES


def test_the_class_server_sends_a_student_none_of_the_editor(page, tmp_path):
    with class_server(tmp_path) as server:
        join(page, server)
        to_student = listen(page)
        page.reload()
        page.wait_for_selector("[data-current]")
        assert any(b"fl-lesson-bar {" in one for one in to_student())
        assert not lines_of_the_editor_in(to_student())
        assert page.goto(f"{server.url}/edit/{FIRST}").status == 403
