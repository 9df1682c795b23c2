"""The site's dashboard and teacher's page, with a dict for the browser's storage."""

import json
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from fishlab.classroom.backups import backup
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.page import MAIN
from fishlab.pages.prepare.page import PreparePage
from fishlab.site.browser.dashboard import DashboardBridge
from fishlab.site.browser.host import Bridge, StaticSite
from fishlab.site.browser.journal import Entry, JournaledStore
from harness.classes import code_of, form
from harness.visitor import Visitor
from tests.teacher import Teacher

SAMPLES = Path(__file__).parent / "samples"
PASSPHRASE = "coral tide café lamp"
SITE = StaticSite("https://school.example/voila/render/reef/")


class Tab(Visitor):
    def __init__(self, host):
        self.host = host
        self.arrive(self._to_host, {"path": "/voila/render/reef/", "paged": True})

    def _to_host(self, _part, message, contents):
        return [(MAIN, one) for one in json.loads(self.host.receive(json.dumps(message), contents))]


class Dashboard(Tab):
    """Does as `classes.js` does, but for encrypting. Tabs that are given one `browser` share it."""

    def __init__(self, browser, passphrase=PASSPHRASE):
        self.browser, self._known, self._count, self._key = browser, None, 0, None
        super().__init__(DashboardBridge(SITE.host))
        if passphrase and "are locked" in self.text:
            self.give(passphrase)

    def _to_host(self, *message):
        self._catch_up()
        replies = super()._to_host(*message)
        if passphrase := self.host.take_passphrase():
            self._use(passphrase)
        if (entry := self.host.to_store()) is not None:
            self._keep(entry)
        return replies + [(MAIN, one) for one in json.loads(self.host.news())]

    def _catch_up(self):
        record = self.browser.get("record")
        if record is not self._known:
            self._known, self._count = record, 0
            if not record:
                self._key = self.host.found_nothing()
            elif "journal" not in record:
                self._key = self.host.found_plain(record)
            elif record["passphrase"] != self._key:
                self._key = self.host.found_locked()
        if self._key and record and (added := record.get("journal", [])[self._count :]):
            self.host.found(added, not self._count)
            self._count += len(added)

    def _use(self, passphrase):
        if not (right := (self._known or {}).get("passphrase")):
            self._key = passphrase
            self.host.made_key()
        elif passphrase == right:
            self._key = passphrase
            self._catch_up()
        else:
            self.host.found_locked(True)

    def _keep(self, entry):
        if self.browser.get("is full"):
            self.host.not_stored("full")
        elif not entry:
            self.browser["record"] = None
            self._catch_up()
        else:
            if entry["startsAfresh"]:
                self._known = self.browser["record"] = {"passphrase": self._key, "journal": []}
            self._known["journal"] += entry["entries"]
            self._count = len(self._known["journal"])
            self.host.stored()

    def give(self, passphrase, again=None):
        self.press("type-passphrase", "first", typed=passphrase)
        if "Type it again" in self.text:
            self.press("type-passphrase", "again", typed=again or passphrase)
        self.press("use-passphrase")

    def remove_stored(self):
        self.press("ask-to-remove-from-browser", "True")
        self.press("remove-from-browser")

    def add(self, name, number):
        self.upload("form.csv", form([code_of(number, class_label=name)]), "work")
        self.act("confirm-import")

    @property
    def classes(self):
        self.act("tab", "adding")
        return self.host._store.classes()


def image_of(sample):
    """As a browser would have held it, which has no write-ahead log."""
    image = bytearray((SAMPLES / sample).read_bytes())
    image[18:20] = 1, 1
    return bytes(image)


@pytest.fixture
def browser():
    """It keeps one class."""
    (tab := Dashboard(browser := {})).add("Biology", 0)
    tab.give(PASSPHRASE)
    return browser


