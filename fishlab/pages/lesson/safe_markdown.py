"""Markdown from someone we do not know. It has no HTML, runs nothing and fetches nothing."""

import re

import mistune
from markupsafe import Markup

from fishlab.content.notebooks import PICTURE

# A reference can repeat a long address thousands of times.
MAX_LINKS = 200
# The one thing in our own prose that Markdown has no way to write. Each is a line of its own.
_FOLD = re.compile(r"^ *(?:<details>\s?<summary>(.*)</summary>|</details>) *$", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


class _Renderer(mistune.HTMLRenderer):
    def __init__(self) -> None:
        super().__init__(escape=True)
        self._pictures: dict[str, str] = {}
        self._links = 0

    def set_aside(self, picture: re.Match[str]) -> str:
        """So that the parser need not read through it."""
        self._pictures[name := f"picture:{len(self._pictures)}:{picture.start()}"] = picture[0]
        return name

    def link(self, text: str, url: str, title: str | None = None) -> str:
        self._links += 1
        if self._links > MAX_LINKS or not _WEB_ADDRESS.match(url):
            return text
        opening = Markup('<a href="{}" target="_blank" rel="noopener noreferrer">').format(url)
        return f"{opening}{text}</a>"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if not (picture := self._pictures.pop(url, "")):
            return self.link(text, url)
        tag = Markup('<img src="{}" alt="{}" class="fl-sent-picture">')
        return str(tag.format(picture, Markup(text).striptags()))


def html_of(markdown: str) -> Markup:
    renderer = _Renderer()
    parse = mistune.create_markdown(renderer=renderer, plugins=["table", "strikethrough"])
    first, *rest = _FOLD.split(PICTURE.sub(renderer.set_aside, markdown))
    parts, is_open = [Markup(parse(first))], False
    for summary, text in zip(rest[::2], rest[1::2], strict=True):
        parts.append(Markup("</details>") * is_open)
        if is_open := summary is not None:
            parts.append(Markup("<details><summary>{}</summary>").format(summary))
        parts.append(Markup(parse(text)))
    return Markup().join(parts) + Markup("</details>") * is_open
