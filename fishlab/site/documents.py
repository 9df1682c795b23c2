"""A site's HTML. Each document shows something to read at once, while Python is on its way."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from fishlab.learning.catalogue import Catalogue
from fishlab.pages import assets, markup
from fishlab.site.browser import routes
from fishlab.site.browser.host import Bridge, StaticSite
from fishlab.site.licences import notices
from fishlab.site.payloads import TEACHERS_PAYLOAD

CLIENT = Path(__file__).with_name("client")
_WITHOUT_A_SESSION = {"check": "Will fishlab run here?", "licences": "Licenses"}
_templates = markup.with_templates_of("site")


def titles(catalogue: Catalogue) -> dict[str, str]:
    """By route."""
    return routes.titles(catalogue) | _WITHOUT_A_SESSION


def file_of(route: str) -> str:
    return "index.html" if route == routes.HOME else f"{route}/index.html"


def script() -> str:
    """Safe inside a `<script>` too, since its modules are strings in it."""
    return re.sub("<(?=[/!])", r"\\u003c", assets.script(CLIENT / "main.js"))


def styles() -> str:
    return assets.styles() + (CLIENT / "site.css").read_text("utf-8")


@dataclass
class Documents:
    catalogue: Catalogue
    payloads: Mapping[str, bytes]

    def page(self, route: str, files: Mapping[str, str]) -> str:
        """`files` has the place in the site of each payload, of `page.js` and of `page.css`."""
        root = "../" * file_of(route).count("/") or "./"
        addresses = {name: root + place for name, place in files.items()}
        return self._document([route], StaticSite(root), addresses)

    def one_file(self, opens_at: str) -> str:
        inside = {
            name: base64.b64encode(content).decode() for name, content in self.payloads.items()
        }
        given = {"inside": inside, "script": Markup(script()), "styles": Markup(styles())}
        shown = [*dict.fromkeys([opens_at, *titles(self.catalogue)])]
        return self._document(shown, StaticSite("", True), {}, **given)

    def _document(
        self, shown: list[str], site: StaticSite, files: Mapping[str, str], **inlined: Any
    ) -> str:
        known, sizes = titles(self.catalogue), {n: len(one) for n, one in self.payloads.items()}
        in_tab = {r: one if r == routes.HOME else f"{one} · fishlab" for r, one in known.items()}
        # Only its own document names a lesson that is no longer offered.
        withdrawn = {routes.LESSON + lesson.id for lesson in self.catalogue.earlier()}
        withdrawn -= {routes.LESSON + offered for offered in self.catalogue.ids()}
        return _render(
            "document",
            **inlined,
            site=site,
            files=files,
            given={
                "root": site.root,
                "isOneFile": site.is_one_file,
                "sizes": sizes,
                "files": files,
                "studentsPages": {
                    route: in_tab[route]
                    for route in known
                    if route in shown or route not in withdrawn
                    if not (routes.is_teachers(route) or route in _WITHOUT_A_SESSION)
                },
            },
            screens=[(r, in_tab[r], Markup(self._first_screen(r, known[r], site))) for r in shown],
            first=Markup((CLIENT / "first.js").read_text("utf-8")),
            worker=Markup((CLIENT / "worker.js").read_text("utf-8")),
        )

    def _first_screen(self, route: str, title: str, site: StaticSite) -> str:
        if route == routes.HOME or route.startswith(routes.LESSON):
            html = Bridge(routes.page_at(route, site.host, self.catalogue)).first_screen()
            # No move is on offer until Python is there to take it.
            return _render("preview", html=Markup(html.replace(" fishlab-option", "")))
        home = site.host.home()
        if route == "licences":
            return _render(route, title=title, home=home, notices=notices())
        if route == "check":
            lesson = next(one for one in titles(self.catalogue) if one.startswith(routes.LESSON))
            fetched = (one for name, one in self.payloads.items() if name != TEACHERS_PAYLOAD)
            megabytes = sum(map(len, fetched)) / 1e6
            values = {"lesson": lesson, "megabytes": megabytes, "site": site}
            return _render(route, title=title, home=home, **values)
        return _render("cover", title=title, kind=route.partition("/")[0])


def _render(template: str, **values: Any) -> str:
    return _templates.get_template(f"site/{template}.html.j2").render(values)
