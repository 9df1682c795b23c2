"""A Word file's way from a student to the right class, in a real browser."""

from playwright.sync_api import expect

from harness.browser import click, download_from
from harness.browser_lessons import begin
from harness.classes import code_of, form
from harness.student import FIRST
from tests.browser.checks import assert_accessible_at_both_widths
from tests.browser.dashboard import choose_files, open_tab


def test_on_the_site_a_word_file_is_handed_in_checked_and_undone(page, site):
    page.goto(f"{site.url}/lesson/{FIRST}/?class=Period+3")
    begin(page)
    click(page, "text=My code")
    handed_in = download_from(page, "text=Download for Word")

    page.goto(f"{site.url}/teacher/")
    open_tab(page, "adding")
    mixed = form([code_of(0), "I forgot", code_of(1, class_label="Period 5")])
    choose_files(page, "work", {"reef.docx": handed_in, "form.csv": mixed}, confirm=False)
    expect(page.get_by_text("2 rows for Period 3")).to_be_visible()
    page.get_by_label("File 1, row 3").select_option(index=2)
    assert_accessible_at_both_widths(page)
    page.get_by_label("Class. Type here").fill("Biology")
    click(page, "[data-action=confirm-import]")
    expect(page.get_by_text("Filed under Biology")).to_be_visible()
    expect(page.get_by_label("Class. Optional")).to_have_value("")
    click(page, "text=Undo the last import: 4 rows for Biology")
    expect(page.locator(".fl-class-entry")).to_have_count(0)
