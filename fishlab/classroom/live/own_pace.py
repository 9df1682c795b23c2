"""The students whom the class's clock and Pause do not hurry or stop."""

from contextlib import suppress

from fishlab.classroom.live.class_session import Assignment, LiveClass
from fishlab.learning import code
from fishlab.learning.supported_work import in_force
from fishlab.learning.supports import NO_PACING
from fishlab.refusal import Refusal


def has_own_pace(live: LiveClass, lesson: Assignment, return_code: str) -> bool:
    """As their latest work in that lesson says."""
    if member := live.member(return_code):
        for text in live.saved_codes(member, lesson.lesson_id).values():
            with suppress(Refusal):
                return NO_PACING in in_force(code.decode(text))
    return False
