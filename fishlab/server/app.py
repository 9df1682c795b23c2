"""Voilà, cut down to fishlab's pages and bound to this computer."""

import logging
import mimetypes
import re
import shutil
import signal
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import gettempdir
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import click
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.static_file_handler import TemplateStaticFileHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from fishlab.classroom.live.class_session import SECRETS
from fishlab.classroom.records.safekeeping import put_away
from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.paths import NOTEBOOKS
from fishlab.refusal import Refusal
from fishlab.server.browser import opened_in_browser
from fishlab.server.door import EVERY_ADDRESS, LOOPBACK, Door, bind
from fishlab.server.guards import OwnKernelOnly
from fishlab.server.guesses import Guesses
from fishlab.server.handlers import (
    CompressedOnce,
    InJupyterLab,
    KernelSocket,
    Missing,
    mixed_in,
)
from fishlab.server.kernel_routes import KernelRoute, TeacherRoute
from fishlab.server.kernels import Kernels
from fishlab.server.launcher import Launcher
from fishlab.server.room import LiveClassInThreads
from fishlab.server.settings import COMPRESSION, configure_pages

_KERNEL_ROUTES = ("/api/kernels/", "/voila/api/shutdown/")
# Voilà's other routes list folders, fetch files and render any notebook.
_ASSET_ROUTES = ("/voila/static/", "/voila/api/themes/", "/voila/labextensions/")
_TEMPLATE_FILES = r"/voila/templates/(fishlab/static/\w[\w.-]*)", TemplateStaticFileHandler
# Voilà's own hangs the whole server on a binary message for a client of Jupyter's older protocol.
_REPLACED = {VoilaKernelWebsocketHandler: KernelSocket}
# Ctrl-C, `kill`, a closed terminal, and Windows's Ctrl-Break.
_STOP_SIGNALS = [
    one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]
_TEACHERS_PAGES = ("/teacher", "/prepare", "/edit/")
# Python asks Windows's registry, which may call these plain text, and browsers then refuse them.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Kernels that start together can take a port promised to another, whose page then never loads.
# Socket files avoid that, where their paths fit Linux's limit of 107 bytes.
KERNEL_TRANSPORT = "ipc" if sys.platform == "linux" and len(gettempdir()) < 30 else "tcp"


class _OwnPythonOnly(KernelSpecManager):
    """Another "python3" kernel on this computer might not have fishlab."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class PageKernel(ServerKernelManager):
    def __init__(self, connection_file: str, **options: Any) -> None:
        """The file is named on a command line, which any user can read, and the id is a secret."""
        renamed = Path(connection_file).with_name(f"kernel-{uuid4()}.json")
        super().__init__(connection_file=str(renamed), **options)

    def _last_activity_default(self) -> datetime:
        """Without a date, the culler logs a traceback on meeting a starting kernel."""
        return datetime.now(UTC)

    async def _async_interrupt_kernel(self) -> None:
        """Jupyter does this before a shutdown, which would break off a save and log an error."""


@dataclass
class Site:
    """By route: each page's notebook, and the lessons that cannot be a page."""

    pages: dict[str, Path]
    in_jupyterlab: dict[str, Lesson]


