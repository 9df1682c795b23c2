"""Why a student's page on the class server is waiting."""

from typing import Literal

from fishlab.pages.actions import Action, Actions
from fishlab.words import Phrase

# "over" is for a lesson that is not open, and "stopped" for a tab that may not save any more.
Hold = Literal["", "paused", "over", "stopped", "removed"]
HEADINGS: dict[Hold, Phrase] = {
    "paused": Phrase("Paused: eyes on your teacher"),
    "over": Phrase("Your teacher has moved on from this lesson"),
    "stopped": Phrase("This tab has stopped"),
    "removed": Phrase("Your teacher has removed you from the class"),
}
POLL_MS = 2000


def held(actions: Actions, typing: str = "") -> Actions:
    """The screen says why a click does nothing. Typing may have been on its way, and is kept."""
    return actions | {name: Action(name, _ignore) for name in actions if name != typing}


def _ignore(_given: str = "") -> None:
    pass
