"""What every tab is: a class here, and `templates/tabs/<id>.html.j2`."""

import time
from typing import Any

from fishlab.classroom.results.cohorts import Cohort
from fishlab.content.lessons import Lesson
from fishlab.pages.host import Host
from fishlab.pages.teacher.selection import Selection
from fishlab.refusal import Refusal

_TICK_SECONDS = 15


class Tab:
    """Its actions are on offer whichever tab is open, so that any template can use them."""

    id: str
    title: str
    # Otherwise it fills the window, and is opened by a button: in the top bar if it has an icon.
    is_in_row = True
    icon = ""
    # The first that is shown and says so is where the dashboard starts.
    opens_first = False
    needs_class_server = False
    # While there is none, the page says so in its place.
    needs_work = True
    has_lesson_choice = True
    # Those of one group, which are apart from another wording's. Grades are for a whole lesson.
    shows_results = True
    # The supports that can affect what it shows.
    affected_by: tuple[str, ...] = ()
    # Whether another window's changes are watched for. On the class server they always are.
    polls = False
    reminds_to_back_up = False
    # A template that is shown above every tab in the row.
    banner = ""
    # Its one-line text boxes, whose contents are in `typed`.
    boxes: tuple[str, ...] = ()
    # Other objects whose actions it offers.
    parts: tuple[object, ...] = ()

    def __init__(self, selection: Selection, host: Host) -> None:
        self.selection, self.classes, self.host = selection, selection.classes, host
        self.typed = dict.fromkeys(self.boxes, "")
        self.set_up()

    def set_up(self) -> None:
        """Makes its own state."""

    def arrive(self) -> None:
        """The dashboard has appeared in a browser, at whichever tab."""

    def meet_lesson(self, lesson: Lesson, is_new: bool) -> None:
        """The address names it. Unless it `is_new`, the teacher is back where they were."""

    def open(self) -> None:
        self.selection.tab = self.id
        if self.is_in_row:
            self.selection.last_tab = self.id

    def values(self) -> dict[str, Any]:
        """For its template, beside `tab`, `selection` and `cohort`. Any "charts" are drawn."""
        return {}

    def news(self) -> object:
        """Whatever else than the store calls for drawing again when it changes."""
        return None

    def clock(self) -> float:
        """For `news`, where doing nothing for long enough is news. It ticks only while open."""
        return time.time() // _TICK_SECONDS if self.selection.tab == self.id else 0

    @property
    def cohort(self) -> Cohort:
        if not (cohort := self.selection.cohort):
            raise Refusal("There is no work here yet.")
        return cohort
