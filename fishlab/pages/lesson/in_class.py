"""A lesson on the class server, where work is saved at once and the teacher sets the pace."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from fishlab.classroom.live.class_session import Assignment, LiveClass, Member
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.records.database import StorageError
from fishlab.content.lessons import Lesson
from fishlab.game.wording import counted, listed
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.form_code import CodesToHandIn
from fishlab.learning.progress import Progress
from fishlab.pages import markup
from fishlab.pages.actions import Actions
from fishlab.pages.background import AT_ONCE, Background
from fishlab.pages.hold import HEADINGS, POLL_MS, Hold, held
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.lesson.class_game import ClassGameView
from fishlab.pages.lesson.game import GameView
from fishlab.pages.lesson.page import LessonPage
from fishlab.pages.lesson.tables import LessonTables
from fishlab.pages.page import MAIN, Arrival, Frame, WorkToStore
from fishlab.pages.table.place import POLL_MS as _AT_TABLE_POLL_MS
from fishlab.refusal import Refusal

# A kernel is not told of a move at its table, as a page in the server is.
_KERNEL_AT_TABLE_POLL_MS = 400


class ClassLessonPage(LessonPage):
    """Pasted codes and shared storage are not read here, so nobody can pass for someone else."""

    # Room for a partner's code, among whatever was copied with it.
    max_upload_bytes = 100_000

    def __init__(
        self,
        lesson: Lesson,
        live: LiveClass,
        tab_id: str,
        host: Host = OUR_SERVER,
        background: Background = AT_ONCE,
    ) -> None:
        """It is for whoever the class has seated at that tab."""
        super().__init__(lesson, host, background)
        self.storage_key, self.work = "", None
        self._live, self._tab_id = live, tab_id
        self._member: Member | None = None
        self._hold: Hold = ""
        # The lesson as the teacher last had it set up.
        self._assigned: Assignment | None = None
        self._news = ""
        self._tables = LessonTables(TableStore(live))
        # None until the first try, which also clears any mark that an earlier page left.
        self._is_unsaved: bool | None = None
        self._saved = ""

    def arrive(self, arrival: Arrival) -> None:
        self._arrival = arrival
        self._begin_if_due()
        if self._member:
            self._news = self._news_for(self._member)
        if self.steps and arrival.tab_work and self._member in self._live.unsaved():
            self._recover(self.steps.attempt.progress, arrival.tab_work)
        if self.steps:
            self.steps.go_to(arrival.place)

    def _news_for(self, member: Member) -> str:
        begun = {key.partition("/")[0] for key in self._live.work_of(member)} | {self.lesson.id}
        offered = self._live.assignments(member.class_name)
        missed = sum(one.is_make_up for lesson, one in offered.items() if lesson not in begun)
        marked = len(self._live.feedback_for(member))
        news = [f"feedback on {counted(marked, 'lesson')}"] * bool(marked)
        news += [f"{counted(missed, 'other lesson')} that you have not begun"] * bool(missed)
        return f"You have {listed(news)}." if news else ""

    def _recover(self, saved: Progress, tab_work: str) -> None:
        """What a full disk would not take has outlived its session only in the student's tab."""
        progress = code.decode(tab_work)
        has_saved = self._member and self._live.saved_codes(self._member, self.lesson.id)
        if progress.how_far > saved.how_far and (progress.alias == saved.alias or not has_saved):
            self._carry_on(progress)

    def restore(self, text: str) -> None:
        """The tab has no code while it is held back, but the class does."""
        super().restore(text)
        with suppress(Refusal):
            self._begin_if_due()

    def place(self) -> str:
        return self.steps.showing.id if self.steps else ""

    def poll(self) -> bool:
        before = self._hold, self._assigned
        self._begin_if_due()
        has_news = self._look_at_tables() or (self._hold, self._assigned) != before
        return has_news or (not self._hold and super().poll()) or bool(self._is_unsaved)

    def _look_at_tables(self) -> bool:
        steps, member = self.steps, self._member
        if not (steps and member):
            return False
        has_news = not self._hold and self._tables.look(steps, member)
        return self._tables.check_for_secret(steps.attempt) or has_news

    def _game_view(self) -> Callable[..., GameView]:
        assert self._member is not None
        return partial(ClassGameView, self._tables.store, self._member)

    def _begin_if_due(self) -> None:
        self._check_in()
        if self.steps or self._hold not in ("", "paused"):
            return
        if (member := self._member) and (assigned := self._assigned):
            try:
                self._open_saved(member)
            finally:
                if not self.steps:
                    self._carry_on(blank_progress(self.lesson, member.class_name, assigned.seed))

    def _open_saved(self, member: Member) -> None:
        """Their work in this very lesson, or else what they left unfinished in another revision."""
        saved = self._live.saved_codes(member, self.lesson.id)
        if text := saved.get(self.lesson.key):
            try:
                self._carry_on(code.decode(text))
                return
            except Refusal:
                self._live.set_aside(member, self.lesson.key)
                raise Refusal(
                    "Your saved work is damaged, so the lesson starts afresh. Tell your teacher."
                ) from None
        for text in saved.values():
            with suppress(Refusal):
                attempt = self._attempt(code.decode(text))
                if not attempt.is_finished or attempt.lesson.key == self.lesson.key:
                    self._carry_on(attempt.progress)
                    return

    def _check_in(self) -> None:
        """Today's lesson stops when the class moves on, so that its student is sent along."""
        member, before = self._live.member_at(self._tab_id), self._assigned
        self._member = member or self._member
        now = member and self._live.assignments(member.class_name).get(self.lesson.id)
        if now and not (now.is_make_up and before and not before.is_make_up):
            self._hold, self._assigned = "paused" if now.paused else "", now
        elif member:
            self._hold = "over"
        elif self._member and not self._live.member(self._member.return_code):
            self._hold, self._is_unsaved = "removed", False
        else:
            self._hold = "stopped"

    @property
    def _has_seat(self) -> bool:
        return self._hold not in ("stopped", "removed")

    def to_store(self) -> WorkToStore | None:
        """Called before each reply goes out, so whatever a student sees accepted is on disk."""
        self._look_at_tables()
        if not ((work := super().to_store()) and self.steps and self._member):
            return None
        # A table's moves do not change their work, and should not queue to write it again.
        if self._has_seat and (work.text != self._saved or not self._tables.is_on_show):
            self._save(self._member, self.steps.attempt, work.text)
        return WorkToStore("" if self._is_code_held_back else work.text, owner=None)

    def _save(self, member: Member, attempt: Attempt, text: str) -> None:
        was_unsaved = self._is_unsaved
        try:
            self._live.save(self._tab_id, attempt, text)
            self._saved, self._is_unsaved = text, False
        except StorageError:
            self._saved, self._is_unsaved = "", True
        if self._is_unsaved != was_unsaved:
            self._live.mark_unsaved(member, self._is_unsaved)

    @property
    def _is_code_held_back(self) -> bool:
        """Unless it is the only copy of their work."""
        return (self._tables.holds_secret or not self._has_seat) and not self._is_unsaved

    def actions(self, part: str) -> Actions:
        self._begin_if_due()
        actions = self._step_actions(part)
        return held(actions, "write" if self._has_seat else "") if self._hold else actions

    def render(self, part: str) -> Frame:
        if not self._hold:
            frame = super().render(part)
        elif part == MAIN:
            values, heading = self._student_values(), HEADINGS[self._hold]
            frame = Frame(markup.render("lesson/hold", hold=self._hold, heading=heading, **values))
            if self._has_seat or self._is_unsaved:
                frame.if_lost = markup.render("lesson/if-lost", **values)
            frame.announcement = heading
        else:
            frame = Frame(markup.render("lesson/away"))
        if part == MAIN and frame.poll_ms is None:
            at_table = _KERNEL_AT_TABLE_POLL_MS if self.host.shows_cells else _AT_TABLE_POLL_MS
            frame.poll_ms = at_table if self._tables.is_on_show else POLL_MS
        # A page that is not in a notebook finds its own way back.
        frame.if_lost = frame.if_lost if self.host.shows_cells or self._is_unsaved else ""
        return frame

    def _codes(self, progress: Progress) -> CodesToHandIn | None:
        """No form comes between a student and their teacher here."""
        if self._is_code_held_back:
            return None
        return CodesToHandIn(whole := code.encode(progress), whole)

    def _student_values(self) -> dict[str, Any]:
        assigned = self._assigned
        return super()._student_values() | {
            "member": self._member,
            "unsaved": bool(self._is_unsaved),
            "revealed": assigned and assigned.revealed,
            "has_starters": assigned and assigned.has_starters,
            "is_make_up": assigned and assigned.is_make_up,
            "waiting_for_them": self._news,
            "seat_waiting": self._tables.waiting,
        }
