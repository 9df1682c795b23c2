import os
import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from fishlab.learning.catalogue import Catalogue
from fishlab.site.build import build_site
from fishlab.site.runtime import UnavailableError
from harness.browser import QUIET, find_chromium
from harness.servers import fishlab_server
from harness.static_host import static_host
from tests.browser.firefox import firefox
from tests.browser.webkit import webkit
from tests.faults import note

expect.set_options(timeout=30_000)

# The browser's own word on a request. The page is told too, and must deal with it.
FAILED_REQUEST = re.compile(
    "Failed to load resource|WebSocket connection to|An unknown error occurred when fetching"
)
JUPYTERS_OWN = re.compile(r"/static/lab/|/lab/extensions/|/voila/(static|labextensions)/")


def give_up(reason):
    (pytest.fail if os.environ.get("FISHLAB_REQUIRE_BROWSER") else pytest.skip)(reason)


def is_jupyters_own(text):
    """Such an error is not ours to mend, unless it passes through any other script."""
    scripts = re.findall(r"(?:blob:|data:text|file:|https?:)\S+", text)
    return bool(scripts) and all(map(JUPYTERS_OWN.search, scripts))


def note_thrown(event):
    if not is_jupyters_own(stack := event.error.stack or ""):
        note(f"browser: {event.error.message}\n{stack}")


def note_logged(message):
    is_network = FAILED_REQUEST.match(message.text)
    text = message.text if "\n" in message.text else f"{message.text}\n{message.location['url']}"
    if message.type == "error" and not (is_network or is_jupyters_own(text)):
        note(f"console: {text}")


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
def in_webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        give_up("no WebKit: install webkit2gtk-driver, xvfb and xauth")
    with webkit(tmp_path) as opened:
        yield opened


@pytest.fixture
def in_firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        give_up("no Firefox: install firefox-esr")
    with firefox(program, tmp_path) as opened:
        yield opened


@pytest.fixture
def new_page(browser):
    """Opens clean browsers. An error in any tab, or a request to another host, fails the test."""
    contexts = []

    def note_if_outside(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            note(f"a request to {request.url}")

    def open_page(width=1366, height=768):
        size = {"width": width, "height": height}
        contexts.append(context := browser.new_context(viewport=size, reduced_motion="reduce"))
        context.on("request", note_if_outside)
        context.on("weberror", note_thrown)
        context.on("console", note_logged)
        context.set_default_timeout(60_000)
        return context.new_page()

    yield open_page
    for context in contexts:
        for page in context.pages:
            # Leaving the page shuts its kernel down.
            page.goto("about:blank")
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
