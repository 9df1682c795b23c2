"""Which page each of a site's folders holds. A visitor imports only the one that they open."""

from fishlab.learning.catalogue import Catalogue
from fishlab.pages.page import Page
from fishlab.paths import DATA

# A teacher's folder is copied among our own data, which is read with no guess at its encoding.
OWN_CONTENT = DATA / "own"
IN_THIS_SITE = Catalogue(OWN_CONTENT)
HOME, TEACHER, LESSON = "home", "teacher", "lesson/"
_TITLES = {
    HOME: "fishlab",
    "play": "Play the game",
    "explore": "Explore reef threats",
    "prepare": "Prepare a lesson",
    TEACHER: "Class results",
}


def titles(catalogue: Catalogue = IN_THIS_SITE) -> dict[str, str]:
    """By route."""
    lessons = [lesson for lesson in catalogue.lessons() if not lesson.has_code]
    return _TITLES | {LESSON + lesson.id: lesson.plan.title for lesson in lessons}


def page_at(route: str, catalogue: Catalogue = IN_THIS_SITE) -> Page:
    """Any but the dashboard, which also needs its classes."""
    match route:
        case "home":
            from fishlab.pages.home.page import HomePage
            from fishlab.paper.kit import kit

            return HomePage(catalogue, kit)
        case "play":
            from fishlab.pages.game.page import PlayPage

            return PlayPage()
        case "explore":
            from fishlab.pages.explorer.page import ExplorerPage

            return ExplorerPage()
        case "prepare":
            from fishlab.pages.prepare.page import PreparePage

            return PreparePage(catalogue)
    from fishlab.pages.lesson.page import LessonPage

    return LessonPage(catalogue.lesson(route.removeprefix(LESSON)))
