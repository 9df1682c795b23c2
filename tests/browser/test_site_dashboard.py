"""Classes that live in the teacher's browser."""

import base64
import json
import re
from pathlib import Path

from playwright.sync_api import expect

from fishlab.classroom import backup
from fishlab.classroom.library import Library
from fishlab.classroom.marks import MarkBook
from fishlab.classroom.store import Store
from tests.browser.checks import assert_accessible_at_both_widths
from tests.browser.dashboard import choose_files, open_tab
from tests.browser.harness import click, download_from, press
from tests.classes import code_of, form
from tests.teacher import TABS

SAMPLES = Path(__file__).parents[1] / "samples"
EVERYTHING_STORED = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  let text = JSON.stringify([localStorage, sessionStorage]);
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      const records = await done(database.transaction(store).objectStore(store).getAll());
      text += records.map(({ image }) => new TextDecoder().decode(image)).join("");
    }
    database.close();
  }
  return text;
}"""


def add_class(page, name, numbers):
    open_tab(page, "adding")
    choose_files(page, "work", {"form.csv": form([code_of(n, class_label=name) for n in numbers])})
    expect(page.get_by_text(f"Filed under {name}")).to_be_visible()


def classes_shown(page):
    open_tab(page, "adding")
    return page.locator(".fl-class b").all_inner_texts()


def backed_up(page):
    backup.restore(download_from(page, "[data-action=back-up]"), store := Store(), Library())
    return store


def test_classes_and_marks_last_follow_other_tabs_and_pass_to_other_hosts(page, site):
    other = page.context.new_page()
    for tab in page, other:
        tab.goto(f"{site.url}/teacher/")
    add_class(page, "Biology", [0, 1])
    add_class(other, "Ecology", [2])
    open_tab(page, "marking")
    press(page, "2")
    page.reload()
    assert classes_shown(page) == ["Biology", "Ecology"]
    expect(page.get_by_text("only in this browser")).to_be_visible()
    expect(page.get_by_text("fishlab serve --share")).to_be_visible()
    assert_accessible_at_both_widths(page)

    store = backed_up(page)
    assert (len(store.hand_ins()), len(MarkBook(store).of_class("Biology"))) == (3, 1)
    page.reload()
    choose_files(page, "class", {"old.json": (SAMPLES / "class-v3.json").read_bytes()})
    expect(page.get_by_text("0 rejected")).to_be_visible()
    for view in TABS:
        if page.locator(f".fl-tabs [data-value={view}]").count():
            open_tab(page, view)
            assert not page.locator(".fl-banner").count()

    open_tab(other, "adding")
    click(other, "[data-action=ask-to-delete][data-value=Biology]")
    click(other, "[data-action=delete-class]")
    assert "Zoë Number1" not in other.evaluate(EVERYTHING_STORED)


def test_the_classes_that_a_release_stored_still_open(page, site):
    record = json.loads((SAMPLES / "browser-classes-v1.json").read_bytes())
    record["image"] = list(base64.b64decode(record["image"]))
    page.goto(f"{site.url}/licences/")
    page.evaluate(
        """(record) => new Promise((done) => {
          const request = indexedDB.open("fishlab", 1);
          record.image = new Uint8Array(record.image);
          request.onupgradeneeded = () =>
            request.result.createObjectStore("classes").put(record, "1");
          request.onsuccess = done;
        })""",
        record,
    )
    page.goto(f"{site.url}/teacher/")
    store = backed_up(page)
    assert [one.person.name for one in store.hand_ins("Biology")] == ["Zoë Number0", "Zoë Number1"]
    assert len(MarkBook(store).of_class(None)) == 1


def test_a_full_browser_says_so_loses_nothing_and_recovers(page, site):
    page.goto(f"{site.url}/teacher/")
    page.wait_for_function("navigator.serviceWorker.controller")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.origin, "quotaSize": 1})
    add_class(page, "Biology", [0, 1])
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    assert len(backed_up(page).hand_ins()) == 2
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.origin})
    open_tab(page, "summary")
    expect(page.get_by_role("alert")).to_have_count(0)

    devtools.send(
        "Storage.clearDataForOrigin", {"origin": site.origin, "storageTypes": "indexeddb"}
    )
    open_tab(page, "questions")
    page.reload()
    assert classes_shown(page) == ["Biology"]


def test_the_one_file_asks_on_a_web_host_too_and_says_what_a_crash_costs(page, site):
    page.goto(f"{site.url}/fishlab.html?page=teacher")
    add_class(page, "Biology", [0])
    assert "Zoë" not in page.evaluate(EVERYTHING_STORED)
    backed_up(page)
    page.workers[0].evaluate("() => void (onmessage = () => postMessage({ error: {} }))")
    page.get_by_role("button", name="Summary").click()
    expect(page.locator(".fl-banner")).to_contain_text("neither kept in this browser nor backed up")


def test_the_one_file_keeps_no_names_unless_the_teacher_agrees(page, one_file):
    page.goto(f"{one_file}?page=teacher")
    add_class(page, "Ms Ruiz", [0])
    open_tab(page, "marking")
    assert not re.search("Zoë|Ruiz", page.evaluate(EVERYTHING_STORED))
    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => location.reload())")
    leaving.value.dismiss()

    click(page, "text=Keep them here anyway")
    page.reload()
    assert classes_shown(page) == ["Ms Ruiz"]
    assert "Zoë Number0" in page.evaluate(EVERYTHING_STORED)
    click(page, "text=Stop keeping them here")
    assert "Zoë" not in page.evaluate(EVERYTHING_STORED)
    assert len(backed_up(page).hand_ins()) == 1
