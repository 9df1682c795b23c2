"""Who is asking, and whether they may."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar

from tornado.web import HTTPError, RequestHandler

from fishlab.classroom.live.class_session import Member
from fishlab.server.guesses import Guesses
from fishlab.server.handlers import PlainPage
from fishlab.server.kernels import ANYONE, TEACHER, Kernels
from fishlab.server.room import Room

T = TypeVar("T")

# Long enough for a school day, and gone before a shared device's next one.
_COOKIE_DAYS = 0.5


class SignedIn(RequestHandler):
    @property
    def room(self) -> Room:
        """Only a class server has one."""
        room: Room = self.settings["room"]
        return room

    @property
    def is_teacher(self) -> bool:
        role, proof = self._teachers_cookie
        return self._recall(role) == proof

    @property
    def member(self) -> Member | None:
        return self.room.live.member(self._recall("student"))

    def remember(self, role: str, value: str) -> None:
        self.set_signed_cookie(
            f"fishlab-{role}", value, _COOKIE_DAYS, httponly=True, samesite="Lax"
        )

    def remember_teacher(self) -> None:
        self.remember(*self._teachers_cookie)

    @property
    def _teachers_cookie(self) -> tuple[str, str]:
        """Servers on one computer share their cookies. A new key signs every browser out."""
        proof = sha256(self.settings["teachers_key"].encode()).hexdigest()
        return f"{TEACHER}-{self.settings['port']}", proof

    def _recall(self, role: str) -> str:
        return (
            self.get_signed_cookie(f"fishlab-{role}", max_age_days=_COOKIE_DAYS) or b""
        ).decode()


class Visitor(SignedIn, PlainPage):
    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["kernels"]
        return kernels


class FormPage(Visitor):
    """One that may ask for a code or a key."""

    def check_xsrf_cookie(self) -> None:
        """Each form carries a secret of its own, which another site would not know."""

    async def judge(self, guesses: Guesses, check: Callable[[], T]) -> T:
        return await guesses.judge(self.request.remote_ip or "", check)

    def status_of_refusal(self, guesses: Guesses) -> int:
        return 429 if guesses.wait_for(self.request.remote_ip or "") else 403


class OwnKernelOnly(Visitor):
    """Voilà lets anyone who knows a kernel's id use it or shut it down."""

    async def prepare(self, **options: Any) -> None:
        await super().prepare(**options)
        if not self._is_own(self.kernels.owner([*self.path_kwargs.values(), *self.path_args][0])):
            raise HTTPError(403)

    def _is_own(self, owner: str | None) -> bool:
        if owner in (None, ANYONE):
            return owner == ANYONE
        if owner == TEACHER:
            return self.is_teacher
        return (member := self.member) is not None and member.return_code == owner
