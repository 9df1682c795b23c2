"""Where a teacher posts work and keeps grades. They are asked once, for all of their pages."""

from contextlib import suppress

import msgspec

from fishlab.pages.actions import Remember, action, one_of
from fishlab.pages.page import Arrival

CLASSROOM, CANVAS, MOODLE, OTHER = "classroom", "canvas", "moodle", "other"
_VERSION = 1


class _Preferences(msgspec.Struct):
    version: int
    tool: str


class TeachersTool:
    NAMES = (
        (CLASSROOM, "Google Classroom"),
        (CANVAS, "Canvas"),
        (MOODLE, "Moodle"),
        (OTHER, "Something else"),
    )

    def __init__(self) -> None:
        # Until they answer, the path that suits any tool.
        self.id = OTHER
        self.is_to_be_asked = False

    def arrive(self, arrival: Arrival) -> None:
        # With no browser, there is nobody to ask and nowhere to keep the answer.
        self.is_to_be_asked = arrival.preferences is not None
        with suppress(ValueError):
            stored = msgspec.json.decode(arrival.preferences or "", type=_Preferences)
            if stored.version == _VERSION:
                self._choose(stored.tool)

    @action("use-tool")
    def _choose(self, tool: str) -> Remember:
        self.id, self.is_to_be_asked = one_of(dict(self.NAMES), tool), False
        return Remember(preferences_for(tool))


def preferences_for(tool: str) -> str:
    return msgspec.json.encode(_Preferences(_VERSION, tool)).decode()