class Server(Voila):  # type: ignore[misc]
    def __init__(self, site: Site, port: int | None, data: Path, host: str = LOOPBACK) -> None:
        logging.getLogger("tornado").setLevel(logging.ERROR)
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        config = Config()
        configure_pages(config)
        config.VoilaConfiguration.kernel_spec_manager_class = _OwnPythonOnly
        config.KernelManager.update(transport=KERNEL_TRANSPORT, transport_encryption="auto")
        # Clears kernels whose page went away without saying so. An open page keeps its own,
        # once it has connected, which a stalled browser can take long to do.
        config.MappingKernelManager.update(cull_idle_timeout=1800, cull_interval=30)
        config.MappingKernelManager.kernel_manager_class = f"{__name__}.{PageKernel.__name__}"
        super().__init__(config=config, root_dir=str(NOTEBOOKS), log_level=logging.ERROR)
        self.config_file_paths: list[str] = []
        self.pages, self._in_jupyterlab = site.pages, site.in_jupyterlab
        self._data, self._live = data, LiveClassInThreads(data)
        # Read now, so that a damaged one is reported before anything starts.
        self._secrets = {name: self._live.secret(name) for name in SECRETS}
        self.sockets = bind(port, host)
        self.port = self.sockets[0].getsockname()[1]
        self.address = f"http://{LOOPBACK if host == EVERY_ADDRESS else host}:{self.port}/"

    def renew_key(self) -> None:
        self._live.renew("teacher's key")
        self._secrets["teacher's key"] = self._live.secret("teacher's key")

    def run(self, open_browser: bool) -> None:
        self.open_browser = open_browser
        self.initialize([])
        self.ioloop = IOLoop.current()
        for number in _STOP_SIGNALS:
            # Under `nohup`, a closed terminal is no reason to stop.
            if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._handle_signal_stop)
        # On Windows, a signal does not wake the event loop.
        PeriodicCallback(lambda: None, 1000).start()
        self.start()

    def init_settings(self) -> dict[str, Any]:
        own = {
            # Refusing other Host headers keeps web pages from reaching the server by DNS rebinding.
            "allow_remote_access": False,
            "default_handler_class": Missing,
            # An address may hold a key or a code.
            "log_function": lambda _request: None,
            "port": self.port,
            "cookie_secret": self._secrets["cookie"],
            "teachers_key": self._secrets["teacher's key"],
            "key_guesses": Guesses(at_once=5, seconds_each=2),
        }
        return {**super().init_settings(), **COMPRESSION, **own}

    def init_handlers(self) -> list[Any]:
        self.app.settings["kernels"] = self.make_kernels(Launcher(self))
        kept: list[Any] = [
            (pattern, _REPLACED.get(handler, handler), *options)
            for pattern, handler, *options in super().init_handlers()
            if pattern.startswith(_KERNEL_ROUTES + _ASSET_ROUTES)
        ]
        plumbing = [
            mixed_in(OwnKernelOnly if one[0].startswith(_KERNEL_ROUTES) else CompressedOnce, one)
            for one in [*kept, _TEMPLATE_FILES]
        ]
        explained = [
            (re.escape(quote(path)), InJupyterLab, {"lesson": lesson})
            for path, lesson in self._in_jupyterlab.items()
            if path not in self.pages
        ]
        pages = [
            (re.escape(quote(path)), self.handler_for(path), {"notebook": notebook})
            for path, notebook in self.pages.items()
        ]
        # A link may have been made for the static site, whose pages are folders.
        as_folders = [
            (
                re.escape(f"{quote(path)}/"),
                RedirectHandler,
                {"url": quote(path), "permanent": False},
            )
            for path in {*self.pages, *self._in_jupyterlab} - {"/"}
        ]
        return plumbing + explained + pages + as_folders

    def make_kernels(self, launcher: Launcher) -> Kernels:
        return Kernels(self._live, launcher)

    def handler_for(self, path: str) -> type[KernelRoute]:
        return TeacherRoute if path.startswith(_TEACHERS_PAGES) else KernelRoute

    def link_with_key(self, page: str = "") -> str:
        return f"{self.address}{page}?key=" + self._secrets["teacher's key"]

    def greet(self) -> str:
        """Says where the server is, and returns the link to open."""
        click.echo(f"fishlab is at {self.link_with_key()}  (Ctrl-C stops it)")
        click.echo("Keep that link private: its key opens your classes and the answer keys.")
        return self.link_with_key()

    def listen(self) -> None:
        self._door = self.app.settings["door"] = Door(self.app, self.app.settings["kernels"].count)
        self._door.add_sockets(self.sockets)
        with ExitStack() as running:
            running.callback(self.stop)
            link = self.greet()
            if self.open_browser:
                # The link is printed, so it can still be opened by hand.
                with suppress(OSError):
                    running.enter_context(opened_in_browser(link))
            self.ioloop.start()

    def stop(self) -> None:
        self._door.stop()
        try:
            self.ioloop.run_sync(lambda: self.kernel_manager.shutdown_all(now=True))
        finally:
            shutil.rmtree(self.connection_dir, ignore_errors=True)
            self.finish_saving()
            put_away(self._data)

    def finish_saving(self) -> None:
        """After the event loop has ended, so that no message finds the database closed."""
        self._live.close()


def site(catalogue: Catalogue) -> Site:
    """A teacher's folder is checked now, rather than in front of a class."""
    pages = {"/": NOTEBOOKS / "home.ipynb"}
    pages |= {
        f"/{name}": NOTEBOOKS / f"{name}.ipynb"
        for name in ("play", "explore", "prepare", "teacher")
    }
    in_jupyterlab: dict[str, Lesson] = {}
    for lesson in catalogue.lessons():
        pages[f"/edit/{lesson.id}"] = NOTEBOOKS / "edit.ipynb"
        routes = [f"/lesson/{lesson.id}", f"/lesson/{lesson.plan.number}"]
        # A number belongs to the first lesson that has it.
        routes = [route for route in routes if route not in pages and route not in in_jupyterlab]
        if lesson.plan.needs_jupyterlab:
            in_jupyterlab |= dict.fromkeys(routes, lesson)
            continue
        if not (notebook := lesson.notebook.path):
            missing = Path(catalogue.folder or "", f"{lesson.id}.ipynb")
            raise Refusal(f"The lesson {lesson.id!r} needs a notebook, {missing}.")
        pages |= dict.fromkeys(routes, notebook)
    return Site(pages, in_jupyterlab)
