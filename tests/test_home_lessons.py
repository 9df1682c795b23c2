"""The home page opens a lesson file, and keeps a student in their teacher's version."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from fishlab.content.shipped import shipped_file
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import pack, unpack
from fishlab.learning.sent.writing import files_of, lesson_file
from fishlab.learning.supports import LINK_KEY
from fishlab.pages.home.page import HomePage
from fishlab.pages.host import OUR_SERVER
from fishlab.site.browser.host import StaticSite
from harness.student import FIRST
from harness.visitor import Visitor
from tests.lesson_files import hostile_file, reworded, with_cells, zip_of

SITE = StaticSite("https://example.org/reef/").host
CLASS = {"class": "3B", "seed": "7", "form": "https://example.org/f?a=CODE", LINK_KEY: "101"}
OWN = reworded(id="our-bay", revision=0)


def home(host=SITE, **link):
    return Visitor(HomePage(Catalogue(), lambda *_: "", host), link=link)


def lessons_linked(markup):
    """The id of each link's page, and its settings."""
    addresses = re.findall(r'href="([^"]*lesson[/%][^"]*)"', markup)
    parts = [urlsplit(html.unescape(one)) for one in addresses]
    found = [(one.path, dict(parse_qsl(f"{one.query}&{one.fragment}"))) for one in parts]
    return [(link.pop("page", path).strip("/").rpartition("/")[2], link) for path, link in found]


def opening(content, visitor=None):
    (visitor := visitor or home()).upload("mine.zip", content, "lesson")
    return visitor, visitor.html.partition("<dialog")[2]


@pytest.mark.parametrize(
    "host", [SITE, StaticSite("https://example.org/f.html", is_one_file=True).host, OUR_SERVER]
)
@pytest.mark.parametrize(("source", "page"), [(reworded("village-catch"),) * 2, (OWN, FIRST)])
def test_a_file_leads_straight_to_its_lesson_with_the_classs_settings(host, source, page):
    _, dialog = opening(lesson_file(source), home(host, **CLASS))
    [(linked, link)] = lessons_linked(dialog)
    assert (linked, unpack(link.pop("edit")), link) == (getattr(page, "id", page), source, CLASS)
    assert "data-follow" in dialog


def test_a_file_with_two_lessons_offers_both_until_it_is_closed():
    visitor, dialog = opening(zip_of(files_of(reworded()) | files_of(reworded("village-catch"))))
    assert [page for page, _ in lessons_linked(dialog)] == [FIRST, "village-catch"]
    assert "data-follow" not in dialog
    visitor.act("close-file")
    assert "<dialog" not in visitor.html


def test_it_stops_to_say_that_code_was_left_out():
    _, dialog = opening(hostile_file())
    assert "code cells were left out" in dialog
    assert "data-follow" not in dialog
    notebook = shipped_file(f"{FIRST}.ipynb")
    visitor, dialog = opening(
        zip_of({notebook.name: with_cells(notebook.read_bytes(), ("code", "1"))})
    )
    assert ("changes only code cells" in visitor.text, dialog) == (True, "")


def test_a_lesson_for_jupyterlab_says_what_it_needs():
    _, dialog = opening(lesson_file(reworded("is-the-game-fair")))
    assert ("needs a Binder link" in dialog, lessons_linked(dialog)) == (True, [])


def test_a_file_may_be_larger_than_other_uploads():
    files = files_of(reworded()) | {"photo.jpg": bytes(2_000_000)}
    assert lessons_linked(opening(zip_of(files, compression=0))[1])


@pytest.mark.parametrize("token", [pack(reworded("village-catch")), "village-catch.1.damaged"])
def test_a_links_edit_goes_only_to_its_own_lesson(token):
    linked = dict(lessons_linked(home(**CLASS, edit=token).html))
    assert linked.pop("village-catch") == CLASS | {"edit": token}
    assert [*linked.values()] == [CLASS] * 5


def test_a_teachers_own_lesson_comes_first_and_leaves_ours_as_it_is():
    visitor = home(edit=pack(OWN))
    assert lessons_linked(visitor.html)[:2] == [(FIRST, {"edit": pack(OWN)}), (FIRST, {})]
    assert visitor.text.count("Edited by whoever sent it") == 1
