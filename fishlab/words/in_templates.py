"""The same functions for templates. A sentence and its details are text, unless one is markup.

Words between stars are bold, as in "*Buy* a resource", so that a sentence can stay whole.
"""

import re
from collections.abc import Iterable
from functools import cache

from markupsafe import Markup, escape

from fishlab.words.sentences import listed
from fishlab.words.speech import catalog, language


def _gettext(message: str, /, **details: object) -> Markup:
    return _filled(catalog(language()).gettext(message), details)


def _ngettext(one: str, many: str, count: int, /, **details: object) -> Markup:
    return _filled(catalog(language()).ngettext(one, many, count), {"count": count, **details})


def _pgettext(context: str, message: str, /, **details: object) -> Markup:
    return _filled(catalog(language()).pgettext(context, message), details)


def _listed(items: Iterable[object], *, as_choices: bool = False) -> Markup:
    places = list(items)
    pattern = listed(["{}"] * len(places), as_choices=as_choices)
    return escape(pattern).format(*places)


def _filled(message: str, details: dict[str, object]) -> Markup:
    """Several times quicker than Markup's own `format`."""
    html = _as_html(message)
    if not details:
        return html
    return Markup(str.format_map(html, {key: escape(details[key]) for key in details}))


@cache
def _as_html(message: str) -> Markup:
    return Markup(re.sub(r"\*(.+?)\*", r"<b>\1</b>", str(escape(message))))


TEMPLATE_GLOBALS = {
    "_": _gettext,
    "ngettext": _ngettext,
    "pgettext": _pgettext,
    "listed": _listed,
    "language": language,
}
