"""A lesson goes out as a file on the site, and is graded on a later visit from its draft."""

from playwright.sync_api import expect

from fishlab.learning.sent.link import pack, unpack
from harness.browser import download_from
from harness.student import FIRST
from tests.browser.checks import assert_accessible_at_both_widths
from tests.edited import edited, with_picture, work_in


def choose_file(page, button, name, content):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name=button, disabled=False).click()
    choosing.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_lesson_with_a_picture_goes_out_as_a_file_and_is_graded_from_its_draft(new_page, site):
    page = new_page(1366, 657)
    page.goto(f"{site.url}/edit/{FIRST}/#edit={pack(with_picture(edited('Vocabulary')))}")
    page.get_by_label("Title", exact=True).fill("Our pier")
    expect(page.locator(".fl-edit-preview h1")).to_have_text("Our pier")
    page.get_by_role("link", name="Share with a class").click()
    page.wait_for_url("**prepare**")
    source = unpack(page.url.partition("#edit=")[2])

    page.goto(f"{site.url}/prepare/")
    page.get_by_role("button", name="Google Classroom").click()
    link = page.get_by_role("group", name="The link", exact=True)
    page.get_by_label("Use the original instead").check()
    expect(link).to_contain_text(f"/lesson/{FIRST}/")
    page.get_by_label("Use the original instead").uncheck()
    expect(link).to_contain_text("#file=")
    file = download_from(page, "[data-action=lesson-file]")

    (student := new_page(1366, 657)).goto(link.inner_text())
    choose_file(student, "Open the lesson file", "pier.jpg", b"picture")
    expect(student.get_by_text("pier.jpg is not a lesson file")).to_be_visible()
    expect(student.get_by_role("link", name="Play the game")).to_have_count(0)
    assert_accessible_at_both_widths(student)
    choose_file(student, "Open the lesson file", "pier.zip", file)
    expect(student.get_by_role("heading", name="Our pier")).to_be_visible()
    student.goto("about:blank")

    page.goto(f"{site.url}/teacher/")
    page.get_by_role("button", name="Add work", exact=True).click()
    choose_file(page, "Choose files", "a.csv", f"Name,Code\nAna,{work_in(source, 0)}".encode())
    expect(page.get_by_text("from the editor in this browser")).to_be_visible()
    expect(page.get_by_role("button", name="Add, and grade the writing")).to_be_visible()
