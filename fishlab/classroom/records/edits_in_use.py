"""Which sent lesson grades whose work, and what adding another would change."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from fishlab.classroom.records.library import ContentNeededError, Library
from fishlab.classroom.records.store import Store
from fishlab.content.lessons import Lesson
from fishlab.learning import code
from fishlab.learning.attempt import mismatch
from fishlab.learning.progress import Progress
from fishlab.refusal import Refusal


@dataclass
class Use:
    """The work that came from one link or file."""

    example: Progress
    is_waiting: bool
    # That of the sent lesson which grades it, if one does.
    graded_as: str
    classes: set[str] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)


def students_in(uses: Iterable[Use]) -> int:
    return len({alias for use in uses for alias in use.aliases})


class EditsInUse:
    """Of every class. It is good while the store keeps its `stamp`."""

    def __init__(self, store: Store, library: Library) -> None:
        self.stamp, self._library = store.stamp(), library
        library.catch_up(store)
        uses: dict[object, Use] = {}
        for one in store.hand_ins():
            with suppress(Refusal):
                try:
                    attempt = library.open(one.code, is_stored=not one.has_waited)
                    use = Use(attempt.progress, False, attempt.lesson.edit)
                except ContentNeededError:
                    use = Use(code.decode(one.code), True, "")
                use = uses.setdefault((use.example.key, use.example.wording, use.example.edit), use)
                use.classes.add(one.class_name)
                use.aliases.add(one.alias)
        self._uses = [*uses.values()]

    def graded_by(self, lesson: Lesson) -> list[Use]:
        return [use for use in self._uses if use.graded_as == lesson.edit]

    def would_take(self, lesson: Lesson, is_waiting: bool) -> list[Use]:
        """What it would grade if it were added: of the work that waits, or else of the rest."""
        return [
            use
            for use in self._uses
            if use.is_waiting == is_waiting and use.graded_as != lesson.edit
            if self._library.sent_for(use.example, [lesson]) is lesson
        ]

    def could_take(self, lesson: Lesson) -> list[Use]:
        """Work that it scores rightly, and that another version grades."""
        return [
            use
            for use in self._uses
            if use.example.edit and use.graded_as != lesson.edit
            if not mismatch(lesson, use.example)
        ]
