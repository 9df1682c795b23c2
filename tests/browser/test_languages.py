"""A language is one `.po` file, from the install to the browser."""

import subprocess
import sys

import pytest

from harness.browser import click
from harness.browser_lessons import join
from harness.remote import class_server
from harness.static_host import static_host
from tests.browser.test_installed import committed_copy, pip
from tests.fake_language import FAKE, faked, write_catalog

GAME = "?edition=classroom&seed=1"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Where to run a fishlab that was installed with a catalog."""
    source, target = committed_copy(tmp_path_factory.mktemp("a")), tmp_path_factory.mktemp("b")
    (catalogs := source / "fishlab/words/catalogs").mkdir(exist_ok=True)
    write_catalog(catalogs)
    (catalogs / f"{FAKE}.mo").unlink()
    pip("install", "--no-deps", "--no-build-isolation", "--target", target, source)
    return target


def move_offered(page):
    return page.locator("[data-action=choose][data-name=end-turn]").inner_text()


def test_two_students_of_one_class_server_read_their_own_languages(installed, new_page, tmp_path):
    fake, english = new_page(), new_page()
    with class_server(tmp_path, cwd=installed) as server:
        for page, language in (fake, FAKE), (english, "en"):
            join(page, server)
            page.goto(f"{server.url}/play{GAME}&lang={language}")
        for page in fake, english:
            click(page, "[data-action=choose]:not([data-name=end-turn])")
        assert "End turn" in move_offered(english)
        assert faked("End turn") in move_offered(fake)


@pytest.mark.usefixtures("built_site")
def test_a_site_has_the_languages_of_the_fishlab_that_built_it(installed, page, tmp_path):
    subprocess.run([sys.executable, "-m", "fishlab", "site", tmp_path], cwd=installed, check=True)
    with static_host(tmp_path) as host:
        page.goto(f"{host.url}/play/{GAME}&lang={FAKE}")
        click(page, "[data-action=choose]:not([data-name=end-turn])")
        assert faked("End turn") in move_offered(page)
