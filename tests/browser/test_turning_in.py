"""Work going to the teacher, and feedback coming back."""

from io import BytesIO
from urllib.parse import parse_qs, quote, urlsplit
from zipfile import ZipFile

import pdfplumber
from playwright.sync_api import expect

from fishlab.learning import code
from fishlab.learning.class_link import query_of
from harness.browser import click, download_from, press
from harness.browser_lessons import CURRENT, code_shown
from harness.student import FIRST
from tests.browser.checks import assert_accessible_at_both_widths
from tests.browser.dashboard import choose_files, open_tab
from tests.marking import FORM as EXPORT
from tests.test_turning_in import FORM, LONG, at_the_end, finished_code, rewrite


def carry_on(page, address, pasted):
    page.goto(address)
    page.get_by_label("Paste your progress code").fill(pasted)
    click(page, "[data-action=paste]")
    page.wait_for_selector(f"{CURRENT} .fl-hand-in")


def test_the_button_opens_the_form_and_tells_it_nothing_else(browser, server):
    asked = []

    def answer_as_the_form(route):
        asked.append(route.request)
        route.fulfill(content_type="text/html", body="<title>The form</title>")

    with browser.new_context() as context:
        context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", answer_as_the_form)
        page = context.new_page()
        address = f"{server.url}/lesson/{FIRST}{query_of({'form': FORM})}"
        carry_on(page, address, finished_code())
        assert_accessible_at_both_widths(page)
        (button := page.get_by_role("link", name="Turn in at forms.school.test")).hover()
        assert not asked
        with context.expect_page() as opened:
            button.press("Enter")
        expect(opened.value).to_have_title("The form")
        assert opened.value.evaluate("[opener, document.referrer]") == [None, ""]
        assert "referer" not in asked[0].headers
        sent = urlsplit(asked[0].url)
        assert sent.hostname == "forms.school.test"
        assert parse_qs(sent.query) == {"period": ["3"], "code": [code_shown(page)]}
        page.goto("about:blank")


def test_the_work_prints_alone_and_its_code_can_be_copied_from_the_pdf(page, server):
    rewrite(student := at_the_end(), LONG, LONG[::-1], LONG.replace("1", "x"))
    carry_on(page, f"{server.url}/lesson/{FIRST}", student.kept)
    page.locator("[data-action=own-work]").focus()
    press(page, "Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Print or save as PDF")).to_be_focused()
    assert_accessible_at_both_widths(page)
    expect(page.locator(".fl-own-name")).to_be_hidden()
    for paper in "Letter", "A4":
        with pdfplumber.open(BytesIO(page.pdf(format=paper, display_header_footer=True))) as pdf:
            text = "\n".join(sheet.extract_text() for sheet in pdf.pages)
            assert all(one["x1"] < sheet.width - 30 for sheet in pdf.pages for one in sheet.chars)
            assert "Name:\nMy writing" in pdf.pages[0].extract_text()
        assert text.startswith(student.lesson.plan.title)
        assert not [one for one in ("127.0.0.1", "Copy my code", "Turn in") if one in text]
        assert code.decode(text) == student.progress


def test_feedback_goes_from_the_sites_dashboard_to_a_student(page, new_page, site, tmp_path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site.url}/teacher/")
    page.wait_for_selector("[data-frame]")
    open_tab(page, "adding")
    choose_files(page, "work", {"form.csv": EXPORT})
    open_tab(page, "marking")
    for key in "321":
        press(page, key)
    open_tab(page, "feedback")
    assert_accessible_at_both_widths(page)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    with ZipFile(BytesIO(download_from(page, "[data-action=download-feedback]"))) as archive:
        file = archive.extract(archive.namelist()[0], tmp_path)
    student = new_page()
    for address in link, f"file://{quote(file)}":
        student.goto(address)
        expect(student.get_by_text("Your writing: 6 of 9")).to_be_visible()
        assert student.evaluate("localStorage.length + sessionStorage.length") == 0
    assert not [one for one in site.requests if "feedback=" in one]
