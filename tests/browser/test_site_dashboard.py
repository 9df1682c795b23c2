"""Classes that live in the teacher's browser."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from fishlab.classroom.backups import backup
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import MarkBook
from fishlab.classroom.records.store import Store
from fishlab.learning.sent.link import pack
from fishlab.learning.sent.writing import lesson_file
from harness.browser import click, download_from, press
from harness.classes import code_of, form
from tests.browser.checks import assert_accessible_at_both_widths
from tests.browser.dashboard import choose_files, open_tab
from tests.edited import edited, work_in
from tests.teacher import TABS

SAMPLES = Path(__file__).parents[1] / "samples"
EVERYTHING_STORED = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  let text = JSON.stringify([localStorage, sessionStorage, document.cookie, history.state, name]);
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      const records = await done(database.transaction(store).objectStore(store).getAll());
      text += JSON.stringify(records, (_, value) => {
        if (value instanceof CryptoKey) return "CryptoKey";
        const isBytes = value instanceof ArrayBuffer || ArrayBuffer.isView(value);
        return isBytes ? new TextDecoder().decode(value) : value;
      });
    }
    database.close();
  }
  return text;
}"""
PASSPHRASE = "coral tide café lamp"
SECRETS = re.compile("Zoë|Ruiz|Biology|Well argued|coral tide|CryptoKey|SQLite format")


def choose_passphrase(page):
    page.get_by_label("Passphrase").fill(PASSPHRASE)
    page.get_by_label("Type it again").fill(PASSPHRASE)
    click(page, "text=Keep my classes")


def unlock(page, passphrase=PASSPHRASE):
    page.get_by_role("heading", name="Your classes are locked").wait_for()
    page.get_by_label("Passphrase").fill(passphrase)
    press(page, "Enter")


def put_in_browser(page, site, records):
    """By key. Bytes are given as {"base64": ...}."""
    page.goto(f"{site.url}/licences/")
    page.evaluate(
        """(text) => new Promise((done) => {
          const bytes = (one) => Uint8Array.from(atob(one), (letter) => letter.charCodeAt(0));
          const records = JSON.parse(text, (_, one) => (one?.base64 ? bytes(one.base64) : one));
          const request = indexedDB.open("fishlab", 1);
          request.onupgradeneeded = () => {
            const store = request.result.createObjectStore("classes");
            for (const [key, record] of records) store.put(record, key);
          };
          request.onsuccess = done;
        })""",
        json.dumps(records),
    )
    page.goto(f"{site.url}/teacher/")


def add_class(page, name, numbers):
    open_tab(page, "adding")
    choose_files(page, "work", {"form.csv": form([code_of(n, class_label=name) for n in numbers])})
    expect(page.get_by_text(f"Filed under {name}")).to_be_visible()


def classes_shown(page):
    open_tab(page, "adding")
    return page.locator(".fl-class-entry b").all_inner_texts()


def backed_up(page):
    backup.restore(download_from(page, "[data-action=back-up]"), store := Store(), Library())
    return store


def test_classes_and_marks_last_follow_other_tabs_and_pass_to_other_hosts(page, site):
    other = page.context.new_page()
    for tab in page, other:
        tab.goto(f"{site.url}/teacher/")
    add_class(page, "Biology", [0, 1])
    assert_accessible_at_both_widths(page)
    choose_passphrase(page)
    open_tab(other, "adding")
    unlock(other)
    add_class(other, "Ecology", [2])
    open_tab(page, "marking")
    press(page, "2")
    page.locator("[data-action=comment]").first.press_sequentially("Well argued")
    assert not SECRETS.search(page.evaluate(EVERYTHING_STORED))
    open_tab(page, "summary")
    page.reload()
    unlock(page, PASSPHRASE.upper())
    expect(page.get_by_role("alert")).to_contain_text("not the passphrase")
    assert_accessible_at_both_widths(page)
    unlock(page)
    assert classes_shown(page) == ["Biology", "Ecology"]
    expect(page.get_by_text("only in this browser")).to_be_visible()
    expect(page.get_by_text("fishlab serve --share")).to_have_count(0)
    assert_accessible_at_both_widths(page)

    store = backed_up(page)
    assert (len(store.hand_ins()), len(MarkBook(store).of_class("Biology"))) == (3, 1)
    choose_files(page, "class", {"old.json": (SAMPLES / "class-v3.json").read_bytes()})
    expect(page.get_by_text("0 rejected")).to_be_visible()
    for view in TABS:
        if page.locator(f".fl-tabs [data-value={view}]").count():
            open_tab(page, view)
            assert not page.locator(".fl-banner").count()

    open_tab(other, "adding")
    click(other, "[data-action=ask-to-delete][data-value=Biology]")
    click(other, "[data-action=delete-class]")
    assert "Biology" not in classes_shown(page)
    assert not SECRETS.search(other.evaluate(EVERYTHING_STORED))


def test_the_classes_that_a_release_stored_still_open(page, site):
    record = json.loads((SAMPLES / "browser-classes-v1.json").read_bytes())
    put_in_browser(page, site, [["1", record | {"image": {"base64": record["image"]}}]])
    assert classes_shown(page) == ["Biology"]
    assert "Zoë Number0" in page.evaluate(EVERYTHING_STORED)
    choose_passphrase(page)
    assert not SECRETS.search(page.evaluate(EVERYTHING_STORED))
    page.reload()
    unlock(page)
    store = backed_up(page)
    assert [one.person.name for one in store.hand_ins("Biology")] == ["Zoë Number0", "Zoë Number1"]
    assert len(MarkBook(store).of_class(None)) == 1


