"""The class server: the same pages, offered to the network behind a join code and a key."""

import asyncio
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import click
import psutil
import segno

from fishlab.classroom.live import SECRETS, LiveClass
from fishlab.classroom.store import Store
from fishlab.server import doors
from fishlab.server.app import KERNEL_ROUTES, LOOPBACK, Server, Site
from fishlab.server.guards import Guesses, OwnKernelOnly
from fishlab.server.handlers import PageHandler, mixed_in
from fishlab.server.room import Room

_EVERY_ADDRESS = "0.0.0.0"
_OPEN_TO_STUDENTS = ("/play", "/explore")
# Network cards that virtual machines, containers and VPNs add, which students cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "bridge")


class ClassServer(Server):
    def __init__(
        self, site: Site, port: int | None, host: str | None, store: Store, seats: int
    ) -> None:
        host = host or _EVERY_ADDRESS
        pages = {path: page for path, page in site.pages.items() if path != "/"}
        super().__init__(Site(pages, site.in_jupyterlab), port, host)
        # Places are few, so one that nobody is using must come free soon.
        self.config.MappingKernelManager.cull_idle_timeout = 120
        self._live, self._seats = LiveClass(store), seats
        # Read now, so that a damaged one is reported before anything starts.
        self._secrets = {name: self._live.secret(name) for name in SECRETS}
        self._own_host = LOOPBACK if host == _EVERY_ADDRESS else host
        hosts = network_addresses() if host == _EVERY_ADDRESS else [host]
        self._addresses = [f"http://{name}:{self.port}/" for name in hosts or [LOOPBACK]]
        _allow_more_open_files()

    def init_settings(self) -> dict[str, Any]:
        return super().init_settings() | {
            "allow_remote_access": True,
            "cookie_secret": self._secrets["cookie"],
            # The return code that each join form has been given.
            "tickets": {},
            "key_guesses": Guesses(per_minute=5),
            # Looser, since a whole class may share one address and mistype.
            "code_guesses": Guesses(per_minute=20),
        }

    def init_handlers(self) -> list[Any]:
        routes = [
            mixed_in(OwnKernelOnly, route) if route[0].startswith(KERNEL_ROUTES) else route
            for route in super().init_handlers()
        ]
        room = Room(self._live, self.launcher, self.pages, self._seats, self._addresses[0])
        self.app.settings["room"] = self._room = room
        return [*routes, ("/", doors.Entrance), ("/join", doors.Join), ("/leave", doors.Leave)]

    def handler_for(self, path: str) -> type[PageHandler]:
        if path.startswith("/lesson/"):
            return doors.LessonPage
        return doors.StudentPage if path in _OPEN_TO_STUDENTS else doors.TeacherPage

    def listen(self) -> None:
        self._tending = asyncio.get_event_loop().create_task(self._room.keep_ready())
        super().listen()

    def stop(self) -> None:
        self._tending.cancel()
        super().stop()

    def greet(self) -> str:
        key, code = self._secrets["teacher's key"], self._secrets["join code"]
        dashboard = f"http://{self._own_host}:{self.port}/teacher?key={key}"
        address, *others = self._addresses
        # A console that cannot show block characters still gets the address.
        with suppress(UnicodeEncodeError):
            segno.make(f"{address}join?code={code}").terminal(compact=True)
        click.echo(f"Students go to {address} and type the join code {code}")
        if others:
            click.echo(f"If that does not open for them, try {' or '.join(others)}")
        click.echo("Your dashboard, which has a join screen for the projector. Keep this private:")
        click.echo(f"{dashboard}  (Ctrl-C stops the server)")
        return dashboard


def network_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be on the school's network first."""
    working = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
        if not ((address := ip_address(entry.address)).is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def _allow_more_open_files() -> None:
    """Thirty kernels need about 400, and macOS starts a process with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
