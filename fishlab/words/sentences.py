"""Looks a sentence up in the language being spoken, and fills in its placeholders."""

from collections.abc import Iterable

from fishlab.words.speech import catalog, language


def _(message: str, /, **details: object) -> str:
    return catalog(language()).gettext(message).format_map(details)


def ngettext(one: str, many: str, count: int, /, **details: object) -> str:
    """Either form may use `{count}`."""
    return catalog(language()).ngettext(one, many, count).format(count=count, **details)


def pgettext(context: str, message: str, /, **details: object) -> str:
    """For English that means two things, such as "rock"."""
    return catalog(language()).pgettext(context, message).format_map(details)


class Phrase:
    """A sentence that waits to be read: `str` gives it in the language being spoken then."""

    def __init__(self, message: str, /, **details: object) -> None:
        self.message, self.details = message, details

    def __str__(self) -> str:
        return self()

    def __call__(self, **details: object) -> str:
        """For one whose details are not known until it is read."""
        return _(self.message, **self.details, **details)

    def __repr__(self) -> str:
        return f"Phrase({self.message!r})"


def listed(items: Iterable[object], *, as_choices: bool = False) -> str:
    """As in "a, b and c", or "a, b or c"."""
    *most, last = map(str, items)
    if not most:
        return last
    details = {"others": ", ".join(most), "last": last}
    return _("{others} or {last}", **details) if as_choices else _("{others} and {last}", **details)
