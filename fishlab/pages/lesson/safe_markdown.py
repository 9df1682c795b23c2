"""Markdown from someone we do not know. It has no HTML, runs nothing and fetches nothing."""

import re
from collections.abc import MutableMapping
from typing import Any

import mistune
from markupsafe import Markup
from mistune.plugins.formatting import strikethrough
from mistune.plugins.table import table

from fishlab.content.notebooks import PICTURE

# In one paragraph. The time that it takes to pair them grows with the square of their number.
MAX_MARKS = 300
_MARK = re.compile(r"\*+|_+|~+|\[")
# The one thing in our own prose that Markdown has no way to write. Each is a line of its own.
_FOLD = re.compile(r"^ *(?:<details>\s?<summary>(.*)</summary>|</details>) *$", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


class _Inline(mistune.InlineParser):
    def __call__(self, s: str, env: MutableMapping[str, Any]) -> list[dict[str, Any]]:
        is_crowded = len(_MARK.findall(s)) > MAX_MARKS
        return [{"type": "text", "raw": s}] if is_crowded else super().__call__(s, env)


class _Renderer(mistune.HTMLRenderer):
    def __init__(self, markdown: str) -> None:
        super().__init__(escape=True)
        self._pictures: dict[str, str] = {}
        # A reference can repeat a long address thousands of times.
        self._room_for_addresses = 10_000 + 2 * len(PICTURE.sub("", markdown))

    def set_aside(self, picture: re.Match[str]) -> str:
        """So that the parser need not read through it."""
        self._pictures[name := f"picture:{len(self._pictures)}:{picture.start()}"] = picture[0]
        return name

    def link(self, text: str, url: str, title: str | None = None) -> str:
        self._room_for_addresses -= len(url)
        if self._room_for_addresses < 0 or not _WEB_ADDRESS.match(url):
            return text
        opening = Markup('<a href="{}" target="_blank" rel="noopener noreferrer">').format(url)
        return f"{opening}{text}</a>"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if not (picture := self._pictures.pop(url, "")):
            return self.link(text, url)
        tag = Markup('<img src="{}" alt="{}" class="fl-sent-picture">')
        return str(tag.format(picture, Markup(text).striptags()))


def html_of(markdown: str) -> Markup:
    renderer = _Renderer(markdown)
    parse = mistune.Markdown(renderer, inline=_Inline(), plugins=[table, strikethrough])
    first, *rest = _FOLD.split(PICTURE.sub(renderer.set_aside, markdown))
    parts, is_open = [Markup(parse(first))], False
    for summary, text in zip(rest[::2], rest[1::2], strict=True):
        parts.append(Markup("</details>") * is_open)
        if is_open := summary is not None:
            parts.append(Markup("<details><summary>{}</summary>").format(summary))
        parts.append(Markup(parse(text)))
    return Markup().join(parts) + Markup("</details>") * is_open
