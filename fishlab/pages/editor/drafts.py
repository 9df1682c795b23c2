"""A teacher's draft of each lesson, kept by the browser, and the way back through their changes."""

from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from fishlab.learning.newest import Pieces
from fishlab.learning.sent.link import token_for, unpack
from fishlab.learning.sent.packing import DAMAGED
from fishlab.learning.sent.source import LessonSource
from fishlab.pages.editor.fields import spelled_out
from fishlab.pages.page import WorkToStore
from fishlab.refusal import Refusal

DRAFTS_KEY = "editor"
MAX_UNDO = 200


class DraftWork:
    """A draft is one piece, since half of one tab's edits may make no sense beside the other's."""

    def split(self, text: str) -> Pieces:
        return Pieces({"draft": text})

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        return str(values["draft"])


class Moment(NamedTuple):
    source: LessonSource
    # Where the change that followed it was made.
    step_id: str


class Draft:
    """It is stored as a link holds it, so it opens in every later release as a link does."""

    def __init__(self, original: LessonSource) -> None:
        self.original = self.source = spelled_out(original)
        self.past, self.future = deque[Moment](maxlen=MAX_UNDO), deque[Moment]()
        self._typing_in = ""
        # Of its changes, typing aside.
        self.count = 0
        # None until there is something to store, so that a look at a lesson changes nothing.
        self._stored: tuple[LessonSource, str] | None = None
        # Why the stored one could not be opened. It stays stored until the next change.
        self.unreadable = ""

    @property
    def is_changed(self) -> bool:
        return self.source != self.original

    def change(self, source: LessonSource, step_id: str, typing_in: str = "") -> None:
        """A run of typing in one field is undone as one."""
        if source == self.source:
            return
        is_same_run = typing_in and typing_in == self._typing_in
        # Before a teacher's own lesson is opened, there is no lesson to go back to.
        if self.source.plan["steps"] and not is_same_run:
            self.past.append(Moment(self.source, step_id))
        self.source, self._typing_in = source, typing_in
        self.count += not typing_in
        self.unreadable = ""
        self.future.clear()

    def undo(self) -> str:
        """Says at which step, as `redo` does."""
        return self._turn(self.past, self.future)

    def redo(self) -> str:
        return self._turn(self.future, self.past)

    def _turn(self, taken: deque[Moment], kept: deque[Moment]) -> str:
        if not taken:
            raise Refusal("There is no change to go to.")
        moment = taken.pop()
        kept.append(Moment(self.source, moment.step_id))
        self.source, self._typing_in = moment.source, ""
        return moment.step_id

    def to_store(self) -> WorkToStore | None:
        if not (self._stored or self.is_changed):
            return None
        if not self._stored or self._stored[0] is not self.source:
            self._stored = self.source, token_for(self.source) if self.is_changed else ""
        return WorkToStore(self._stored[1], self.source.id)

    def catch_up(self, stored: Mapping[str, str], step_id: str) -> bool:
        """With what another tab or an earlier visit has stored. This tab's own is one Undo away."""
        text = stored.get(self.source.id)
        if text is None or (self._stored and text == self._stored[1]):
            return False
        try:
            self.change(spelled_out(unpack(text)) if text else self.original, step_id)
        except Refusal as refusal:
            is_damaged = str(refusal) == str(DAMAGED)
            self.unreadable = "is damaged" if is_damaged else "needs a newer fishlab than this one"
            return False
        self._stored = self.source, text
        return True
