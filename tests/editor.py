"""A teacher at the lesson editor, without a browser."""

import html
import re
from urllib.parse import parse_qs, urlsplit

from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import lesson_in
from fishlab.pages.editor.page import EditorPage
from harness.student import FIRST
from harness.visitor import Visitor

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(200))


class Editor(Visitor):
    def __init__(self, lesson_id=FIRST, folder=None, **arrival):
        super().__init__(EditorPage(Catalogue(folder), lesson_id=lesson_id), **arrival)

    def reloaded(self, lesson_id=FIRST, **arrival):
        return Editor(lesson_id, storage=self.storage, tab=self.tab, **arrival)

    def type(self, path, text):
        self.press("edit-type", path, text)

    def add_to_prose(self, step, paragraph):
        self.press("edit-step", step)
        self.press("edit-prose", f"{step}:text", f"{self.box(f'{step}:text')}\n\n{paragraph}")

    def box(self, value):
        """What is in the box with that data-value."""
        start = rf'data-value="{re.escape(value)}"[^>]*?'
        found = re.search(
            rf'{start}(?: value="([^"]*)">|>\n(.*?)</textarea>)', self.html, re.DOTALL
        )
        return html.unescape(found[1] or found[2] or "")

    def mistake_beside(self, value):
        field = re.search(rf'data-value="{re.escape(value)}".*?</label>', self.html, re.DOTALL)[0]
        return " ".join(re.findall(r'"fl-mistake".*?</svg>([^<]*)', field, re.DOTALL))

    @property
    def preview(self):
        return self.html.partition('class="fl-edit-preview"')[2]

    @property
    def shared(self):
        """The token that Share leads on with, or None if it is not on offer."""
        if not (link := re.search(r'href="([^"]*)" data-latest', self.html)):
            return None
        return parse_qs(urlsplit(html.unescape(link[1])).fragment).get("edit", [""])[0]

    @property
    def lesson(self):
        return lesson_in(self.shared)
