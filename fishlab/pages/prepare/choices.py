"""The lessons that a teacher can choose among: the catalog's, their drafts, and one from a link."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import lesson_in, pack, page_of, unpack
from fishlab.learning.sent.source import LessonSource, source_of
from fishlab.pages.editor.ready_drafts import Drafts


@dataclass
class Choice:
    lesson: Lesson
    guide: Path | None
    # The `edit` setting that it came in.
    token: str = ""

    @property
    def source(self) -> LessonSource:
        return unpack(self.token) if self.token else source_of(self.lesson)

    @property
    def page(self) -> str:
        """The id in the addresses that open it."""
        return page_of(self.token) if self.token else quote(self.lesson.id)

    @cached_property
    def changes(self) -> str:
        """The `edit` setting for a host that has only our lessons, and no teacher's folder."""
        return self.token or pack(self.source)


class Choices:
    """Each lesson is offered once: as the teacher's version, if they have one and want it."""

    def __init__(self, catalogue: Catalogue) -> None:
        lessons, self.problems = catalogue.readable()
        # All three are by lesson.
        self._originals = {lesson.id: Choice(lesson, lesson.guide) for lesson in lessons}
        self.own: dict[str, Choice] = {}
        self.set_aside: set[str] = set()

    @property
    def offered(self) -> dict[str, Choice]:
        wanted = {name: one for name, one in self.own.items() if name not in self.set_aside}
        return self._originals | wanted

    @property
    def with_both(self) -> list[str]:
        return [name for name in self.own if name in self._originals]

    def add_drafts(self, drafts: Drafts) -> None:
        """Or a teacher who came back another day would share our lesson in place of theirs."""
        for title in drafts.to_fix:
            self.problems.append(f"Your draft of “{title}” has something to fix under Edit.")
        for token in drafts.ready:
            self.add_own(token)

    def add_own(self, token: str) -> str:
        """Says which lesson it is. It borrows the guide of the one that it was made from."""
        lesson = lesson_in(token)
        original = self._originals.get(lesson.id)
        self.own[lesson.id] = Choice(lesson, original.guide if original else None, token)
        return lesson.id
