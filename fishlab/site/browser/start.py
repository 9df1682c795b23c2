"""What `client/worker.js` starts: the Python of one tab, which opens one page after another."""

import json
import pickle

from jinja2 import FileSystemBytecodeCache

from fishlab.content import parsed_once
from fishlab.pages import markup
from fishlab.paths import PACKAGE
from fishlab.site.browser import routes
from fishlab.site.browser.host import Bridge, StaticSite

# Written when the site is built.
COMPILED_TEMPLATES, PARSED = PACKAGE / "compiled-templates", PACKAGE / "parsed.pickle"


class Tab:
    def __init__(self, site: str) -> None:
        markup.templates.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
        parsed_once.RESULTS.update(pickle.loads(PARSED.read_bytes()))
        self._host = StaticSite(**json.loads(site)).host
        self._to_warm = routes.one_of_each_kind()

    def open(self, route: str) -> Bridge:
        """A new session, which knows nothing of the last."""
        if routes.is_teachers(route):
            from fishlab.site.browser.teachers import bridge_to

            return bridge_to(route, self._host)
        return Bridge(routes.page_at(route, self._host))

    def warm_up(self) -> bool:
        """Draws a page for nobody, so that its code is loaded. False once there are none left."""
        route, link = next(self._to_warm, ("", {}))
        if route:
            self.open(route).first_screen(**link)
        return bool(route)
