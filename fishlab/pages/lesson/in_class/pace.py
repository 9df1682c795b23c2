"""The teacher pauses and closes the lesson, and says when its answers are explained."""

from fishlab.classroom.live.class_session import Assignment, LiveClass
from fishlab.learning.supports import NO_PACING
from fishlab.pages.hold import Hold
from fishlab.pages.lesson.collaborators import Pace
from fishlab.pages.lesson.in_class.seating import TableGameView
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.page import Arrival
from fishlab.words import listed
from fishlab.words.english import counted


class TeacherPace(Pace):
    notice = "lesson/class/other-lessons"

    def __init__(self, lesson_id: str, live: LiveClass, tab_id: str) -> None:
        self._lesson_id, self._live, self._tab_id = lesson_id, live, tab_id
        # The lesson as the teacher last had it set up.
        self.assigned: Assignment | None = None
        # What else was waiting for them when they came.
        self.news = ""
        self._hold: Hold = ""
        self._is_open = self._was_todays = False

    def arrive(self, arrival: Arrival) -> None:
        self.check_in()
        if not (member := self._live.member_at(self._tab_id)):
            return
        begun = {key.partition("/")[0] for key in self._live.work_of(member)} | {self._lesson_id}
        offered = self._live.assignments(member.class_name)
        missed = sum(one.is_make_up for lesson, one in offered.items() if lesson not in begun)
        marked = len(self._live.feedback_for(member))
        news = [f"feedback on {counted(marked, 'lesson')}"] * bool(marked)
        news += [f"{counted(missed, 'other lesson')} that you have not started"] * bool(missed)
        self.news = f"You have {listed(news)}." if news else ""

    @property
    def _state(self) -> object:
        return self._hold, self._is_open, self.assigned

    def check_in(self) -> bool:
        member, before = self._live.member_at(self._tab_id), self._state
        now = member and self._live.assignments(member.class_name).get(self._lesson_id)
        # Another version is another lesson, which takes another page.
        if now and self.assigned and now.edit != self.assigned.edit:
            now = None
        self._is_open = bool(now)
        if not now:
            self._hold = "over"
            return self._state != before
        self._was_todays |= not now.is_make_up
        # Today's lesson stops when the class moves on, so that its student is sent along.
        has_moved_on = now.is_make_up and self._was_todays
        self._hold = "over" if has_moved_on else "paused" if now.paused else ""
        self.assigned, self.reveals_answers, self.has_starters = now, now.revealed, now.has_starters
        return self._state != before

    def hold_on(self, steps: LessonSteps | None) -> Hold:
        """With no pacing, only a closed lesson stops them, or a pause at their table."""
        if not (self._hold and self._is_open and steps and steps.showing.has(NO_PACING)):
            return self._hold
        view = steps.views[steps.showing.id]
        table = view.place.table if isinstance(view, TableGameView) else None
        is_paused = self.assigned and self.assigned.paused
        return "paused" if is_paused and table and table.stage != "over" else ""
