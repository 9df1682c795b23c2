"""What `client/worker.js` calls first."""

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


def start(route: str, site: str) -> Bridge:
    markup.templates.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    parsed_once.RESULTS.update(pickle.loads(PARSED.read_bytes()))
    host = StaticSite(**json.loads(site)).host
    if route == routes.TEACHER:
        from fishlab.site.browser.dashboard import DashboardBridge

        return DashboardBridge(host)
    return Bridge(routes.page_at(route, host))
