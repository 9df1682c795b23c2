"""The lessons that a teacher can choose among: the catalog's, and one from the editor."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import lesson_in, pack, page_of, unpack
from fishlab.learning.sent.source import LessonSource, source_of

# No lesson's id has a star in it.
EDITED = "*edited"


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
    def __init__(self, catalogue: Catalogue) -> None:
        lessons, self.problems = catalogue.readable()
        self.offered = {lesson.id: Choice(lesson, lesson.guide) for lesson in lessons}

    def add_edited(self, token: str) -> None:
        """It is listed under the lesson that it was made from, whose guide it borrows."""
        lesson, listed = lesson_in(token), [*self.offered.items()]
        original = self.offered.get(lesson.id)
        place = [*self.offered].index(lesson.id) + 1 if original else len(listed)
        listed.insert(place, (EDITED, Choice(lesson, original.guide if original else None, token)))
        self.offered = dict(listed)
