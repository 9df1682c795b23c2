"""The lessons that the home page leads to: those of its own content, and any that were sent."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fishlab.content.lessons import Lesson
from fishlab.learning.supports import LINK_KEY
from fishlab.pages.actions import File
from fishlab.pages.host import Host
from fishlab.refusal import Refusal

# Of a class link's settings, those that go on to every lesson.
CLASS_KEYS = "class", "seed", "rules", "starters", "form", LINK_KEY


@dataclass
class Offer:
    lesson: Lesson
    # The `edit` of its link.
    token: str = ""
    lost_code: bool = False

    def address(self, host: Host, link: Mapping[str, str]) -> str:
        """Empty if this host cannot run it."""
        settings = {key: link[key] for key in CLASS_KEYS if key in link}
        if not self.token:
            return host.lesson(self.lesson, settings)
        from fishlab.learning.sent.link import page_of

        page = replace(self.lesson, id=page_of(self.token))
        return host.lesson(page, settings | {"edit": self.token})


def offers_of(lessons: list[Lesson], token: str) -> list[Offer]:
    """A class link's lesson takes the place of the one it was made from, or comes first."""
    offers = {lesson.id: Offer(lesson) for lesson in lessons}
    if token:
        from fishlab.learning.sent.link import lesson_in, page_of

        try:
            sent = lesson_in(token)
        except Refusal:
            # Its own page says what is wrong, so that nobody takes our lesson for their teacher's.
            if offer := offers.get(page_of(token)):
                offer.token = token
        else:
            if sent.id not in offers:
                return [Offer(sent, token), *offers.values()]
            offers[sent.id] = Offer(sent, token)
    return [*offers.values()]


def offers_in(file: File) -> list[Offer]:
    from fishlab.learning.sent.file import found_in
    from fishlab.learning.sent.link import pack
    from fishlab.learning.sent.source import lesson_from

    found = found_in(file.content, file.name)
    return [Offer(lesson_from(source), pack(source), lost_code) for source, lost_code in found]
