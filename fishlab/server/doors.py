"""The class server's own routes: joining, the teacher's sign-in, and the pages behind them."""

from hmac import compare_digest
from secrets import token_urlsafe
from typing import Any

from fishlab.classroom.database import StorageError
from fishlab.classroom.live import Member, typed_code
from fishlab.classroom.people import words
from fishlab.refusal import Refusal
from fishlab.server.guards import Visitor
from fishlab.server.handlers import PageHandler
from fishlab.server.room import TEACHER

_WAIT = "Too many wrong tries. Wait a minute, then try again."


class _Door(Visitor):
    def check_xsrf_cookie(self) -> None:
        """Each form carries a secret of its own, which another site would not know."""

    def send_to_lesson(self) -> None:
        assigned, member = self.room.live.assignment(), self.member
        if not assigned:
            self.show("waiting")
        elif member and member.class_name == assigned.class_name:
            self.redirect(f"/lesson/{assigned.lesson_id}")
        else:
            self.redirect("/join")


class Entrance(_Door):
    def get(self) -> None:
        self.send_to_lesson()


class Leave(_Door):
    def get(self) -> None:
        self.clear_cookie("fishlab-student")
        self.redirect("/join")


class Join(_Door):
    def show(self, page: str, status: int = 200, **values: Any) -> None:
        super().show(page, status, ticket=token_urlsafe(), **values)

    def get(self) -> None:
        if not (assigned := self.room.live.assignment()):
            return self.show("waiting")
        member = self.member
        joined = member and member.class_name == assigned.class_name
        return self.show("join", code=self._code(), joined=joined)

    def post(self) -> None:
        live, guesses = self.room.live, self.settings["code_guesses"]
        address = self.request.remote_ip or ""
        code, name = self._code(), self.get_body_argument("name", "")
        if not (assigned := live.assignment()):
            return self.redirect("/join")
        if guesses.used_up(address):
            return self.show("join", 429, code=code, name=name, problem=_WAIT)
        try:
            if compare_digest(code.encode(), live.secret("join code").encode()):
                if not (member := self._admit(assigned.class_name, name)):
                    return self.show("join", 409, code=code, name=name, taken=True)
            elif (found := live.member(code)) and found.class_name == assigned.class_name:
                member = found
            else:
                guesses.count_wrong(address)
                raise Refusal("That is not this class’s code. Check it and try again.")
        except StorageError:
            raise
        except ValueError as error:
            return self.show("join", 403, code=code, name=name, problem=str(error))
        self.remember("student", member.return_code)
        return self.redirect("/")

    def _admit(self, class_name: str, name: str) -> Member | None:
        """None if the name is taken. A double tap sends one form twice, which joins once."""
        live, tickets = self.room.live, self.settings["tickets"]
        ticket = self.get_body_argument("ticket", "")[:100], class_name, words(name)
        if ticket[0] and (member := live.member(tickets.get(ticket, ""))):
            return member
        if not self.get_body_argument("afresh", "") and live.has_joined(class_name, name):
            return None
        member = live.join(class_name, name)
        tickets[ticket] = member.return_code
        return member

    def _code(self) -> str:
        return typed_code(self.get_argument("code", ""))


class StudentPage(_Door, PageHandler):
    """Any page that a student who has joined may open."""

    async def get(self) -> None:
        member = self.member
        if member and self._is_for_students():
            launch = await self.room.launch_for(member, self.notebook)
            return await self.send(launch) if launch else self.show("full", 503)
        if self.is_teacher:
            return await self.send(await self.room.launch_for_teacher(self.notebook))
        return self.send_to_lesson()

    def _is_for_students(self) -> bool:
        return True


class LessonPage(StudentPage):
    def _is_for_students(self) -> bool:
        assigned, member = self.room.live.assignment(), self.member
        in_class = assigned and member and assigned.class_name == member.class_name
        return bool(in_class) and self.notebook == self.room.assigned_notebook()


class TeacherPage(_Door, PageHandler):
    async def get(self) -> None:
        if self.get_argument("key", ""):
            self.post()
        elif self.is_teacher:
            await self.send(await self.room.launch_for_teacher(self.notebook))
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
