"""A lesson on the class server, where work is saved at once and the teacher sets the pace."""

from typing import Any

from fishlab.classroom.database import StorageError
from fishlab.classroom.live import LiveClass, Member
from fishlab.content.lessons import Lesson
from fishlab.learning import code
from fishlab.learning.attempt import blank_progress
from fishlab.learning.progress import Progress
from fishlab.panels import markup
from fishlab.panels.lesson import LessonPage
from fishlab.panels.lesson_steps import LessonSteps
from fishlab.panels.page import MAIN, Arrival, Frame, Handlers, Kept, Uploads
from fishlab.refusal import Refusal

_POLL_MS = 2000


class ClassLessonPage(LessonPage):
    """Codes and the browser's storage are not read here, so nobody can pass for someone else."""

    def __init__(self, lesson: Lesson, live: LiveClass, kernel_id: str) -> None:
        super().__init__(lesson)
        self.slot, self.work = "", None
        self._live, self._kernel_id = live, kernel_id
        self._member: Member | None = None
        self._hold, self._revealed = "", False
        # None until the first try, which also clears any mark that an earlier page left.
        self._is_unsaved: bool | None = None

    def arrive(self, arrival: Arrival) -> None:
        self._arrival = arrival
        self._check_in()
        if (member := self._member) and (assigned := self._live.assignment()):
            saved = self._live.saved_code(member, self.lesson)
            blank = blank_progress(self.lesson, member.class_name, assigned.seed)
            try:
                self._sit_down(code.decode(saved) if saved else blank)
            except ValueError:
                self._live.set_aside(member, self.lesson)
                self._sit_down(blank)
                raise Refusal(
                    "Your saved work is damaged, so the lesson starts afresh. Tell your teacher."
                ) from None

    def poll(self) -> bool:
        return self._check_in() or (not self._hold and super().poll()) or bool(self._is_unsaved)

    def _check_in(self) -> bool:
        before = self._hold, self._revealed
        member, assigned = self._live.member_at(self._kernel_id), self._live.assignment()
        self._member = member or self._member
        if not (member and assigned) or (assigned.class_name, assigned.lesson_id) != (
            member.class_name,
            self.lesson.id,
        ):
            self._hold = "over"
        else:
            self._hold, self._revealed = "paused" * assigned.paused, assigned.revealed
        if self._steps:
            self._steps.answers_revealed = self._revealed
        return (self._hold, self._revealed) != before

    def kept(self) -> Kept | None:
        """Called before each reply goes out, so whatever a student sees accepted is on disk."""
        if not ((kept := super().kept()) and kept.owner and self._steps and self._member):
            return None
        was_unsaved, self._is_unsaved = self._is_unsaved, False
        try:
            self._live.save(self._kernel_id, self.lesson, kept.owner, kept.text)
        except StorageError:
            self._is_unsaved = True
        if self._is_unsaved != was_unsaved:
            self._live.mark_unsaved(self._member, self._is_unsaved)
        self._steps.is_unsaved = self._is_unsaved
        return Kept(kept.text, owner=None)

    def uploads(self) -> Uploads:
        return {}

    def handlers(self) -> Handlers:
        self._check_in()
        handlers = self._steps.handlers() if self._steps else {}
        if not self._hold:
            return handlers
        # Typing may still be on its way when the class is paused.
        return {name: act if name == "write" else lambda _: None for name, act in handlers.items()}

    def render(self, part: str) -> Frame:
        if self._steps and not self._hold:
            frame = super().render(part)
        elif part == MAIN:
            values = self._code_values()
            frame = Frame(markup.render("lesson/hold", paused=self._hold == "paused", **values))
            frame.rescue = markup.render("lesson/rescue", **values)
            frame.announcement = "Your teacher has paused or ended the lesson."
        else:
            frame = Frame(markup.render("lesson/away"))
        if part == MAIN:
            frame.poll_ms = _POLL_MS
        return frame

    def _code_values(self) -> dict[str, Any]:
        return super()._code_values() | {"member": self._member, "in_class": True}

    def _sit_down(self, progress: Progress) -> LessonSteps:
        steps = super()._sit_down(progress)
        steps.member, steps.answers_revealed = self._member, self._revealed
        return steps
