"""A lesson on the class server, where work is saved at once and the teacher sets the pace."""

from fishlab.classroom.live.class_session import LiveClass
from fishlab.content.lessons import Lesson
from fishlab.pages.host import Host
from fishlab.pages.lesson.in_class.brought import Brought
from fishlab.pages.lesson.in_class.keeper import ClassKeeper
from fishlab.pages.lesson.in_class.pace import TeacherPace
from fishlab.pages.lesson.in_class.seating import AtTables
from fishlab.pages.lesson.page import LessonPage


def class_lesson(
    lesson: Lesson, live: LiveClass, tab_id: str, host: Host, brought: Brought | None = None
) -> LessonPage:
    """For whoever the class has seated at that tab. `lesson` is the version that the class has."""
    keeper = ClassKeeper(lesson, live, tab_id, brought)
    pace = TeacherPace(lesson.id, live, tab_id)
    page = LessonPage(lesson, host, keeper, pace, AtTables(keeper, host))
    # Room for a partner's code, among whatever was copied with it.
    page.max_upload_bytes = 100_000
    return page
