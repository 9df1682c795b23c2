"""The class in the server's own process: its records, its lessons and its students' pages."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from markupsafe import Markup

from fishlab.classroom.live.class_session import MAX_MEMBERS, LiveClass, Member
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.records.database import Database
from fishlab.classroom.records.store import Store
from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.beside_lesson import ClassExplorerPage, ClassPlayPage
from fishlab.pages.host import Host
from fishlab.pages.lesson.in_class import class_lesson
from fishlab.pages.lesson.in_class.brought import Brought
from fishlab.pages.lesson.in_class.my_lessons import my_lessons
from fishlab.pages.page import Page
from fishlab.pages.table.page import TablePage
from fishlab.server.allowance import UNPACKING, Allowance
from fishlab.server.news import News
from fishlab.server.pictures import served
from fishlab.server.workers import Workers

T = TypeVar("T")

# Beside the assigned lesson. By route, with their titles.
OPEN_TO_STUDENTS = {"/play": "Play", "/explore": "Explore reef threats"}
LESSON_ROUTE, TABLE_ROUTE = "/lesson/", "/table/"


class NoSuchLessonError(LookupError):
    pass


class LiveClassInThreads(LiveClass, threading.local):
    """Each thread that uses it has a connection of its own."""

    # A slot is shared by the threads, unlike any other attribute.
    __slots__ = ("_connections",)

    def __init__(self, folder: Path) -> None:
        if is_first := not hasattr(self, "_connections"):
            self._connections: list[Database] = []
        # The file is checked once, as the server starts.
        super().__init__(Store(folder, check=is_first))
        self._connections.append(self.db)

    def close(self) -> None:
        """For every thread, once they have finished. The last to close empties the log."""
        for connection in self._connections:
            connection.close()


def _brought_at_a_pace() -> Brought:
    return Brought(partial(Allowance().spend, UNPACKING))


class Room:
    def __init__(self, live: LiveClassInThreads, catalogue: Catalogue) -> None:
        self.live, self._catalogue = live, catalogue
        self.tables = TableStore(live)
        self.news = News(self.tables)
        self._workers = Workers()
        self._host = Host(background=self._workers, stays_in_touch=True, serve_pictures=served)
        self._brought = defaultdict[str, Brought](_brought_at_a_pace)
        self._stamp = catalogue.stamp()
        self._lessons = {lesson.id: lesson for lesson in catalogue.lessons()}
        # Pages run in threads, so that one that waits or is slow leaves the event loop free.
        # A lesson or table waits for the database, and a game for a worker, so they share none.
        self._lesson_threads = ThreadPoolExecutor(4)
        self._other_threads = ThreadPoolExecutor(MAX_MEMBERS)
        # News waits for no worker. In a queue, the first table's does not wait for the second's.
        self._news_thread = ThreadPoolExecutor(1)

    def lesson(self, lesson_id: str) -> Lesson:
        """As its files are now or, if an edit has left a mistake in them, as they last opened."""
        with suppress(OSError):
            if (stamp := self._catalogue.stamp()) != self._stamp:
                self._stamp = stamp
                self._lessons |= {one.id: one for one in self._catalogue.readable()[0]}
        return self._lessons[lesson_id]

    def lesson_for(self, member: Member, lesson_id: str) -> Lesson | None:
        """The version that their class has, or else ours, if we have one."""
        if edit := self.live.edits(member.class_name).get(lesson_id):
            return self.live.sent_lessons.get(edit)
        return self.lesson(lesson_id) if lesson_id in self._lessons else None

    def page(self, route: str, member: Member, tab_id: str) -> Page:
        if route.startswith(TABLE_ROUTE):
            return TablePage(self.tables, member, route.removeprefix(TABLE_ROUTE), self._host)
        if route.startswith(LESSON_ROUTE):
            lesson = self.lesson_for(member, route.removeprefix(LESSON_ROUTE))
            if not lesson:
                raise NoSuchLessonError(route)
            brought = self._brought[member.return_code]
            return class_lesson(lesson, self.live, tab_id, self._host, brought)
        kind = ClassPlayPage if route == "/play" else ClassExplorerPage
        return kind(member.tag, self._host).in_class(self.live, member)

    def my_lessons(self, member: Member) -> Markup:
        return my_lessons(member, self.live, list(self._lessons.values()))

    def in_thread(
        self, route: str, work: Callable[[], T], is_news: bool = False
    ) -> "asyncio.Future[T]":
        in_class = self._news_thread if is_news else self._lesson_threads
        threads = self._other_threads if route in OPEN_TO_STUDENTS else in_class
        return asyncio.wrap_future(threads.submit(work))

    def stop(self) -> None:
        """A save that is under way is finished, and then the database is closed."""
        self._workers.stop()
        for threads in self._lesson_threads, self._other_threads, self._news_thread:
            threads.shutdown(cancel_futures=True)
        self.live.close()
