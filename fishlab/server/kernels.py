"""Who holds which kernel, and how many students may."""

import asyncio
from collections import defaultdict
from pathlib import Path

from fishlab.classroom.live.class_session import LiveClass, Member
from fishlab.environment import IN_CLASS_VARIABLE, SHARED_AT_VARIABLE
from fishlab.server.launcher import Launch, Launcher

TEACHER, ANYONE = "teacher", "anyone"


class Kernels:
    """Students of a class get one only for a lesson with code cells of the teacher's own."""

    def __init__(
        self, live: LiveClass, launcher: Launcher, seats: int = 0, address: str = ""
    ) -> None:
        """`address` is where students join a class server."""
        self._live, self._launcher, self._seats, self._address = live, launcher, seats, address
        self._owners: dict[str, str] = {}
        # Each student's notebook and kernel, whose id is empty while it starts.
        self._held: dict[Member, tuple[Path, str]] = {}
        self._turns: dict[Member, asyncio.Lock] = defaultdict(asyncio.Lock)

    def owner(self, kernel_id: str) -> str | None:
        """A student's return code, TEACHER, or ANYONE who knows the id."""
        holders = (m.return_code for m, (_, held) in self._held.items() if held == kernel_id)
        return self._owners.get(kernel_id) or next(holders, None)

    def count(self) -> int:
        """With those that are about to start."""
        return len(self._launcher.kernels) + sum(not held for _, held in self._held.values())

    async def launch(self, owner: str, notebook: Path) -> Launch:
        launch = await self._launcher.start(notebook, {SHARED_AT_VARIABLE: self._address})
        self._owners[launch.kernel_id] = owner
        return launch

    async def launch_for(self, member: Member, notebook: Path) -> Launch | None:
        """None if every seat is taken. A student has one kernel, however often they reload."""
        async with self._turns[member]:
            if member not in self._held and not self._find_a_seat(member, notebook):
                return None
            _, earlier = self._held.get(member, (notebook, ""))
            self._held[member] = notebook, ""
            try:
                await self._launcher.stop(earlier)
                launch = await self._launcher.start(notebook, {IN_CLASS_VARIABLE: "1"})
            except BaseException:
                self._held.pop(member, None)
                raise
            self._held[member] = notebook, launch.kernel_id
            await asyncio.to_thread(lambda: self._live.seat(member, launch.kernel_id))
            return launch

    def _find_a_seat(self, member: Member, notebook: Path) -> bool:
        """With none free, they take over one whose page has gone or whose lesson is past."""
        if len(self._held) < self._seats:
            return True
        for other, (theirs, kernel_id) in self._held.items():
            is_past = (other.class_name, theirs) != (member.class_name, notebook)
            if kernel_id and (is_past or kernel_id not in self._launcher.kernels):
                self._held[member] = self._held.pop(other)
                return True
        return False
