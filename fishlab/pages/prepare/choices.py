"""The lessons that a teacher can choose among: the catalog's, their drafts, and one from a link."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import lesson_in, pack, page_of, unpack
from fishlab.learning.sent.source import LessonSource, source_of
from fishlab.pages.editor.mistakes import checked
from fishlab.refusal import Refusal

# No lesson's id has a star in it.
EDITED = "*edited"


@dataclass
class Choice:
    lesson: Lesson
    guide: Path | None
    # The `edit` setting that it came in.
    token: str = ""
    is_draft: bool = False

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

    def add_drafts(self, drafts: Iterable[str]) -> None:
        """Or a teacher who came back another day would share our lesson in place of theirs."""
        for draft in filter(None, drafts):
            with suppress(Refusal):
                found = checked(source := unpack(draft))
                if found.mistakes or not found.lesson:
                    title = source.plan.get("title") or source.id
                    self.problems.append(
                        f"Your draft of “{title}” has something to fix under Edit."
                    )
                elif token := pack(source_of(found.lesson)):
                    self.add_edited(token, f"*draft {source.id}")

    def add_edited(self, token: str, name: str = EDITED) -> None:
        """It is listed under the lesson that it was made from, whose guide it borrows."""
        self.offered = {key: one for key, one in self.offered.items() if one.token != token}
        lesson, listed = lesson_in(token), [*self.offered.items()]
        original = self.offered.get(lesson.id)
        place = [*self.offered].index(lesson.id) + 1 if original else len(listed)
        guide = original.guide if original else None
        listed.insert(place, (name, Choice(lesson, guide, token, is_draft=name != EDITED)))
        self.offered = dict(listed)
