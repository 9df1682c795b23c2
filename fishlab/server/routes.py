"""The class server's own routes: joining, the teacher's sign-in, and the pages behind them."""

import asyncio
from functools import partial
from hmac import compare_digest
from secrets import token_urlsafe
from typing import Any
from urllib.parse import quote, urlencode

from fishlab.classroom.database import StorageError
from fishlab.classroom.live import Member, typed_code
from fishlab.classroom.people import words
from fishlab.classroom.tables.game_table import GameTable
from fishlab.classroom.tables.joining import sit
from fishlab.pages.session import Session
from fishlab.refusal import Refusal
from fishlab.server import client_files
from fishlab.server.guards import Visitor
from fishlab.server.handlers import PageHandler
from fishlab.server.kernels import TEACHER
from fishlab.server.room import LESSON_ROUTE, OPEN_TO_STUDENTS, TABLE_ROUTE

_WAIT = "Too many wrong tries. Wait a minute, then try again."


class _ClassRoute(Visitor):
    def check_xsrf_cookie(self) -> None:
        """Each form carries a secret of its own, which another site would not know."""

    def send_to_lesson(self) -> None:
        assigned, member = self.room.live.assignment(), self.member
        if not assigned:
            self.show("waiting", is_joined=bool(member))
        elif member and member.class_name == assigned.class_name:
            self.redirect(LESSON_ROUTE + quote(assigned.lesson_id))
        else:
            self.redirect("/join")

    def _send_socket_page(self, route: str, title: str, member: Member, **query: str) -> None:
        release, tab = client_files.release(), token_urlsafe()
        query |= {"tab": tab, "release": release}
        socket = {
            "settings": Session(self.room.page(route, member, tab)).settings | {"arrives": True},
            "address": f"/socket{quote(route)}?{urlencode(query)}",
            "files": f"/fishlab/{release}",
        }
        self.send_template("socket", title=title, socket=socket)


class Entrance(_ClassRoute):
    def get(self) -> None:
        self.send_to_lesson()


class Leave(_ClassRoute):
    def get(self) -> None:
        self.clear_cookie("fishlab-student")
        self.redirect("/join")


class MyLessons(_ClassRoute):
    """A student's own lessons, and whatever feedback the teacher has returned."""

    async def get(self) -> None:
        if not (member := self.member):
            return self.send_to_lesson()
        shown = await self.room.in_thread(LESSON_ROUTE, lambda: self.room.my_lessons(member))
        return self.send_template("lessons", shown=shown)


class Join(_ClassRoute):
    def show(self, page: str, status: int = 200, **values: Any) -> None:
        super().show(page, status, ticket=token_urlsafe(), **values)

    def get(self) -> None:
        if not (assigned := self.room.live.assignment()):
            return self.show("waiting")
        member = self.member
        joined = member and member.class_name == assigned.class_name
        return self.show("join", code=self._code(), joined=joined)

    async def post(self) -> None:
        live, guesses = self.room.live, self.settings["code_guesses"]
        address = self.request.remote_ip or ""
        code, name = self._code(), self.get_body_argument("name", "")
        if not (assigned := live.assignment()):
            return self.redirect("/join")
        if guesses.used_up(address):
            return self.show("join", 429, code=code, name=name, problem=_WAIT)
        try:
            if compare_digest(code.encode(), live.secret("join code").encode()):
                if not (member := await self._admit(assigned.class_name, name)):
                    return self.show("join", 409, code=code, name=name, taken=True)
            elif (found := live.member(code)) and found.class_name == assigned.class_name:
                member = found
            else:
                guesses.count_wrong(address)
                raise Refusal("That is not this class’s code. Check it and try again.")
        except StorageError:
            raise
        except Refusal as error:
            return self.show("join", 403, code=code, name=name, problem=str(error))
        self.remember("student", member.return_code)
        word = self.get_query_argument("table", "")
        return self.redirect(_table_address(word) if word else "/")

    async def _admit(self, class_name: str, name: str) -> Member | None:
        """None if the name is taken. A double tap sends one form twice, which joins once."""
        live, tickets = self.room.live, self.settings["tickets"]
        ticket = self.get_body_argument("ticket", "")[:100], class_name, words(name)
        async with self.settings["joining"]:
            if ticket[0] and (member := live.member(tickets.get(ticket, ""))):
                return member
            if not self.get_body_argument("afresh", "") and live.has_joined(class_name, name):
                return None
            # A write may have to wait for an import on the dashboard.
            member = await asyncio.to_thread(live.join, class_name, name)
            tickets[ticket] = member.return_code
        return member

    def _code(self) -> str:
        return typed_code(self.get_argument("code", ""))


