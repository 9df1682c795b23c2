import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from fishlab.learning.catalogue import Catalogue
from fishlab.site.build import build_site
from fishlab.site.runtime import UnavailableError
from tests.browser.firefox import firefox
from tests.browser.harness import QUIET, find_chromium, fishlab_server
from tests.static_host import static_host

expect.set_options(timeout=30_000)


def give_up(reason):
    (pytest.fail if os.environ.get("FISHLAB_REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            give_up("no Chromium: install it, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="package")
def server(browser):
    with fishlab_server() as running:
        yield running


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    try:
        build_site(folder := tmp_path_factory.mktemp("site"), Catalogue())
    except UnavailableError as error:
        give_up(str(error))
    return folder


@pytest.fixture
def site(built_site):
    with static_host(built_site) as host:
        yield host


@pytest.fixture
def one_file(built_site, tmp_path):
    """Its address, away from the site and under another name."""
    return shutil.copy(built_site / "fishlab.html", tmp_path / "Reef unit (1).html").as_uri()


@pytest.fixture
def tab(tmp_path):
    """In Firefox."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        give_up("no Firefox: install firefox-esr")
    with firefox(program, tmp_path) as opened:
        yield opened


@pytest.fixture
def new_page(browser):
    """Opens clean browsers. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def note_if_outside(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(request.url)

    def open_page(width=1366, height=768):
        size = {"width": width, "height": height}
        contexts.append(context := browser.new_context(viewport=size, reduced_motion="reduce"))
        context.on("request", note_if_outside)
        context.set_default_timeout(60_000)
        page = context.new_page()
        # Our code runs from blob: addresses; JupyterLab's own errors are not ours to mend.
        page.on("pageerror", lambda error: "blob:" in error.stack and faults.append(error))
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            # Leaving the page shuts its kernel down.
            page.goto("about:blank")
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
