"""What students are given: a link that holds the lesson, or a lesson file and a link beside it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import quote, urlencode

import segno

from fishlab.learning.class_link import FILE_KEY
from fishlab.learning.sent.link import CLASSROOM_LIMIT, lesson_in
from fishlab.pages.host import is_only_here

# A denser code does not scan from a projector.
QR_LIMIT = 300
# Most that is worth offering to paste somewhere other than Classroom. Pictures are far over it.
_PASTING_LIMIT = 8000

Address = Callable[[Mapping[str, str]], str]


@dataclass(frozen=True)
class Handout:
    link: str
    # If so, the link leads to a page that only asks for the file.
    needs_file: bool = False
    # One that needs no file, for a place that takes a long link.
    long_link: str = ""

    @property
    def qr(self) -> str:
        if len(self.link) > QR_LIMIT:
            return ""
        return segno.make(self.link, error="l").svg_data_uri(scale=8, light="white")

    @property
    def is_only_here(self) -> bool:
        return is_only_here(self.link)

    def for_classroom(self, title: str) -> str:
        """The address of Classroom's share dialog. Empty if Classroom would refuse the link."""
        query = urlencode({"url": self.link, "title": title}, quote_via=quote)
        fits = len(self.link) <= CLASSROOM_LIMIT
        return f"https://classroom.google.com/share?{query}" if fits else ""


def handout(
    of_lesson: Address, of_home: Address, settings: Mapping[str, str], is_sent_to_host: bool
) -> Handout:
    """A host that is sent the whole link, as Binder is, refuses a long one."""
    link = of_lesson(settings)
    if len(link) <= CLASSROOM_LIMIT or not settings.get("edit"):
        return Handout(link)
    can_be_pasted = len(link) <= _PASTING_LIMIT and not is_sent_to_host
    beside_file = {**settings, "edit": "", FILE_KEY: lesson_in(settings["edit"]).edit}
    return Handout(of_home(beside_file), True, link if can_be_pasted else "")
