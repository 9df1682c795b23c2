from msgspec.structs import replace
from playwright.sync_api import expect

from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.link import pack
from fishlab.learning.sent.source import source_of
from harness.browser import download_from, press
from harness.student import FIRST, UNIT
from tests.browser.checks import assert_accessible_at_both_widths

FORM = f"https://forms.example/{'long' * 60}?answer=FISHCODE"


def test_a_teacher_answers_once_and_shares_their_version_by_keyboard(page, server):
    def use(control, key="Enter"):
        control.focus()
        press(page, key)

    ours = source_of(UNIT[FIRST])
    token = pack(replace(ours, plan=ours.plan | {"title": "Our reef"}))
    page.goto(f"{server.teacher_link('/prepare')}#edit={token}")
    expect(page.get_by_role("button", pressed=True).first).to_have_text("1. Our reef Your version")
    assert_accessible_at_both_widths(page)
    use(page.get_by_role("button", name="Google Classroom"))
    expect(page.get_by_label("I use")).to_be_focused()

    use(page.get_by_role("button", name="On a site"))
    page.get_by_label("The site’s address").fill("reef.example")
    link = page.get_by_role("group", name="The link", exact=True)
    expect(link).to_have_text(f"https://reef.example/lesson/{FIRST}/#edit={token}")
    use(page.get_by_role("button", name="Show it large"))
    expect(page.get_by_role("link", name="Download the QR code")).to_be_visible()
    press(page, "Escape")
    page.get_by_label("pre-filled link").fill(FORM)
    expect(link).to_contain_text("FISHCODE")

    use(page.get_by_text("A link with supports"))
    use(page.get_by_label("Larger text"), "Space")
    expect(page.get_by_role("group", name="The link with supports")).to_contain_text("v=")
    expect(page.get_by_label("Larger text")).to_be_focused()
    assert_accessible_at_both_widths(page)
    use(page.get_by_label("Larger text"), "Space")
    expect(page.get_by_role("group", name="The link with supports")).to_have_count(0)
    [saved] = sources_in(download_from(page, "[data-action=lesson-file]"), "lesson.zip")
    assert saved.plan["title"] == "Our reef"

    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="Key", exact=True)).to_be_visible()
    expect(link).to_be_hidden()
    page.emulate_media(media="screen")
    page.goto(f"{server.url}/teacher")
    use(page.get_by_role("button", name="Students and grades"))
    expect(page.get_by_label("I use")).to_have_value("classroom")
