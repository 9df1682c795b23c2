"""Work that has been read, and waits for the teacher to see which class it will go to."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from fishlab.classroom.classes import Classes
from fishlab.classroom.intake.filing import Filing, class_by_roster, filings
from fishlab.classroom.intake.importing import as_they_would_be_read
from fishlab.classroom.reading.forms import FormRow, Place
from fishlab.classroom.records.students import SIMULATED
from fishlab.content.lessons import Lesson
from fishlab.learning.progress import Progress
from fishlab.pages.actions import one_of


@dataclass(frozen=True, order=True)
class Destination:
    class_name: str
    # Whether these students are in that class already.
    is_known: bool
    # The class on their link, where that is another.
    label: str


class WaitingWork:
    def __init__(self, rows: list[FormRow], classes: Classes, from_files: list[Lesson]) -> None:
        """`from_files` are the lessons that were chosen with it."""
        self._classes, self.from_files = classes, from_files
        self.rows = as_they_would_be_read(rows, classes.store, classes.in_canvas)
        # By row: the place that the teacher chose.
        self._answers: dict[int, Place] = {}

    def open_codes(self) -> None:
        self._filings("")

    def likely_class(self) -> str:
        return class_by_roster(self._filings(""), self._classes.store)

    def lessons(self) -> list[Lesson]:
        """Those to add with it. One not chosen must be needed, and change no other work."""
        classes, lessons = self._classes, [*self.from_files]
        at_hand = classes.linked or classes.drafts
        codes = [one for one, _ in _kinds_of(self._filings(""))] if at_hand else []
        # A draft that has changed since may have another rubric, so it is offered afterward.
        drafts = [one for one in classes.drafts if one.edit in {code.edit for code in codes}]
        for one in filter(None, [classes.linked, *drafts]):
            is_needed = any(
                classes.library.sent_for(code, [*lessons, one]) is one for code in codes
            )
            if is_needed and one not in lessons and not classes.edits.would_take(one, False):
                lessons.append(one)
        return [one for one in lessons if one.edit not in classes.sent]

    def values(self, typed: str) -> dict[str, Any]:
        found, lessons = self._filings(typed), self.lessons()
        unopened = _kinds_of([one for one in found if not one.attempts])
        destinations = Counter(_destination(one) for one in found if one.codes)
        classes = {one.class_name for one in destinations}
        return {
            "destinations": sorted(destinations.items()),
            "going_to": sorted(classes or {p.class_name for one in found for p in one.places}),
            "rejected": sum(not one.codes for one in found),
            "lessons": lessons,
            "without_lesson": sum(
                count for one, count in unopened if not self._classes.library.sent_for(one, lessons)
            ),
            "questions": [
                (number, one.row, self._options(one), self._answer(number, one))
                for number, one in enumerate(found)
                if not one.codes and one.places[1:] and one.row.person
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
        self._classes.library.catch_up(self._classes.store)
        return filings(self.rows, self._classes.store, self._classes.library, typed)


def _kinds_of(found: list[Filing]) -> list[tuple[Progress, int]]:
    """One code from each version of a lesson, with how many rows start with one like it."""
    kinds = defaultdict(list)
    for _, progress in (one.codes[0] for one in found if one.codes):
        kinds[progress.key, progress.wording, progress.edit].append(progress)
    return [(alike[0], len(alike)) for alike in kinds.values()]


def _destination(filing: Filing) -> Destination:
    name, label = filing.places[0].class_name, filing.codes[0][1].class_label
    is_another = label.casefold() not in (name.casefold(), SIMULATED.casefold())
    return Destination(name, filing.is_known, label if is_another and not filing.is_known else "")
