"""The socket host: carries a student's messages to a session in this process. See `socket.js`."""

import asyncio
import json
import logging
from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import unquote

from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from fishlab.classroom.records.database import StorageError
from fishlab.pages.messages import as_json, refusing, unreadable
from fishlab.pages.page import MAIN
from fishlab.pages.session import Session
from fishlab.server import client_files
from fishlab.server.allowance import BYTES_A_MESSAGE, CONNECTION, MESSAGES_AT_ONCE, Allowance
from fishlab.server.guards import SignedIn
from fishlab.server.room import LESSON_ROUTE, TABLE_ROUTE, NoSuchLessonError

_log = logging.getLogger(__name__)

MAX_TABS = 6
_STUDENT_COOKIE = "fishlab-student"
_WORKING_EVERY_SECONDS = 2
# Why a socket is closed, in at most 123 bytes. The browser tries again only after the last two.
SIGNED_OUT, FINAL, TRY_LATER, FAULT = 4401, 4409, 4429, 1011
_ELSEWHERE = (
    "You have opened this lesson in another tab or on another device, so this one has stopped."
)
_SIGNED_OUT = "You have signed out, so this tab has stopped saving."
_TOO_MANY_TABS = f"You have more than {MAX_TABS} fishlab tabs open, so this one has stopped."
_UPDATED = "fishlab has been updated since this page was opened."
_CANNOT_SAVE = "Your teacher’s computer cannot save right now. Tell your teacher."
_FULL = "The reef is full. Close other fishlab tabs, or tell your teacher. This page keeps trying."
_FLOOD = "This page sent too many messages at once, so it is taking a short rest."


@dataclass
class Attendance:
    """One student's use of the server."""

    sockets: list["PageSocket"] = field(default_factory=list)
    allowance: Allowance = field(default_factory=Allowance)
    # By route. A student's messages are dealt with one at a time, even across connections.
    turns: dict[str, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))


