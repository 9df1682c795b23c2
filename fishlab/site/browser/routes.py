"""Which page each of a site's folders holds. Each is imported only when it is opened."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from fishlab.content.editions import DEFAULT_EDITION
from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.host import Host
from fishlab.pages.page import Page
from fishlab.paths import DATA


class _Published(Catalogue):
    """A site's content cannot change under a tab, so each lesson is read once for all its pages."""

    lesson = cache(Catalogue.lesson)


# A teacher's folder is copied among our own data, which is read with no guess at its encoding.
OWN_CONTENT = DATA / "own"
IN_THIS_SITE = _Published(OWN_CONTENT)
HOME, PREPARE, TEACHER, LESSON, EDIT = "home", "prepare", "teacher", "lesson/", "edit/"
_TITLES = {
    HOME: "fishlab",
    "play": "Play the game",
    "explore": "Explore reef threats",
    PREPARE: "Prepare a lesson",
    TEACHER: "Class results",
}


def titles(catalogue: Catalogue = IN_THIS_SITE) -> dict[str, str]:
    """By route. A lesson that has been withdrawn keeps its page, though nothing links to it."""
    lessons = [one for one in (*catalogue.earlier(), *catalogue.lessons()) if not one.has_code]
    editors = {EDIT + lesson_id: "Edit a lesson" for lesson_id in catalogue.ids()}
    return _TITLES | {LESSON + lesson.id: lesson.plan.title for lesson in lessons} | editors


def is_teachers(route: str) -> bool:
    return route in (PREPARE, TEACHER) or route.startswith(EDIT)


def one_of_each_kind(catalogue: Catalogue = IN_THIS_SITE) -> Iterator[tuple[str, dict[str, str]]]:
    """Routes and links that the home page leads a student to, with one lesson for them all."""
    yield "play", {"edition": DEFAULT_EDITION}
    yield from [(LESSON + one.id, {}) for one in catalogue.lessons() if not one.has_code][:1]
    yield "explore", {}


def page_at(route: str, host: Host, catalogue: Catalogue = IN_THIS_SITE) -> Page:
    """Any of the students'."""
    match route:
        case "home":
            from fishlab.pages.home.page import HomePage
            from fishlab.paper.kit import kit_without_key

            return HomePage(catalogue, kit_without_key, host)
        case "play":
            from fishlab.pages.game.page import PlayPage

            return PlayPage(host=host)
        case "explore":
            from fishlab.pages.explorer.page import ExplorerPage

            return ExplorerPage(host=host)
    from fishlab.pages.lesson.page import LessonPage

    return LessonPage(_lesson(route.removeprefix(LESSON), catalogue), host)


def _lesson(name: str, catalogue: Catalogue) -> Lesson:
    versions = catalogue.earlier(name)
    if name in catalogue.ids() and not (current := catalogue.lesson(name)).has_code:
        versions += *current.earlier, current
    return replace(versions[-1], earlier=tuple(versions[:-1]))
