"""Sending a page, and the scripts that it needs."""

import asyncio
import gzip
from contextlib import suppress
from errno import ENOSPC
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from markupsafe import Markup
from tornado.web import HTTPError, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketClosedError

from fishlab.classroom.records.database import StorageError
from fishlab.content.lessons import Lesson
from fishlab.paths import DRAWINGS

_templates = Environment(loader=PackageLoader("fishlab.server"), autoescape=True)
_PICTURE = Markup((DRAWINGS / "card" / "coral-triangle.svg").read_text("utf-8"))
_templates.globals["old_browser"] = Markup(
    files("fishlab.pages").joinpath("client", "old_browser.js").read_text("utf-8")
)


class PlainPage(JupyterHandler):
    """Shows the pages that need no kernel, and no disk either."""

    def show(self, page: str, status: int = 200, **values: Any) -> None:
        self.set_status(status)
        self.send_template("plain", **values, page=page, picture=_PICTURE)

    def send_template(self, template: str, **values: Any) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish(_templates.get_template(f"{template}.html.j2").render(values))

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if isinstance(error, StorageError):
            self.log.error(str(error))
        else:
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None] * 3)[1]
        if isinstance(error, StorageError) or (
            isinstance(error, OSError) and error.errno == ENOSPC
        ):
            self.show("no room", 507)
        else:
            self.show("missing" if status_code == 404 else "fault", status_code)


class Missing(PlainPage):
    def get(self) -> None:
        raise HTTPError(404)


class InJupyterLab(PlainPage):
    """For a lesson in which students write code."""

    def initialize(self, lesson: Lesson) -> None:
        self.lesson = lesson

    def get(self) -> None:
        self.show("in JupyterLab", 404, lesson=self.lesson)


class KernelSocket(KernelWebsocketHandler):
    """Keeps tabs that come and go from filling the teacher's terminal with tracebacks."""

    # Jupyter's error page cannot be drawn here, and old tabs ask for kernels that are gone.
    write_error = RequestHandler.write_error

    def write_message(self, message: Any, binary: bool = False) -> asyncio.Future[None]:
        return asyncio.ensure_future(self._write_if_open(message, binary))

    async def _write_if_open(self, message: Any, binary: bool) -> None:
        with suppress(WebSocketClosedError):
            await super().write_message(message, binary)


class CompressedOnce(StaticFileHandler):
    """Compressing 7 MB of scripts afresh for each of 30 visitors would hold up the whole class."""

    # Jupyter's error page cannot be drawn here.
    write_error = RequestHandler.write_error

    async def get(self, path: str, include_body: bool = True) -> None:
        if not (path.endswith(".js") and "gzip" in self.request.headers.get("Accept-Encoding", "")):
            await super().get(path, include_body)
            return
        self.path = self.parse_url_path(path)
        wanted = self.get_absolute_path(self.root, self.path)
        self.absolute_path = self.validate_absolute_path(self.root, wanted)
        if self.absolute_path is None:
            return
        self.modified = self.get_modified_time()
        self.set_headers()
        if self.should_return_304():
            self.set_status(304)
        elif include_body:
            self.set_header("Content-Encoding", "gzip")
            self.write(_gzipped(self.absolute_path))


@lru_cache(maxsize=256)
def _gzipped(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), compresslevel=6)


def mixed_in(mixin: type, route: tuple[Any, ...]) -> tuple[Any, ...]:
    """One of Voilà's routes, with a behaviour of ours put before its handler's."""
    pattern, handler, *options = route
    return pattern, type(handler.__name__, (mixin, handler), {}), *options
