"""Who holds which kernel on the class server, and how many there may be."""

import asyncio
from collections import defaultdict
from hashlib import sha256
from pathlib import Path

import click

from fishlab.classroom.live import SHARED_AT_VARIABLE, LiveClass, Member
from fishlab.panels.keeper import VISITOR_VARIABLE
from fishlab.server.launcher import Launch, Launcher
from fishlab.server.pool import Pool

TEACHER = "teacher"
# Kept ready beyond the seats, for reloads and latecomers.
_SPARES = 2


class Room:
    def __init__(
        self, live: LiveClass, launcher: Launcher, pages: dict[str, Path], seats: int, address: str
    ) -> None:
        self.live, self._launcher, self._pages = live, launcher, pages
        self._seats, self._address = seats, address
        self._cap = 2 * seats + _SPARES
        self._pool = Pool(launcher)
        # By kernel: a student's return code or TEACHER, and the notebook that it runs.
        self._held: dict[str, tuple[str, Path]] = {}
        self._doors: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def assigned_notebook(self) -> Path | None:
        assigned = self.live.assignment()
        return self._pages.get(f"/lesson/{assigned.lesson_id}") if assigned else None

    def owner(self, kernel_id: str) -> str | None:
        return self._held[kernel_id][0] if kernel_id in self._held else None

    async def launch_for_teacher(self, notebook: Path) -> Launch:
        launch = await self._launcher.start(notebook, {SHARED_AT_VARIABLE: self._address})
        self._held[launch.kernel_id] = TEACHER, notebook
        return launch

    async def launch_for(self, member: Member, notebook: Path) -> Launch | None:
        """None if the room is full. A student has one kernel a page, however often they reload."""
        holder, is_lesson = (member.return_code, notebook), notebook == self.assigned_notebook()
        async with self._doors[member.return_code]:
            for kernel_id in [key for key, held in self._held.items() if held == holder]:
                del self._held[kernel_id]
                await self._launcher.stop(kernel_id)
            if not (launch := self._pool.take(notebook)):
                if self._launcher.count >= self._cap:
                    return None
                # Too short to give away the code that it is made from.
                visitor = {VISITOR_VARIABLE: sha256(member.return_code.encode()).hexdigest()[:6]}
                starting = (
                    self._pool.start(notebook)
                    if is_lesson
                    else self._launcher.start(notebook, visitor)
                )
                launch = await starting
            self._held[launch.kernel_id] = holder
            if notebook == self._pages["/explore"]:
                self._launcher.put_last(launch.kernel_id)
            if is_lesson:
                self.live.seat(member, launch.kernel_id)
            return launch

    async def keep_ready(self) -> None:
        announced = None
        while True:
            notebook, kernels = self.assigned_notebook(), self._launcher.kernels
            self._held = {key: held for key, held in self._held.items() if key in kernels}
            seated = sum(held == notebook for _, held in self._held.values())
            room = self._cap - self._launcher.count + len(self._pool)
            wanted = min(max(self._seats - seated, _SPARES), room)
            await self._pool.tend(notebook, wanted)
            if notebook != announced and len(self._pool) >= wanted:
                announced = notebook
                if notebook:
                    click.echo(f"Ready for {self._seats} students: {notebook.stem}")
