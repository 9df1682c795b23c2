"""Work that has been read, and waits for the teacher to see which class it will go to."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from fishlab.classroom.classes import Classes
from fishlab.classroom.intake.filing import Filing, class_by_roster, filings
from fishlab.classroom.intake.importing import as_they_would_be_read
from fishlab.classroom.reading.forms import FormRow, Place
from fishlab.classroom.records.students import SIMULATED
from fishlab.pages.actions import one_of


@dataclass(frozen=True, order=True)
class Destination:
    class_name: str
    # Whether these students are in that class already.
    is_known: bool
    # The class on their link, where that is another.
    label: str


class WaitingWork:
    def __init__(self, rows: list[FormRow], classes: Classes) -> None:
        self._classes = classes
        # Another window may have added a class with lessons of its own.
        classes.library.add_missing(classes.store.lessons())
        self.rows = as_they_would_be_read(rows, classes.store, classes.in_canvas)
        # By row: the place that the teacher chose.
        self._answers: dict[int, Place] = {}

    def likely_class(self) -> str:
        return class_by_roster(self._filings(""), self._classes.store)

    def values(self, typed: str) -> dict[str, Any]:
        found = self._filings(typed)
        destinations = Counter(_destination(one) for one in found if one.attempts)
        classes = {one.class_name for one in destinations}
        return {
            "destinations": sorted(destinations.items()),
            "going_to": sorted(classes or {p.class_name for one in found for p in one.places}),
            "rejected": sum(not one.attempts for one in found),
            "questions": [
                (number, one.row, self._options(one), self._answer(number, one))
                for number, one in enumerate(found)
                if not one.attempts and one.places[1:] and one.row.person
            ],
        }

    def answer(self, typed: str, number: int, chosen: int) -> None:
        """`chosen` counts from 1, and 0 is for not knowing."""
        found = self._filings(typed)
        places = found[one_of(range(len(found)), number)].places
        self._answers.pop(number, None)
        if one_of(range(len(places) + 1), chosen):
            self._answers[number] = places[chosen - 1]

    def with_answers(self, typed: str) -> list[FormRow]:
        for number, one in enumerate(self._filings(typed)):
            if self._answer(number, one):
                one.row.places = (self._answers[number],)
        return self.rows

    def _options(self, filing: Filing) -> list[tuple[int, str]]:
        places = map(self._classes.library.described, filing.places)
        return list(enumerate(["Not sure: list it in each", *places]))

    def _answer(self, number: int, filing: Filing) -> int:
        """One that was given before the class was changed may be on offer no longer."""
        place = self._answers.get(number)
        return filing.places.index(place) + 1 if place in filing.places else 0

    def _filings(self, typed: str) -> list[Filing]:
        return filings(self.rows, self._classes.store, self._classes.library, typed)


def _destination(filing: Filing) -> Destination:
    name, label = filing.places[0].class_name, filing.attempts[0].progress.class_label
    is_another = label.casefold() not in (name.casefold(), SIMULATED.casefold())
    return Destination(name, filing.is_known, label if is_another and not filing.is_known else "")
