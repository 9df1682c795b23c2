"""The teacher's answers about whose work an attempt is."""

from collections.abc import Callable

import msgspec

from fishlab.classroom.matching.matches import Match
from fishlab.classroom.people import Person
from fishlab.classroom.store import Pairing
from fishlab.panels.page import Handlers
from fishlab.panels.teacher.workspace import Workspace


def token(person: Person) -> str:
    """A control carries the person, since a place in the list could change under a click."""
    return msgspec.msgpack.encode(msgspec.structs.astuple(person)).hex()


def _alias_and_person(value: str) -> tuple[str, Person]:
    alias, _, packed = value.rpartition(":")
    return alias, Person(*msgspec.msgpack.decode(bytes.fromhex(packed), type=list[str]))


class Choices:
    def __init__(self, space: Workspace, matches: Callable[[], list[Match]]) -> None:
        self._space, self._matches = space, matches
        # The alias whose row shows the whole list to choose from.
        self.changing = ""

    def handlers(self) -> Handlers:
        return {
            "change-match": lambda alias: setattr(self, "changing", alias),
            "pair": self._pair,
            "count-this": self._count_this,
            "accept-likely": self._accept_likely,
            "not-listed": lambda alias: self._record({alias: Pairing("stranger")}),
            "do-not-count": lambda alias: self._record({alias: Pairing("retake")}),
            "undo-choice": lambda alias: self._record({alias: None}),
        }

    def _pair(self, value: str) -> None:
        if not value.endswith(":"):
            alias, person = _alias_and_person(value)
            self._record({alias: Pairing("student", person)})

    def _count_this(self, value: str) -> None:
        alias, person = _alias_and_person(value)
        rivals = [
            rival for one in self._matches() if one.student.alias == alias for rival in one.rivals
        ]
        self._record(
            {**dict.fromkeys(rivals, Pairing("retake")), alias: Pairing("student", person)}
        )

    def _accept_likely(self, _: str) -> None:
        likely = (one for one in self._matches() if one.is_likely)
        self._record({one.student.alias: Pairing("student", one.candidates[0]) for one in likely})

    def _record(self, choices: dict[str, Pairing | None]) -> None:
        store, self.changing = self._space.shown_store, ""
        classes = {one.alias: one.hand_in.class_name for one in self._space.work.attempts}
        with store.transaction():
            for alias in choices.keys() & classes.keys():
                store.pair(classes[alias], alias, choices[alias])
