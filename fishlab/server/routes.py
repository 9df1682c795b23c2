"""The class server's own routes: joining, and the students' pages behind it."""

import asyncio
from functools import partial
from hmac import compare_digest
from secrets import token_urlsafe
from typing import Any
from urllib.parse import quote, urlencode

from tornado.web import HTTPError

from fishlab.classroom.live.class_session import Member, typed_code
from fishlab.classroom.live.tables.game_table import GameTable
from fishlab.classroom.live.tables.joining import sit
from fishlab.classroom.people import words
from fishlab.classroom.records.database import StorageError
from fishlab.content.lessons import Lesson
from fishlab.pages.session import Session
from fishlab.refusal import Refusal
from fishlab.server import client_files, pictures
from fishlab.server.guards import FormPage
from fishlab.server.kernel_routes import KernelRoute
from fishlab.server.room import LESSON_ROUTE, OPEN_TO_STUDENTS, TABLE_ROUTE
from fishlab.server.sockets import sign_out


class _ClassRoute(FormPage):
    def send_to_lesson(self, wanted: str = "") -> None:
        """A browser takes its fragment through a redirect that has none, and through a form."""
        assigned, member = self.room.live.assignment(), self.member
        if not assigned:
            self.show("waiting")
        elif member and member.class_name == assigned.class_name:
            self.redirect(LESSON_ROUTE + quote(assigned.lesson_id))
        elif wanted in ("", assigned.lesson_id):
            self.redirect("/join")
        else:
            self.redirect(f"/join?{urlencode({'lesson': wanted})}")

    def open_lesson(self, member: Member, lesson_id: str) -> Lesson | None:
        """If their class has it open."""
        if lesson_id not in self.room.live.assignments(member.class_name):
            return None
        if not (lesson := self.room.lesson_for(member, lesson_id)):
            raise StorageError(
                f"The edited lesson {lesson_id!r} is damaged. Add and open it again."
            )
        return lesson

    def _send_socket_page(self, route: str, title: str, member: Member, **query: str) -> None:
        release, tab = client_files.release(), token_urlsafe()
        query |= {"tab": tab, "for": member.tag, "release": release}
        socket = {
            "settings": Session(self.room.page(route, member, tab)).settings,
            "address": f"/socket{quote(route)}?{urlencode(query)}",
            "files": f"/fishlab/{release}",
        }
        self.send_template("socket", title=title, socket=socket)


class Entrance(_ClassRoute):
    def get(self) -> None:
        self.send_to_lesson()


class Leave(_ClassRoute):
    async def get(self) -> None:
        await sign_out(self)
        self.clear_cookie("fishlab-student")
        self.redirect("/join")


class MyLessons(_ClassRoute):
    """A student's own lessons, and whatever feedback the teacher has returned."""

    async def get(self) -> None:
        if not (member := self.member):
            return self.redirect("/join")
        shown = await self.room.in_thread(LESSON_ROUTE, lambda: self.room.my_lessons(member))
        return self.send_template("lessons", shown=shown)


class Join(_ClassRoute):
    def show(self, page: str, status: int = 200, **values: Any) -> None:
        super().show(page, status, ticket=token_urlsafe(), **values)

    def get(self) -> None:
        member = self.member
        self.show("join", code=self._code(), their_page=member and self._page_for(member))

    async def post(self) -> None:
        guesses = self.settings["code_guesses"]
        typed = {"code": self._code(), "name": self.get_body_argument("name", "")}
        try:
            if not (found := await self.judge(guesses, self._look_up)):
                raise Refusal("That is not this class’s code. Check it and try again.")
            member = found if isinstance(found, Member) else await self._admit(typed["name"])
        except StorageError:
            raise
        except Refusal as error:
            return self.show("join", self.status_of_refusal(guesses), **typed, problem=str(error))
        if not member:
            return self.show("join", 409, **typed, taken=True)
        await sign_out(self)
        self.remember("student", member.return_code)
        word = self.get_query_argument("table", "")
        return self.redirect(_table_address(word) if word else self._page_for(member))

    def _look_up(self) -> Member | bool:
        """The student whose own code it is, or else whether it is the join code."""
        live, code = self.room.live, self._code()
        return live.member(code) or compare_digest(code.encode(), live.secret("join code").encode())

    def _page_for(self, member: Member) -> str:
        """Their feedback is open even when it is not their class's turn."""
        offered = self.room.live.assignments(member.class_name)
        if (wanted := self.get_query_argument("lesson", "")) in offered:
            return LESSON_ROUTE + quote(wanted)
        return "/" if offered else "/lessons"

    async def _admit(self, name: str) -> Member | None:
        """None if the name is taken. A double tap sends one form twice, which joins once."""
        live, tickets = self.room.live, self.settings["tickets"]
        if not (assigned := live.assignment()):
            raise Refusal("Your teacher has not opened a lesson yet. Try again when they have.")
        class_name = assigned.class_name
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


class SentLessonRoute(_ClassRoute):
    """For a lesson that has no notebook here."""

    def get(self, lesson_id: str) -> None:
        member, today = self.member, self.room.live.assignment()
        if member and (lesson := self.open_lesson(member, lesson_id)):
            self._send_socket_page(LESSON_ROUTE + lesson.id, lesson.plan.title, member)
        elif today and lesson_id in self.room.live.edits(today.class_name):
            self.send_to_lesson(lesson_id)
        else:
            raise HTTPError(404)


class PictureRoute(_ClassRoute):
    def get(self, name: str) -> None:
        if not (self.member and (picture := pictures.by_name.get(name))):
            raise HTTPError(404)
        self.set_header("Cache-Control", "private, max-age=604800, immutable")
        # An SVG that is opened by itself could otherwise run its scripts as one of our pages.
        self.set_header(
            "Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'"
        )
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Type", picture.media_type)
        self.finish(picture.content)


class StudentRoute(_ClassRoute, KernelRoute):
    """A page for those who have joined. The teacher gets it as under `fishlab serve`."""

    async def serve(self) -> None:
        if (member := self.member) and await self._serve(member):
            return
        if self.is_teacher:
            await super().serve()
        else:
            self.send_to_lesson(self.notebook.stem * self.request.path.startswith(LESSON_ROUTE))

    async def _serve(self, member: Member) -> bool:
        self._send_socket_page(route := self.request.path, OPEN_TO_STUDENTS[route], member)
        return True


class LessonRoute(StudentRoute):
    async def _serve(self, member: Member) -> bool:
        if not (lesson := self.open_lesson(member, self.notebook.stem)):
            return False
        if not lesson.notebook.needs_kernel:
            self._send_socket_page(LESSON_ROUTE + lesson.id, lesson.plan.title, member)
        elif not self.settings["door"].is_full and (
            launch := await self.kernels.launch_for(member, lesson.notebook.path or self.notebook)
        ):
            await self.send(launch)
        else:
            self.show("full", 503)
        return True
