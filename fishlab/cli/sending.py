"""How a lesson in a teacher's content can reach their students, and what it loses on the way."""

import re
from collections.abc import Iterator
from pathlib import Path

import mistune

from fishlab.content.files import read_text
from fishlab.content.notebooks import ABOVE, BELOW, cells_of
from fishlab.content.shipped import shipped_file
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.class_link import FILE_KEY, link_settings
from fishlab.learning.sent.cells import notebook_text
from fishlab.learning.sent.file import has_new_code
from fishlab.learning.sent.link import CLASSROOM_LIMIT, pack, page_of
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.learning.sent.writing import file_name, files_of, zipped
from fishlab.learning.site_link import site_link
from fishlab.pages.lesson.prose import safe_html
from fishlab.refusal import Refusal

_ESCAPED_TAG = re.compile(r"&lt;[/!]?[A-Za-z-]")


class Sending:
    """With an `obstacle`, its `link` is to where students open the file, if a page can."""

    def __init__(self, lesson_id: str, content: Path | None, site: str, class_label: str) -> None:
        self._catalogue = Catalogue(content)
        self._lesson = lesson = self._catalogue.lesson(lesson_id)
        if lesson.notebook.unreadable:
            raise Refusal(f"{lesson.notebook.path} {lesson.notebook.unreadable}.")
        self._source = source_of(lesson)
        self._sent, self.file_name = lesson_from(self._source), file_name(self._source)
        settings, token = link_settings(lesson, class_label, "", ""), pack(self._source)
        self.link = site_link(
            site, f"lesson/{page_of(token) or lesson.id}", settings | {"edit": token}
        )
        self.obstacle = self.how_to_open = ""
        if lesson.has_code:
            self.obstacle = "This lesson has code cells, which a site or a link cannot run."
            self.how_to_open = f"Students unzip the file, and open {lesson.id}.ipynb in JupyterLab."
            self.link = ""
        elif len(self.link) > CLASSROOM_LIMIT:
            self.obstacle = (
                f"With your changes the link would have {len(self.link):,} characters, and Google"
                f" Classroom takes {CLASSROOM_LIMIT:,}."
            )
            self.how_to_open = (
                "Give students the file and this link, which asks them for it."
                " For a class server, give the file to `fishlab serve --share --content`."
            )
            self.link = site_link(site, "home", settings | {FILE_KEY: self._sent.edit})

    def notes(self) -> Iterator[str]:
        yield from (f"Warning: {one}" for one in self._lesson.notebook_mistakes)
        if not pack(self._source) and self._catalogue.folder and not self._lesson.has_code:
            yield f"Your content has no changes to {self._lesson.id}, so the link is to ours."
        for place, [text] in () if self._lesson.has_code else self._sent.notebook.prose.items():
            where = {ABOVE: "at the top", BELOW: "at the end"}.get(place, f"before “{place}”")
            meant, shown = str(mistune.html(text)), str(safe_html(text))
            if len(_ESCAPED_TAG.findall(shown)) > len(_ESCAPED_TAG.findall(meant)):
                yield f"Warning: the HTML {where} will show as plain text. Use Markdown instead."
            elif shown.count("<img") < meant.count("<img"):
                yield f"Warning: a picture {where} will not show. Paste it into its cell."

    def file(self) -> bytes:
        """With the teacher's own guide and code cells, but nothing that those cells showed."""
        files, lesson = files_of(self._source), self._lesson
        if guide := self._catalogue.own_files().get(place := f"{lesson.id}.guide.md"):
            ours = shipped_file(place, self._source.revision)
            if not ours.is_file() or read_text(guide) != read_text(ours):
                files[place] = read_text(guide)
        if has_new_code(lesson) and lesson.notebook.path:
            cells = [
                {"cell_type": cell.cell_type, "source": cell.text}
                | ({"attachments": cell.attachments} if cell.attachments else {})
                for cell in cells_of(lesson.notebook.path)
            ]
            files[f"{lesson.id}.ipynb"] = notebook_text(cells, title=lesson.plan.title)
        return zipped(files)
