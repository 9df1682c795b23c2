"""Work that the class's database keeps, for whoever is seated at a tab."""

from contextlib import suppress

from fishlab.classroom.live.class_session import LiveClass, Member
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.records.database import StorageError
from fishlab.content.lessons import Lesson
from fishlab.learning import code
from fishlab.learning.attempt import blank_progress, mismatch
from fishlab.learning.form_code import CodesToHandIn
from fishlab.learning.progress import Progress
from fishlab.pages.hold import POLL_MS
from fishlab.pages.lesson.collaborators import LessonKeeper
from fishlab.pages.lesson.in_class.brought import Brought
from fishlab.pages.page import Arrival, WorkToStore
from fishlab.refusal import Refusal
from fishlab.words import Phrase

_CHANGED = "This lesson has changed, so it starts over. Your teacher still has your earlier work."
_DAMAGED = "Your saved work is damaged, so the lesson starts over. Tell your teacher."
_OTHER_VERSION = Phrase(
    "This is another version of the lesson, so it starts over. Your earlier work is saved."
    " If you started that from a link, open the link again to continue it."
)


class ClassKeeper(LessonKeeper):
    """Pasted codes and shared storage are not read here, so nobody can pass for someone else."""

    templates, notice, poll_ms = "lesson/class", "lesson/class/not-saved", POLL_MS

    def __init__(
        self, lesson: Lesson, live: LiveClass, tab_id: str, brought: Brought | None = None
    ) -> None:
        super().__init__(lesson)
        self._assigned, self._brought = lesson, brought or Brought()
        self._live, self._tab_id, self.tables = live, tab_id, TableStore(live)
        self.member: Member | None = None
        # None until the first try, which also clears any mark that an earlier page left.
        self.is_unsaved: bool | None = None
        # Their code at the last try, and at the last that worked.
        self._code = self._saved = ""
        # Whether it has the seed of a table that is still playing.
        self._holds_secret = False

    def lesson_in(self, token: str) -> Lesson:
        return self._brought.in_place_of(self._assigned, token)

    def arrive(self, arrival: Arrival) -> None:
        self.check_in()
        if self.progress and arrival.tab_work and self.member in self._live.unsaved():
            self._recover(self.progress, code.decode(arrival.tab_work))
        if self.steps:
            self.steps.go_to(arrival.place)

    def _recover(self, saved: Progress, in_tab: Progress) -> None:
        """What a full disk would not take has outlived its session only in the student's tab."""
        has_saved = self.member and self._live.saved_codes(self.member, self.lesson.id)
        if in_tab.how_far > saved.how_far and (in_tab.alias == saved.alias or not has_saved):
            self._carry_on(in_tab)

    def check_in(self) -> bool:
        before, member = self.hold, self._live.member_at(self._tab_id)
        if member:
            self.member, self.hold = member, ""
            if not self.steps:
                self._begin(member)
        elif self.member and not self._live.member(self.member.return_code):
            self.hold, self.is_unsaved = "removed", False
        else:
            self.hold = "stopped"
        return self.hold != before

    def _begin(self, member: Member) -> None:
        if not (assigned := self._live.assignments(member.class_name).get(self.lesson.id)):
            self.hold = "over"
            return
        blank = blank_progress(self.lesson, member.class_name, assigned.seed)
        try:
            self._open_saved(member, blank)
        finally:
            if not self.steps:
                self._carry_on(blank)

    def _open_saved(self, member: Member, blank: Progress) -> None:
        """Their work in this very lesson, or else what they left unfinished in another revision."""
        saved = self._live.saved_codes(member, self.lesson.id)
        if text := saved.get(self.lesson.key):
            progress = None
            try:
                if not self._carry_on(progress := code.decode(text)).attempt.is_finished:
                    progress.edit = self.lesson.edit or progress.edit
                return
            except Refusal:
                self._live.set_aside(member, self.lesson.key)
                has_changed = progress and mismatch(self.lesson, progress)
                raise Refusal(_CHANGED if has_changed else _DAMAGED) from None
        other_edits = []
        for text in saved.values():
            with suppress(Refusal):
                # Nobody stays in ours once they have been given an edited lesson, or the reverse.
                if (progress := code.decode(text)).edit or self.lesson.edit:
                    other_edits.append(progress)
                    continue
                attempt = self._attempt(progress)
                if not attempt.is_finished or attempt.lesson.key == self.lesson.key:
                    self._carry_on(attempt.progress)
                    return
        if other_edits:
            # Unfinished work gives way to this. Of two finished, the teacher says which counts.
            if (last := other_edits[0]).steps_done < len(last.answers) - 1:
                blank.alias = last.alias
            raise Refusal(_OTHER_VERSION)

    def save(self) -> None:
        if not (self.steps and self.member):
            return
        self._code, was_unsaved = code.encode(self.steps.attempt.progress), self.is_unsaved
        self._check_for_secret()
        # A table's moves do not change their work, and should not queue to write it again.
        if self.hold or self._code == self._saved:
            return
        try:
            self._live.save(self._tab_id, self.steps.attempt, self._code)
            self._saved, self.is_unsaved = self._code, False
        except StorageError:
            self._saved, self.is_unsaved = "", True
        if self.is_unsaved != was_unsaved:
            self._live.mark_unsaved(self.member, self.is_unsaved)

    def to_store(self) -> WorkToStore | None:
        return WorkToStore(self._code_to_show, owner=None) if self.steps else None

    def codes(self, progress: Progress) -> CodesToHandIn | None:
        """No form comes between a student and their teacher here."""
        return CodesToHandIn(shown, shown) if (shown := self._code_to_show) else None

    @property
    def _code_to_show(self) -> str:
        """It is held back from a stopped tab and while secret, unless it is the only copy."""
        return "" if (self._holds_secret or self.hold) and not self.is_unsaved else self._code

    def restore(self, text: str) -> None:
        """The tab has no code while it is held back, but the class does."""
        super().restore(text)
        with suppress(Refusal):
            self.check_in()
            self.save()

    def place(self) -> str:
        return self.steps.showing.id if self.steps else ""

    def poll(self) -> bool:
        return self._check_for_secret() or bool(self.is_unsaved)

    def _check_for_secret(self) -> bool:
        """Says whether that has changed."""
        before, games = self._holds_secret, self.steps.attempt.games if self.steps else []
        self._holds_secret = any(self.tables.is_secret(match.setup.seed) for match, _ in games)
        return self._holds_secret != before