class PageSocket(SignedIn, WebSocketHandler):
    """Tornado refuses one whose Origin is another site."""

    ping_interval = 30
    # Old tabs and strangers are expected, and need no page of explanation.
    write_error = RequestHandler.write_error

    def initialize(self, route: str) -> None:
        self._route, self._is_lesson = route, route.startswith(LESSON_ROUTE)
        # None stands for news.
        self._inbox: asyncio.Queue[str | bytes | None] = asyncio.Queue(MESSAGES_AT_ONCE)
        self._is_open = self._has_news = False

    def prepare(self) -> None:
        if self._route == LESSON_ROUTE:
            self._route += unquote(self.request.path.rpartition("/")[2])
        if not (member := self.member):
            raise HTTPError(403)
        self._student = member
        self._attendance: Attendance = self.settings["attendance"][member.return_code]
        if not self._attendance.allowance.spend(CONNECTION):
            raise HTTPError(429)
        self._tab_id = f"{member.return_code} {self.get_argument('tab')[:40]}"
        address = self._route + self.get_argument("word", "")[:100] * (self._route == TABLE_ROUTE)
        try:
            self._session = Session(self.room.page(address, member, self._tab_id))
        except NoSuchLessonError:
            raise HTTPError(403) from None

    @property
    def max_message_size(self) -> int:
        """An upload grows by a third on its way, and an arrival holds a stored game twice."""
        return 3 * self._session.page.max_upload_bytes

    def get_compression_options(self) -> dict[str, Any]:
        # The usual memory level would double what each student costs.
        return {"compression_level": 3, "mem_level": 5}

    async def open(self) -> None:
        self.set_nodelay(True)
        if self.get_argument("release", "") != client_files.release():
            return self._end(FINAL, _UPDATED)
        # A tab that slept while someone else signed in must not carry its work over to them.
        if self.get_argument("again", "") and self.get_argument("for", "") != self._student.tag:
            return self._end(SIGNED_OUT, _SIGNED_OUT)
        if self.settings["door"].is_full:
            return self._end(TRY_LATER, _FULL)
        try:
            if self._is_lesson and not await self._take_seat():
                return self._end(FINAL, _ELSEWHERE)
        except StorageError:
            return self._end(TRY_LATER, _CANNOT_SAVE)
        others = self._attendance.sockets
        for other in others.copy():
            if other._tab_id == self._tab_id or (other._is_lesson and self._is_lesson):
                other._end(FINAL, _ELSEWHERE)
        if len(others) == MAX_TABS:
            next(other for other in others if not other._is_lesson)._end(FINAL, _TOO_MANY_TABS)
        others.append(self)
        self._is_open = True
        self._serving = asyncio.create_task(self._serve())
        return None

    async def _take_seat(self) -> bool:
        """A tab that wakes up does not take the lesson back from one opened since."""
        live = self.room.live
        if self.get_argument("again", ""):
            return live.member_at(self._tab_id) is not None
        await self.room.in_thread(self._route, lambda: live.seat(self._student, self._tab_id))
        return True

    def on_message(self, message: str | bytes) -> None:
        cost = 1 + len(message) // BYTES_A_MESSAGE
        if self._inbox.full() or not self._attendance.allowance.spend(cost):
            self._end(TRY_LATER, _FLOOD)
        elif self._is_open:
            self._inbox.put_nowait(message)

    def on_close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._attendance.sockets.remove(self)
            # Wakes `_serve`. Cancelling it would give up the turn while a thread is still at work.
            with suppress(asyncio.QueueFull):
                self._inbox.put_nowait("")

    def _end(self, code: int, reason: str) -> None:
        self.on_close()
        self.close(code, reason)

    async def _serve(self) -> None:
        try:
            while self._is_open:
                message = await self._inbox.get()
                answering = asyncio.create_task(self._answer(message))
                while (await asyncio.wait([answering], timeout=_WORKING_EVERY_SECONDS))[1]:
                    await self._send("[]")
                if message is not None:
                    tell(self.room.news.for_tables(), self.settings["attendance"])
                if replies := answering.result():
                    await self._send(replies)
        except Exception:
            _log.exception("A student's page failed")
            self._end(FAULT, "")

    def note_news(self) -> None:
        if not self._has_news:
            with suppress(asyncio.QueueFull):
                self._inbox.put_nowait(None)
                self._has_news = True

    async def _answer(self, message: str | bytes | None) -> str:
        async with self._attendance.turns[self._route]:
            if not self._is_open:
                return ""
            if message is None:
                self._has_news = False
                return await self.room.in_thread(
                    self._route, partial(_news, self._session), is_news=True
                )
            return await self.room.in_thread(self._route, partial(_replies, self._session, message))

    async def _send(self, text: str) -> None:
        """Waits for a slow reader, whose replies would otherwise pile up here."""
        with suppress(WebSocketClosedError):
            await self.write_message(text)


async def sign_out(visitor: SignedIn) -> None:
    """Stops every tab that this browser has open for its student. Their other devices carry on."""
    if not (member := visitor.member):
        return
    sockets = visitor.settings["attendance"][member.return_code].sockets
    for socket in sockets.copy():
        if socket.get_cookie(_STUDENT_COOKIE) == visitor.get_cookie(_STUDENT_COOKIE):
            socket._end(SIGNED_OUT, _SIGNED_OUT)
    # For a lesson in a kernel, or in a tab that is asleep.
    if not any(socket._is_lesson for socket in sockets):
        # A full disk must not keep them signed in.
        with suppress(StorageError):
            await visitor.room.in_thread(LESSON_ROUTE, lambda: visitor.room.live.unseat(member))


def tell(members: Iterable[str], attendance: Mapping[str, Attendance]) -> None:
    """Has their pages look for something new to show."""
    for member in members:
        for socket in attendance[member].sockets:
            socket.note_news()


def _replies(session: Session, text: str | bytes) -> str:
    """A list of them, in JSON. An empty list says that the last message is still in hand."""
    message = None
    try:
        message = json.loads(text)
        files = message.pop("files", ()) if isinstance(message, dict) else ()
        contents = [b64decode(file, validate=True) for file in files]
    except (ValueError, TypeError, RecursionError) as error:
        replies = [refusing(MAIN, message, unreadable(str(error)))]
    else:
        replies = session.receive(MAIN, message, contents)
    return as_json(replies)


def _news(session: Session) -> str:
    """Empty if the page has nothing new to show."""
    return as_json(frames) if (frames := session.news()) else ""
