"""The class server: the same pages, offered to the network behind a join code and a key."""

import asyncio
import gc
import re
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click
import segno
from tornado.ioloop import PeriodicCallback

from fishlab.classroom.records.students import own_class_name
from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.pages import markup
from fishlab.refusal import Refusal
from fishlab.server import client_files, pictures, routes
from fishlab.server.app import Server, site
from fishlab.server.door import EVERY_ADDRESS, LOOPBACK, network_addresses
from fishlab.server.guesses import Guesses
from fishlab.server.kernel_routes import KernelRoute, TeacherRoute
from fishlab.server.kernels import Kernels
from fishlab.server.launcher import Launcher
from fishlab.server.room import LESSON_ROUTE, OPEN_TO_STUDENTS, TABLE_ROUTE, Room
from fishlab.server.sockets import Attendance, PageSocket, tell

# For changes from other processes. A move that is made in this one is passed on at once.
_NEWS_EVERY_MS = 250


class ClassServer(Server):
    def __init__(
        self, catalogue: Catalogue, port: int | None, host: str | None, data: Path, seats: int
    ) -> None:
        host = host or EVERY_ADDRESS
        served = site(catalogue)
        del served.pages["/"]
        super().__init__(served, port, data, host)
        # Places are few, so one that nobody is using must come free soon.
        self.config.MappingKernelManager.cull_idle_timeout = 120
        self._room, self._seats = Room(self._live, catalogue), seats
        self._attendance = defaultdict[str, Attendance](Attendance)
        lessons = map(self._room.lesson, catalogue.ids())
        self._lessons = [one for one in lessons if not one.plan.needs_jupyterlab]
        hosts = network_addresses() if host == EVERY_ADDRESS else [host]
        self._addresses = [f"http://{name}:{self.port}/" for name in hosts or [LOOPBACK]]
        _allow_more_open_files()

    def open_lesson(self, named: str, class_name: str) -> None:
        """By id or number. If it is open already it carries on, so a restart changes nothing."""
        lesson, assigned = self._lesson_named(named), self._live.assignment()
        wanted = own_class_name(class_name).casefold(), lesson.id
        if not assigned or (assigned.class_name.casefold(), assigned.lesson_id) != wanted:
            self._live.assign(class_name, lesson)

    def _lesson_named(self, named: str) -> Lesson:
        if notebook := self.pages.get(LESSON_ROUTE + named):
            return self._room.lesson(notebook.stem)
        known = ", ".join(lesson.id for lesson in self._lessons)
        raise Refusal(f"There is no lesson {named!r} that a class can open. Choose from: {known}.")

    def init_settings(self) -> dict[str, Any]:
        return super().init_settings() | {
            "allow_remote_access": True,
            # The return code that each join form has been given.
            "tickets": {},
            "joining": asyncio.Lock(),
            "room": self._room,
            "attendance": self._attendance,
            "code_guesses": Guesses(at_once=100, seconds_each=0.5),
        }

    def init_handlers(self) -> list[Any]:
        by_socket = [*OPEN_TO_STUDENTS, TABLE_ROUTE]
        by_socket += [LESSON_ROUTE + lesson.id for lesson in self._lessons]
        return [
            *super().init_handlers(),
            *((re.escape(f"/socket{quote(one)}"), PageSocket, {"route": one}) for one in by_socket),
            (client_files.ROUTE, client_files.ClientFile),
            # A sent lesson may have an id of its own.
            (f"{LESSON_ROUTE}([^/]+)/?", routes.SentLessonRoute),
            (f"/socket{LESSON_ROUTE}[^/]+", PageSocket, {"route": LESSON_ROUTE}),
            (rf"{pictures.ROUTE}(\w+)", routes.PictureRoute),
            ("/", routes.Entrance),
            ("/join", routes.Join),
            ("/lessons", routes.MyLessons),
            ("/leave", routes.Leave),
            ("/table(?:/(.*))?", routes.TableRoute),
        ]

    def make_kernels(self, launcher: Launcher) -> Kernels:
        return Kernels(self._live, launcher, self._seats, self._addresses[0])

    def handler_for(self, path: str) -> type[KernelRoute]:
        if path.startswith(LESSON_ROUTE):
            return routes.LessonRoute
        return routes.StudentRoute if path in OPEN_TO_STUDENTS else TeacherRoute

    def listen(self) -> None:
        # Or the first students would each do this at once.
        for name in markup.templates.list_templates():
            markup.templates.get_template(name)
        for name in "page.js", "page.css", "art", "plotly":
            client_files.gzipped(name)
        # All that lasts as long as the server. Walking it again would stall every table at once.
        gc.freeze()
        PeriodicCallback(self._spread_news, _NEWS_EVERY_MS).start()
        super().listen()

    def _spread_news(self) -> None:
        tell(self._room.news.for_anyone(self._attendance), self._attendance)

    def finish_saving(self) -> None:
        self._room.stop()

    def greet(self) -> str:
        dashboard, code = self.link_with_key("teacher"), self._secrets["join code"]
        address, *others = self._addresses
        # A console that cannot show block characters still gets the address.
        with suppress(UnicodeEncodeError):
            segno.make(f"{address}join?code={code}").terminal(compact=True)
        click.echo(f"Students go to {address} and type the join code {code}")
        if others:
            click.echo(f"If that does not open for them, try {' or '.join(others)}")
        for lesson in self._lessons:
            if lesson.notebook.needs_kernel:
                click.echo(
                    f"{lesson.id}.ipynb has code cells of its own, so Voilà serves it with a kernel"
                    f" for each student: about 70 MB each, for up to {self._seats} (--seats)."
                )
        click.echo("Your dashboard, which has a join screen for the projector. Keep this private:")
        click.echo(f"{dashboard}  (Ctrl-C stops the server)")
        return dashboard


def _allow_more_open_files() -> None:
    """A student needs a few, and a kernel a dozen, and macOS starts a process with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
