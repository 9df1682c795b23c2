"""The same functions for templates. A sentence and its details are text, unless one is markup."""

from markupsafe import Markup, escape

from fishlab.words.sentences import listed
from fishlab.words.speech import catalog, language


def _gettext(message: str, /, **details: object) -> Markup:
    return escape(catalog(language()).gettext(message)).format(**details)


def _ngettext(one: str, many: str, count: int, /, **details: object) -> Markup:
    return escape(catalog(language()).ngettext(one, many, count)).format(count=count, **details)


def _pgettext(context: str, message: str, /, **details: object) -> Markup:
    return escape(catalog(language()).pgettext(context, message)).format(**details)


TEMPLATE_GLOBALS = {
    "_": _gettext,
    "ngettext": _ngettext,
    "pgettext": _pgettext,
    "listed": listed,
    "language": language,
}
