"""On the class server: the lessons that a student can open, and the feedback returned to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from markupsafe import Markup

from fishlab.classroom.live.class_session import LiveClass, Member
from fishlab.classroom.records.library import Library
from fishlab.content.lessons import Lesson
from fishlab.learning.attempt import Attempt
from fishlab.pages import markup
from fishlab.pages.host import OUR_SERVER
from fishlab.pages.shared.feedback import Feedback, feedback_pages
from fishlab.refusal import Refusal


def my_lessons(member: Member, live: LiveClass, lessons: Sequence[Lesson]) -> Markup:
    library = live.library(lessons)
    work = dict(_opened(list(live.work_of(member).values()), library))
    by_progress = sorted(work.values(), key=lambda attempt: attempt.share_done)
    known, offered = {one.id: one for one in lessons}, live.assignments(member.class_name)
    known |= {
        name: library.sent[one.edit] for name, one in offered.items() if one.edit in library.sent
    }
    returned = [
        Feedback(work[code].progress.alias, work[code], mark)
        for code, mark in reversed(live.feedback_for(member).items())
        if code in work
    ]
    html = markup.render(
        "lesson/class/my-lessons",
        offered=[(known[name], one) for name, one in offered.items() if name in known],
        furthest={attempt.lesson.id: attempt for attempt in by_progress},
        feedback=returned and feedback_pages(returned),
        host=OUR_SERVER,
    )
    return Markup(html)


def _opened(codes: list[str], library: Library) -> Iterator[tuple[str, Attempt]]:
    for code in codes:
        with suppress(Refusal):
            yield code, library.open(code)
