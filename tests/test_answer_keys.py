"""Where nothing guards the teacher's pages, no link from a student's page leads to a key."""

import html
import re
from urllib.parse import unquote

import pytest
from jupyter_server.services.contents.filemanager import FileContentsManager
from traitlets.config import Config

from fishlab.learning.catalogue import Catalogue
from fishlab.pages.host import OUR_SERVER
from fishlab.paper.kit import kit
from fishlab.server.settings import configure_jupyter_server
from fishlab.site.browser import routes
from fishlab.site.browser.host import Bridge, StaticSite
from harness.servers import REPOSITORY
from harness.student import FIRST, UNIT
from harness.visitor import Visitor

TEACHERS = re.compile(r'href="[^"]*\b(teacher|prepare|edit(?=[/.]))\b')
STUDENTS = [one for one in routes.titles(Catalogue()) if not routes.is_teachers(one)]


def page_at(route, host=OUR_SERVER):
    return routes.page_at(route, host, Catalogue())


@pytest.mark.parametrize("route", STUDENTS)
def test_no_students_page_links_to_a_teachers(route):
    sites = StaticSite("https://school.example/"), StaticSite("", is_one_file=True)
    shown = [Bridge(page_at(route, site.host)).first_screen() for site in sites]
    shown.append(Visitor(page_at(route), paged=True, path="/user/x/voila/render/a.ipynb").html)
    assert all("href=" in one and not TEACHERS.search(unquote(one)) for one in shown)


def test_the_home_page_links_to_them_where_they_need_a_key():
    assert {*TEACHERS.findall(Visitor(page_at("home"), paged=True).html)} == {"teacher", "prepare"}


def test_the_home_pages_kit_has_the_quizzes_without_their_key():
    question = UNIT[FIRST].quiz.questions[0]
    students = html.unescape(Visitor(page_at("home")).download("kit"))
    assert (question.text in students, question.explanation in students) == (True, False)
    assert question.explanation in html.unescape(kit(UNIT[FIRST].edition, Catalogue()))


def test_jupyterlab_on_a_students_server_lists_no_guide_or_quiz():
    configure_jupyter_server(config := Config(), compress_socket=True)
    files = FileContentsManager(config=config, root_dir=str(REPOSITORY))
    folders = [files.get(name)["content"] for name in ("lessons", "notebooks", "data")]
    listed = {one["name"] for folder in folders for one in folder}
    assert {f"{FIRST}.ipynb", "ecology.ipynb", "editions"} <= listed
    assert not listed & {
        f"{FIRST}.guide.md",
        "edit.ipynb",
        "prepare.ipynb",
        "teacher.ipynb",
        "quizzes",
    }