def test_nothing_is_stored_until_a_good_passphrase_is_typed_twice():
    (tab := Dashboard(browser := {})).add("Biology", 0)
    assert "Choose a passphrase to keep your classes" in tab.text
    tab.give("reef")
    assert "at least 12 characters" in tab.text
    tab.give(PASSPHRASE, again=PASSPHRASE.title())
    assert "not the same" in tab.text
    assert (browser, tab.host.would_lose_work()) == ({}, True)
    tab.give(PASSPHRASE)
    assert (tab.host.would_lose_work(), "coral tide" in tab.html) == (False, False)
    assert json.loads(tab.host.settings())["storageKey"] == ""
    assert Dashboard(browser, " coral  tide cafe\u0301 lamp ").classes == ["Biology"]


def test_a_wrong_passphrase_shows_nothing_and_a_forgotten_one_means_starting_over(browser):
    saved, record = Dashboard(browser).download("back-up"), browser["record"]
    tab = Dashboard(browser, "coral tide cafe lamp")
    assert "That is not the passphrase" in tab.text
    assert ("Simulated" in tab.text, tab.classes, browser["record"]) == (False, [], record)
    tab.remove_stored()
    tab.upload("backup.json", saved.encode(), "class")
    tab.give("another four plain words")
    assert Dashboard(browser, "another four plain words").classes == ["Biology"]


def test_a_comment_costs_about_its_own_size_and_reaches_every_tab(browser):
    tab, other = Dashboard(browser), Dashboard(browser)
    tab.upload("form.csv", form([code_of(n) for n in range(1, 20)]), "work")
    tab.act("tab", "marking")
    token = re.search(r'data-action="comment" data-value="(\w+)"', tab.html)[1]
    before = len(journal := browser["record"]["journal"])
    for length in range(1, len(comment := "Say which graph shows it.") + 1):
        tab.act("comment", f"{token}:{comment[:length]}")
    assert browser["record"]["journal"] is journal
    assert [len(entry) < 300 for entry in journal[before:]] == [True] * len(comment)
    other.send(type="poll")
    for one in other, Dashboard(browser):
        assert list(one.host._store.db.iterdump()) == list(tab.host._store.db.iterdump())


def test_whatever_two_tabs_do_in_turn_a_reload_finds_the_same_database(browser):
    luck, tabs = random.Random(5), [Dashboard(browser), Dashboard(browser)]
    for number in range(1, 16):
        tab, (name, other) = luck.choice(tabs), luck.sample(["Biology", "Ecology", "Botany"], 2)
        tab.add(name, number)
        tab.act("tab", "marking")
        for _ in range(luck.randrange(6)):
            tab.act("score-key", luck.randrange(4))
        tab.upload("roster.txt", f"Pat Number{number}\nAl Absent".encode(), "roster")
        tab.act("type", f"new-name:{other}")
        tab.act(luck.choice(["rename-class", "delete-class", *["export-class"] * 6]), name)
        (reloaded := JournaledStore()).load(
            [msgspec.msgpack.decode(one, type=Entry) for one in browser["record"]["journal"]]
        )
        assert list(reloaded.db.iterdump()) == list(tab.host._store.db.iterdump())


def test_a_long_journal_is_started_afresh_at_the_next_visit(browser, monkeypatch):
    Dashboard(browser).add("Ecology", 1)
    assert len(browser["record"]["journal"]) == 2
    monkeypatch.setattr("fishlab.site.browser.journal._MOST_ROWS", 1)
    Dashboard(browser)
    assert len(browser["record"]["journal"]) == 1
    assert Dashboard(browser).classes == ["Biology", "Ecology"]


def test_a_large_database_is_stored_in_pieces(browser, monkeypatch):
    monkeypatch.setattr("fishlab.site.browser.journal._PIECE_BYTES", 50_000)
    (tab := Dashboard(browser)).act("type", "new-name:Ecology")
    tab.act("rename-class", "Biology")
    assert max(map(len, browser["record"]["journal"])) < 50_100
    tab.add("Botany", 1)
    assert Dashboard(browser).classes == ["Botany", "Ecology"]


