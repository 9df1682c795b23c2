"""Work that is kept, and cannot be graded until its lesson has been added."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from fishlab.classroom.records.library import ContentNeededError, Library
from fishlab.classroom.records.store import HandIn
from fishlab.classroom.records.students import identity_of
from fishlab.learning import code
from fishlab.learning.progress import Progress
from fishlab.refusal import Refusal


class Ungraded(NamedTuple):
    hand_in: HandIn
    progress: Progress


def ungraded(hand_ins: Iterable[HandIn], library: Library) -> list[Ungraded]:
    """One for each student and lesson, unless they have since finished one that opens."""
    waiting: dict[tuple[str, str, str], Ungraded] = {}
    furthest: dict[tuple[str, str], tuple[int, int]] = {}
    for one in hand_ins:
        sender = identity_of(one.person) or one.alias
        with suppress(Refusal):
            try:
                attempt = library.open(one.code, is_stored=not one.has_waited)
            except ContentNeededError:
                progress = code.decode(one.code)
                waiting[one.class_name, progress.lesson, sender] = Ungraded(one, progress)
                continue
            key = attempt.progress.key, one.alias
            furthest[key] = max(attempt.progress.how_far, furthest.get(key, (0, 0)))
            if attempt.is_finished:
                waiting.pop((one.class_name, attempt.lesson.id, sender), None)
    return [
        one
        for one in waiting.values()
        if one.progress.how_far > furthest.get((one.progress.key, one.hand_in.alias), (-1, 0))
    ]