class TableRoute(_ClassRoute):
    async def get(self, word: str | None) -> None:
        if not (member := self.member):
            self.redirect(f"/join?{urlencode({'table': (word or '')[:100]})}")
        elif not word:
            self.show("table")
        elif table := await self._seat(member, word.rstrip("/"), on_purpose=False):
            if lesson := table.game.lesson_id:
                self.redirect(LESSON_ROUTE + quote(lesson))
            else:
                self._send_socket_page(TABLE_ROUTE, f"Table {table.word}", member, word=table.word)

    async def post(self, _word: str | None) -> None:
        word = self.get_body_argument("word", "", strip=False)
        if not (member := self.member):
            await self.get(word)
        elif table := await self._seat(member, word, on_purpose=True):
            self.redirect(_table_address(table.word))

    async def _seat(self, member: Member, word: str, on_purpose: bool) -> GameTable | None:
        """None once they have been shown why not."""
        tables = self.room.tables
        try:
            seating = partial(sit, tables, member, word, on_purpose=on_purpose)
            return await self.room.in_thread(TABLE_ROUTE, seating)
        except StorageError:
            raise
        except Refusal as error:
            seat = (today := tables.today_for(member)) and tables.current(member, today)
            self.show("table", 409, problem=str(error), word=word[:100], seat=seat and seat.word)
            return None


def _table_address(word: str) -> str:
    return TABLE_ROUTE + quote(word[:100], safe="")


class StudentRoute(_ClassRoute, PageHandler):
    """A page for those who have joined. The teacher gets it as under `fishlab serve`."""

    async def get(self) -> None:
        if (member := self.member) and await self._serve(member):
            return
        if self.is_teacher:
            await self.send(await self.kernels.launch_for_teacher(self.notebook))
        else:
            self.send_to_lesson()

    async def _serve(self, member: Member) -> bool:
        self._send_socket_page(route := self.request.path, OPEN_TO_STUDENTS[route], member)
        return True


class LessonRoute(StudentRoute):
    async def _serve(self, member: Member) -> bool:
        lesson = self.room.lesson(self.notebook.stem)
        if lesson.id not in self.room.live.assignments(member.class_name):
            return False
        if not lesson.notebook.needs_kernel:
            self._send_socket_page(LESSON_ROUTE + lesson.id, lesson.plan.title, member)
        elif launch := await self.kernels.launch_for(member, lesson.notebook.path or self.notebook):
            await self.send(launch)
        else:
            self.show("full", 503)
        return True


class TeacherRoute(_ClassRoute, PageHandler):
    async def get(self) -> None:
        if self.get_argument("key", ""):
            self.post()
        elif self.is_teacher:
            await self.send(await self.kernels.launch_for_teacher(self.notebook))
        else:
            self.show("sign-in", 403)

    def post(self) -> None:
        guesses, address = self.settings["key_guesses"], self.request.remote_ip or ""
        key = typed_code(self.get_argument("key", ""))
        if guesses.used_up(address):
            self.show("sign-in", 429, problem=_WAIT)
        elif compare_digest(key.encode(), self.room.live.secret("teacher's key").encode()):
            self.remember(TEACHER, TEACHER)
            # Takes the key out of the address bar, which may be on the projector.
            self.redirect(self.request.path)
        else:
            guesses.count_wrong(address)
            self.show("sign-in", 403, problem="That is not the teacher’s key.")