def test_a_deleted_class_is_in_no_entry(browser):
    (tab := Dashboard(browser)).add("Ecology", 1)
    tab.act("delete-class", "Ecology")
    stored = b"".join(browser["record"]["journal"])
    assert (b"Number0" in stored, b"Number1" in stored) == (True, False)


def test_two_tabs_that_could_not_store_lose_nothing_to_each_other(browser):
    first, second = Dashboard(browser), Dashboard(browser)
    browser["is full"] = True
    first.add("Botany", 2)
    assert ("storage is full" in first.text, first.host.would_lose_work()) == (True, True)
    browser["is full"] = False
    second.add("Ecology", 1)
    assert first.classes == ["Biology", "Botany"]
    assert "Another tab has changed them" in first.text
    saved = first.download("back-up")
    assert not first.host.would_lose_work()
    (reloaded := Dashboard(browser)).upload("backup.json", saved.encode(), "class")
    assert reloaded.classes == second.classes == ["Biology", "Botany", "Ecology"]


@pytest.mark.parametrize("trouble", [{}, {"is full": True}, {"record": {"something": "else"}}])
def test_classes_are_said_to_be_kept_only_when_they_are(browser, trouble):
    (tab := Dashboard(browser | trouble)).add("Ecology", 1)
    tab.act("tab", "adding")
    assert ("They are kept in this browser" in tab.text) == (not trouble)


def test_the_reminder_to_back_up_follows_the_changes_across_reloads(browser):
    tab = Dashboard(browser)
    assert "only in this browser" in tab.text
    tab.download("back-up")
    assert "only in this browser" not in tab.text + Dashboard(browser).text
    tab.add("Biology", 1)
    assert all(words in tab.text for words in ("after 7 days without a visit", "Back up now"))
    tab.host.made_persistent()
    tab.send(type="poll")
    assert ("only in this browser" in tab.text, "7 days" in tab.text) == (True, False)


@pytest.mark.parametrize("sample", [f"classes-v{version}.sqlite3" for version in range(1, 6)])
def test_an_earlier_database_is_upgraded(sample):
    tab = Dashboard(browser := {"record": {"version": 1, "image": image_of(sample)}})
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(image_of(sample))
        names = [name for (name,) in db.execute("SELECT name FROM classes ORDER BY name")]
    assert tab.classes == names != []
    tab.act("tab", "marking")
    assert (tab.notice, "other sites at this address can read them" in tab.text) == ("", True)
    tab.give(PASSPHRASE)
    assert ("image" in browser["record"], Dashboard(browser).classes) == (False, names)


def with_a_page_lost(image):
    return image[:8192] + bytes(4096) + image[12288:]


def newer_database():
    (db := Store().db).execute("PRAGMA user_version = 99")
    return db.serialize()


@pytest.mark.parametrize(
    "record",
    [
        {"version": 3, "image": Store().db.serialize()},
        {"version": 1, "image": newer_database()},
        {"version": 1, "image": b"not a database" * 400},
        {"version": 1, "image": image_of("classes-v4.sqlite3")[:9000]},
        {"version": 1, "image": b""},
        {"version": 1, "image": with_a_page_lost(image_of("classes-v4.sqlite3"))},
        {"passphrase": PASSPHRASE, "journal": [b"\xc1"]},
        {"something": "else"},
    ],
    ids=[
        "newer record",
        "newer database",
        "garbage",
        "cut short",
        "empty",
        "lost page",
        "bad entry",
        "foreign",
    ],
)
def test_a_record_that_does_not_open_stays_until_the_teacher_replaces_it(record):
    (tab := Dashboard(browser := {"record": record})).add("Biology", 0)
    assert "have been left as they are" in tab.text
    assert browser["record"] is record
    tab.remove_stored()
    tab.give(PASSPHRASE)
    assert Dashboard(browser).classes == ["Biology"]


