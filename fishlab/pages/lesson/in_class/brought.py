"""An edited lesson that a student brings to the class server, where all share one process."""

from collections.abc import Callable

from fishlab.content.lessons import Lesson
from fishlab.learning.sent.link import lesson_in
from fishlab.refusal import Refusal
from fishlab.words import Phrase

# For the link, and for its prose once unpacked, pictures and all.
MOST_CHARACTERS = 30_000

_TOO_LARGE = Phrase(
    "This link changes too much to open here. Your teacher can open it for the whole class."
)
_TOO_MANY = Phrase("You have opened many edited lessons in a row. Wait a minute, then reload.")
_NOT_OPEN = Phrase("Your teacher has not opened that lesson for your class.")


class Brought:
    """One student's. Their last is not unpacked again, however often they reconnect."""

    def __init__(self, may_unpack: Callable[[], bool] = lambda: True) -> None:
        self._may_unpack = may_unpack
        self._last: tuple[str, Lesson] | None = None

    def in_place_of(self, assigned: Lesson, token: str) -> Lesson:
        if len(token) > MOST_CHARACTERS:
            raise Refusal(_TOO_LARGE)
        if not (self._last and self._last[0] == token):
            if not self._may_unpack():
                raise Refusal(_TOO_MANY)
            self._last = token, lesson_in(token)
        lesson = self._last[1]
        if lesson.id != assigned.id:
            raise Refusal(_NOT_OPEN)
        if lesson.edit == assigned.edit:
            return assigned
        if _is_heavy(lesson, assigned):
            raise Refusal(_TOO_LARGE)
        return lesson


def _is_heavy(lesson: Lesson, assigned: Lesson) -> bool:
    """The hard bot's first move is not left to a worker, and nor is a table's game."""
    prose = sum(len(text) for texts in lesson.notebook.prose.values() for text in texts)
    return (
        prose > MOST_CHARACTERS
        or "search" in {*lesson.plan.opponents} - {*assigned.plan.opponents}
        or lesson.edition_ref.text not in (None, "", assigned.edition_ref.text)
    )
