"""The pages that a student of a class has beside their lesson, which wait with the class."""

from typing import ClassVar, Self

from fishlab.classroom.live.class_session import LiveClass, Member
from fishlab.classroom.live.own_pace import has_own_pace
from fishlab.pages import markup
from fishlab.pages.actions import Actions
from fishlab.pages.explorer.page import ExplorerPage
from fishlab.pages.game.page import PlayPage
from fishlab.pages.hold import HEADINGS, POLL_MS, Hold, held
from fishlab.pages.page import Arrival, Frame, Page


def hold_on(live: LiveClass, member: Member) -> Hold:
    """That which is the same on all their pages."""
    if today := live.assignment_for(member):
        return "paused" if today.paused else ""
    return "over" if live.member(member.return_code) else "removed"


class _BesideTheLesson(Page):
    """It pauses with the class, and is open between lessons."""

    _typing: ClassVar[str] = ""
    _hold: Hold = ""

    def in_class(self, live: LiveClass, member: Member) -> Self:
        self._live, self._member = live, member
        return self

    def arrive(self, arrival: Arrival) -> None:
        self._check_in()
        super().arrive(arrival)

    def poll(self) -> bool:
        has_changed = self._check_in()
        return (not self._hold and super().poll()) or has_changed

    def actions(self, part: str) -> Actions:
        self._check_in()
        actions = super().actions(part)
        return held(actions, self._typing) if self._hold else actions

    def render(self, part: str) -> Frame:
        if not self._hold:
            return super().render(part)
        heading = str(HEADINGS[self._hold])
        html = markup.render("shared/held", hold=self._hold, heading=heading)
        return Frame(html, announcement=heading, poll_ms=POLL_MS)

    def _check_in(self) -> bool:
        before, now = self._hold, hold_on(self._live, self._member)
        is_free = now == "over" or (now == "paused" and self._has_own_pace())
        self._hold = "" if is_free else now
        return self._hold != before

    def _has_own_pace(self) -> bool:
        today = self._live.assignment_for(self._member)
        return bool(today and has_own_pace(self._live, today, self._member.return_code))


class ClassPlayPage(_BesideTheLesson, PlayPage):
    pass


class ClassExplorerPage(_BesideTheLesson, ExplorerPage):
    _typing = "note"