def test_the_encrypted_sample_opens(page, site):
    put_in_browser(page, site, json.loads((SAMPLES / "browser-classes-v2.json").read_bytes()))
    unlock(page)
    [mark] = MarkBook(backed_up(page)).of_class("Biology").values()
    assert (mark.points, mark.comment) == (2, "Well argued")


def test_no_script_from_the_cache_that_other_sites_share_reaches_the_dashboard(page, site):
    page.goto(f"{site.url}/teacher/")
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
    site.is_down = True
    page.reload()
    add_class(page, "Biology", [0])
    backed_up(page)
    site.is_down = False
    changed = page.evaluate("""async () => {
      let count = 0;
      for (const cache of await Promise.all((await caches.keys()).map((one) => caches.open(one)))) {
        for (const { url } of await cache.keys()) {
          if (!/(\\.js|teacher.index.html)$/.test(url)) continue;
          const [text, type] = url.endsWith("js") ? ["top.x = 1", "javascript"] : ["Fake", "html"];
          await cache.put(url, new Response(text, { headers: { "Content-Type": `text/${type}` } }));
          count += 1;
        }
      }
      return count;
    }""")
    page.reload()
    assert (changed, classes_shown(page), page.evaluate("top.x")) == (2, [], None)
    site.is_down = True
    with pytest.raises(Error, match="ERR_FAILED"):
        page.reload()


def test_a_full_browser_says_so_loses_nothing_and_recovers(page, site):
    page.goto(f"{site.url}/teacher/")
    page.wait_for_function("navigator.serviceWorker.controller")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.origin, "quotaSize": 1})
    add_class(page, "Biology", [0, 1])
    choose_passphrase(page)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    assert len(backed_up(page).hand_ins()) == 2
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.origin})
    open_tab(page, "summary")
    expect(page.get_by_role("alert")).to_have_count(0)

    devtools.send(
        "Storage.clearDataForOrigin", {"origin": site.origin, "storageTypes": "indexeddb"}
    )
    open_tab(page, "questions")
    choose_passphrase(page)
    page.evaluate("IDBObjectStore.prototype.add = () => { throw new Error('Too large'); }; 0")
    open_tab(page, "adding")
    click(page, "[data-action=ask-to-delete]")
    click(page, "[data-action=delete-class]")
    expect(page.get_by_role("alert")).to_contain_text("not being stored")
    page.reload()
    unlock(page)
    assert classes_shown(page) == ["Biology"]


def test_the_one_file_asks_on_a_web_host_too_and_says_what_a_crash_costs(page, site, faults):
    faults.expect("on purpose")
    page.goto(f"{site.url}/fishlab.html?page=teacher")
    add_class(page, "Biology", [0])
    assert "Zoë" not in page.evaluate(EVERYTHING_STORED)
    backed_up(page)
    crash = "postMessage({ error: { message: 'on purpose' } })"
    page.workers[0].evaluate(f"() => void (onmessage = () => {crash})")
    page.get_by_role("button", name="Summary").click()
    expect(page.locator(".fl-banner")).to_contain_text("neither kept in this browser nor backed up")


def test_the_one_file_keeps_classes_only_under_a_passphrase(page, one_file):
    page.goto(f"{one_file}?page=teacher")
    add_class(page, "Ms Ruiz", [0])
    open_tab(page, "marking")
    assert not SECRETS.search(page.evaluate(EVERYTHING_STORED))
    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => location.reload())")
    leaving.value.dismiss()

    choose_passphrase(page)
    page.reload()
    unlock(page)
    assert classes_shown(page) == ["Ms Ruiz"]
    assert not SECRETS.search(page.evaluate(EVERYTHING_STORED))
    click(page, "text=Stop keeping them here")
    click(page, "text=Delete from this browser")
    assert "proof" not in page.evaluate(EVERYTHING_STORED)
    assert len(backed_up(page).hand_ins()) == 1


def test_an_edited_lesson_in_the_address_outlasts_the_lock_and_is_kept(page, site):
    page.goto(f"{site.url}/teacher/")
    add_class(page, "Biology", [3])
    choose_passphrase(page)
    mine, other = edited("Vocabulary", moves_key=True), edited("Neatness")
    page.goto(f"{site.url}/teacher/#edit={pack(mine)}")
    unlock(page)
    choose_files(page, "work", {"form.csv": form([work_in(mine, 0)])}, confirm=False)
    click(page, "[data-action=confirm-and-grade]")
    expect(page.get_by_role("group", name="Vocabulary")).to_be_visible()
    open_tab(page, "adding")
    choose_files(page, "work", {"form.csv": form([work_in(other, 1, "Period 4")])})
    assert_accessible_at_both_widths(page)
    choose_files(page, "lesson", {"other.zip": lesson_file(other)})
    expect(page.get_by_text("It grades the work of 1 student.")).to_be_visible()
    page.goto(f"{site.url}/teacher/")
    unlock(page)
    open_tab(page, "adding")
    expect(page.locator(".fl-edited-entry")).to_contain_text(["in Period 3", "in Period 4"])
