"""A session's parts as widgets. `widget.js` is the other half."""

from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from fishlab import environment
from fishlab.pages import assets
from fishlab.pages.host import Host
from fishlab.pages.messages import Reply
from fishlab.pages.page import MAIN, Page
from fishlab.pages.session import Session


def kernel_host() -> Host:
    is_private = not environment.is_on_binder()
    return Host(shows_cells=True, is_private=is_private, join_address=environment.shared_at())


class Screen(anywidget.AnyWidget):
    """Shows one part of a page. Its styles come from another screen on the page."""

    # anywidget allows a script two seconds to load, so only drawing waits for our modules.
    _esm = assets.script(Path(__file__).with_name("widget.js")) + (
        "export default { render: async (view) => (await linked).render(view) };"
    )
    _settings: Any = traitlets.Dict().tag(sync=True)
    _frame: Any = traitlets.Dict().tag(sync=True)

    def __repr__(self) -> str:
        # The Voilà template knows a screen by the start of this text.
        return "<fishlab panel: open this notebook in JupyterLab or Voilà to use it>"


class LoneScreen(Screen):
    """One that works with no other on the page."""

    _css = assets.styles()


class Panel(LoneScreen):
    """A page's main screen, which a notebook cell displays."""

    def __init__(self, page: Page) -> None:
        self._session = Session(page)
        # A busy browser can miss a trait that is set just after a widget is made.
        super().__init__(_settings=self._settings_for(type(self)))
        self._screens: dict[str, Screen] = {}
        # The start of a large upload, which comes in pieces before its message.
        self._ahead = bytearray()
        self._attach(MAIN, self)
        self._update_traits()

    def _update_traits(self) -> None:
        """For a panel with public traits. Called after anything that may have changed them."""

    def _settings_for(self, kind: type[Screen]) -> dict[str, Any]:
        return self._session.settings | {"arrives": issubclass(kind, LoneScreen)}

    def _screen(self, part: str, kind: type[Screen]) -> Screen:
        if part not in self._screens:
            frame = next((reply.body for reply in self._session.add_part(part)), {})
            self._attach(part, kind(_settings=self._settings_for(kind), _frame=frame))
        return self._screens[part]

    def _attach(self, part: str, screen: Screen) -> None:
        self._screens[part] = screen
        screen.on_msg(partial(self._receive, part))

    def _receive(self, part: str, screen: Screen, message: Any, buffers: list[memoryview]) -> None:
        match message:
            case {"type": "asset", "name": str(name)}:
                screen.send(message, [assets.compressed_asset(name)])
            case {"type": "piece", "start": int(start)}:
                page = self._session.page
                self._ahead[start:] = b"".join(buffers)
                # This much is enough for the file to be refused.
                del self._ahead[max([page.max_upload_bytes, *page.larger_uploads.values()]) + 1 :]
            case {"type": "upload", "start": int(start)} if buffers:
                first, self._ahead = self._ahead[:start] + buffers[0], bytearray()
                contents = [bytes(first), *map(bytes, buffers[1:])]
                self._deliver(self._session.receive(part, message, contents))
            case _:
                self._deliver(self._session.receive(part, message, list(map(bytes, buffers))))

    def _deliver(self, replies: list[Reply]) -> None:
        for part, body in replies:
            screen = self._screens[part]
            if body["type"] == "frame":
                # Numbered, since a trait is only sent when it changes.
                screen._frame = body | {"number": screen._frame.get("number", 0) + 1}
            else:
                screen.send(body)
        self._update_traits()
