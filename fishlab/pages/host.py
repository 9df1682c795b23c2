"""What a page's host can do. A page asks this, and never which host it is on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from fishlab.content.lessons import Lesson
from fishlab.learning.class_link import query_of
from fishlab.pages.background import AT_ONCE, Background

Query = Mapping[str, str]


def is_only_here(address: str) -> bool:
    """Whether it would lead someone on another computer nowhere."""
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def _on_our_server(route: str, query: Query) -> str:
    return f"/{'' if route == 'home' else route}{query_of(query)}"


def _under_voila(root: str, route: str, query: Query) -> str:
    folder, _, name = route.rpartition("/")
    if folder == "edit":
        # One notebook edits every lesson.
        folder, name, query = "", folder, {"lesson": name, **query}
    return f"{root}{'lessons' if folder else 'notebooks'}/{name}.ipynb{query_of(query)}"


@dataclass(frozen=True)
class Host:
    """The defaults are those of our own server."""

    # Of a route, such as "play", "lesson/<id>" or "edit/<id>".
    address: Callable[[str, Query], str] = _on_our_server
    # Where it does heavy work.
    background: Background = AT_ONCE
    # Gives the pictures in some prose addresses, where every frame would carry them over a network.
    serve_pictures: Callable[[Markup], Markup] = Markup
    # It gives a page the whole window. Among a notebook's cells, a page links to no other.
    gives_window: bool = True
    # It shows a lesson's notebook, with a part of the page in each step's cell.
    shows_cells: bool = False
    # It tells a page of news unasked, and finds its own way back after a lost connection.
    stays_in_touch: bool = False
    # It can run a lesson that has code cells of its own.
    runs_code: bool = True
    # Python runs on the visitor's device, which it has a page to check.
    works_offline: bool = False
    # It asks for a key. Without one, no student's page may link to the teacher's.
    guards_teachers_pages: bool = True
    # It is a fit place for students' names, and keeps the files that they are in.
    is_private: bool = True
    # How a teacher can give it to students who are not on its network.
    handed_out_as: Literal["link", "file"] | None = None
    # Addresses, each empty if it has none: for students to join a live class,
    join_address: str = ""
    # of JupyterLab's files,
    jupyterlab: str = ""
    # and of the students' and the teacher's one file.
    one_file: str = ""
    teachers_file: str = ""

    def reached_at(self, path: str, gives_window: bool) -> Self:
        """Only the browser knows what is showing a kernel's page."""
        base, voila, _ = path.partition("/voila/render/")
        if not (voila and self.runs_code):
            return replace(self, gives_window=gives_window)
        return replace(
            self,
            gives_window=gives_window,
            address=partial(_under_voila, base + voila),
            jupyterlab=f"{base}/lab/tree",
            guards_teachers_pages=False,
        )

    def page(self, name: str, **query: str) -> str:
        return self.address(name, query)

    def home(self, link: Mapping[str, str] = {}) -> str:
        """Empty among a notebook's cells. A class's `link` settings are carried along."""
        return self.address("home", link) if self.gives_window else ""

    def lesson(self, lesson: Lesson, link: Mapping[str, str] = {}) -> str:
        """Empty for a lesson that needs more Python than this host has."""
        name = quote(lesson.id)
        if lesson.plan.needs_jupyterlab:
            return self.jupyterlab and f"{self.jupyterlab}/lessons/{name}.ipynb{query_of(link)}"
        return self.address(f"lesson/{name}", link) if self.runs_code or not lesson.has_code else ""


OUR_SERVER = Host()
