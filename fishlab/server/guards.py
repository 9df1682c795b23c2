"""Who is asking, and whether they may."""

import time
from collections import defaultdict, deque
from typing import Any

from tornado.web import HTTPError, RequestHandler

from fishlab.classroom.live import Member
from fishlab.server.handlers import PlainPage
from fishlab.server.kernels import TEACHER, Kernels
from fishlab.server.room import Room

# Long enough for a school day, and gone before a shared device's next one.
_COOKIE_DAYS = 0.5
_WINDOW_SECONDS = 60


class Guesses:
    """Counted for each address, so that a student who guesses locks out only themselves."""

    def __init__(self, per_minute: int) -> None:
        self._wrong: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=per_minute))

    def used_up(self, address: str) -> bool:
        times = self._wrong[address]
        return len(times) == times.maxlen and time.monotonic() - times[0] < _WINDOW_SECONDS

    def count_wrong(self, address: str) -> None:
        self._wrong[address].append(time.monotonic())


class SignedIn(RequestHandler):
    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    @property
    def is_teacher(self) -> bool:
        return self._recall(TEACHER) == TEACHER

    @property
    def member(self) -> Member | None:
        return self.room.live.member(self._recall("student"))

    def remember(self, role: str, value: str) -> None:
        self.set_signed_cookie(
            f"fishlab-{role}", value, _COOKIE_DAYS, httponly=True, samesite="Lax"
        )

    def _recall(self, role: str) -> str:
        return (
            self.get_signed_cookie(f"fishlab-{role}", max_age_days=_COOKIE_DAYS) or b""
        ).decode()


class Visitor(SignedIn, PlainPage):
    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["kernels"]
        return kernels


class OwnKernelOnly(Visitor):
    """Voilà lets anyone who knows a kernel's id use it or shut it down."""

    async def prepare(self, **options: Any) -> None:
        await super().prepare(**options)
        owner, member = (
            self.kernels.owner([*self.path_kwargs.values(), *self.path_args][0]),
            self.member,
        )
        if not (self.is_teacher if owner == TEACHER else member and member.return_code == owner):
            raise HTTPError(403)