def test_over_plain_http_nothing_is_stored_and_an_unencrypted_copy_can_be_removed():
    tab = Dashboard(browser := {})
    tab.host.not_stored("insecure")
    record = browser["record"] = {"version": 1, "image": image_of("classes-v4.sqlite3")}
    tab.add("Ecology", 0)
    assert ("only at an https address" in tab.text, "Choose a passphrase" in tab.text) == (
        True,
        False,
    )
    assert (browser["record"], len(tab.classes) > 1) == (record, True)
    tab.remove_stored()
    assert (browser["record"], tab.host.would_lose_work()) == (None, True)


def test_classes_removed_from_the_browser_in_one_tab_are_not_stored_again_by_another(browser):
    first, second = Dashboard(browser), Dashboard(browser)
    first.act("tab", "adding")
    first.remove_stored()
    second.add("Ecology", 1)
    assert (browser["record"], second.classes) == (None, ["Biology", "Ecology"])
    assert second.host.would_lose_work()


def test_a_backup_has_a_lesson_that_another_tab_brought_in(tmp_path):
    first, second = Teacher(tmp_path), Teacher(tmp_path, content=SAMPLES / "content-v1")
    second.upload("code.txt", (SAMPLES / "content-v1/code.txt").read_bytes(), "work")
    second.act("confirm-import")
    first.act("back-up")
    receipt = backup.restore(first.downloads[0].encode(), Store(), Library())
    assert (len(receipt.accepted), receipt.rejected) == (1, [])


def test_a_backup_of_every_class_opens_on_any_host(tmp_path):
    teacher = Teacher(tmp_path)
    teacher.upload("all.json", (SAMPLES / "all-classes-v1.json").read_bytes(), "class")
    teacher.upload("form.csv", form([code_of(5, class_label="Ecology")]), "work")
    teacher.act("confirm-import")
    teacher.act("tab", "adding")
    saved = teacher.download("back-up")
    receipt = backup.restore(saved.encode("utf-16"), store := Store(), Library())
    assert (receipt.classes, len(receipt.accepted)) == (["Biology", "Ecology"], 3)
    assert backup.export_classes(store, Library()) == saved


def test_a_backup_with_one_damaged_class_restores_none():
    saved = json.loads((SAMPLES / "all-classes-v1.json").read_bytes())
    saved["classes"].append(saved["classes"][0][:500])
    with pytest.raises(ValueError, match="cut short or damaged"):
        backup.restore(json.dumps(saved).encode(), store := Store(), Library())
    assert not store.classes()


def test_no_backup_is_made_that_could_not_be_restored():
    store = Store()
    for number in range(501):
        store.add_class(f"Class {number}")
    with pytest.raises(ValueError, match="Export them one at a time"):
        backup.export_classes(store, Library())


def test_the_link_maker_needs_only_the_classs_name_and_falls_back_on_binder():
    teacher = Tab(Bridge(PreparePage(Catalogue(), SITE.host)))
    teacher.press("type", "class_label", typed="P3")
    assert f"{SITE.root}lesson/what-a-reef-needs/?class=P3" in teacher.text
    assert not any(words in teacher.text for words in ("Repository", "only on this computer"))
    teacher.press("route", "binder")
    assert "OWNER/NAME" in teacher.text
    teacher.press("route", "link")
    teacher.press("lesson", "is-the-game-fair")
    assert "OWNER/NAME" in teacher.text
    assert "lab/tree" not in teacher.html


def test_the_one_file_offers_no_link_to_the_teachers_own_disk():
    teacher = Tab(Bridge(PreparePage(Catalogue(), StaticSite("", is_one_file=True).host)))
    assert ("Give students fishlab.html" in teacher.text, "fl-qr" in teacher.html) == (True, False)
