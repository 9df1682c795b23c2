"""A backup that is larger than Jupyter lets one message be."""

import os

from playwright.sync_api import expect

from fishlab.classroom.backups import backup
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from harness.browser import download_from
from harness.servers import fishlab_server
from tests.browser.dashboard import choose_files, open_tab
from tests.support import SAMPLES


def test_a_large_backup_goes_in_and_out_through_a_kernel(page):
    backup.restore((SAMPLES / "class-v3.json").read_bytes(), store := Store(), Library())
    # Bulk that does not compress, and that no page draws.
    store.db.execute(
        "INSERT INTO comments VALUES ('another lesson', ?)", [os.urandom(9_000_000).hex()]
    )
    saved = backup.export_classes(store, Library()).encode()
    assert len(saved) > 11_000_000
    with fishlab_server() as server:
        page.goto(server.teacher_link())
        open_tab(page, "adding")
        choose_files(page, "class", {"all.json": saved})
        expect(page.get_by_text("0 rejected")).to_be_visible()
        assert download_from(page, "[data-action=back-up]") == saved
