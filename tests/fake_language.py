"""A language made from our own catalog, in which any English left on a page stands out."""

import re
import string
from html.parser import HTMLParser

from babel.messages import Catalog
from babel.messages.pofile import write_po

from translating.compiling import compile_catalog
from translating.extracting import english

# Any real code would do. This one has three plural forms, where English has two.
FAKE = "pl"
_CIRCLED = str.maketrans(
    string.ascii_uppercase + string.ascii_lowercase, "".join(map(chr, range(ord("Ⓐ"), ord("⓪"))))
)
_READ_OUT = "aria-label", "aria-description", "aria-valuetext", "title", "alt", "placeholder"
_NEVER_CLOSED = "input", "br", "img", "hr", "meta", "wbr", "col"
_CHART_TEXTS = "text", "name", "hovertemplate", "hovertext", "ticktext"


def faked(text):
    return "".join(
        part if part.startswith("{") else part.translate(_CIRCLED)
        for part in re.split(r"({\w+})", text)
    )


def write_catalog(folder):
    catalog = Catalog(locale=FAKE, fuzzy=False)
    for message in english():
        if message.pluralizable:
            one, many = map(faked, message.id)
            catalog.add(message.id, (one, many, many), context=message.context)
        elif message.id:
            catalog.add(message.id, faked(message.id), context=message.context)
    with (folder / f"{FAKE}.po").open("wb") as file:
        write_po(file, catalog)
    compile_catalog(folder / f"{FAKE}.po")


class _Reader(HTMLParser):
    """Skips what is marked `translate="no"`, such as a Latin name or a source's title."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._skipping = [], [False]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.texts += [given[name] for name in _READ_OUT if given.get(name)]
        if tag not in _NEVER_CLOSED:
            skips = self._skipping[-1] or given.get("translate") == "no" or tag == "style"
            self._skipping.append(skips)

    def handle_endtag(self, tag):
        if tag not in _NEVER_CLOSED and self._skipping[1:]:
            self._skipping.pop()

    def handle_data(self, data):
        if not self._skipping[-1]:
            self.texts.append(data)


def _texts_of_chart(spec, is_text=False):
    if isinstance(spec, dict):
        for key, value in spec.items():
            is_axis = key in ("x", "y")
            yield from _texts_of_chart(value, is_axis or key in _CHART_TEXTS)
    elif isinstance(spec, list | tuple):
        for value in spec:
            yield from _texts_of_chart(value, is_text)
    elif is_text and isinstance(spec, str):
        yield re.sub(r"%{[^}]*}|<[^>]*>", "", spec)


def english_in(frame):
    """Each text that can be seen or heard, and has letters that no catalog gave it."""
    texts = [
        *_Reader(frame["html"] + frame["if_lost"]).texts,
        *_texts_of_chart(frame["charts"]),
        frame["announcement"],
        frame.get("notice") or "",
    ]
    return {" ".join(text.split()) for text in texts if re.search("[A-Za-z]", text)}
