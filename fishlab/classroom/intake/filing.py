"""Which class and lesson each row belongs to. Nothing is stored here."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.people import Person, tidy
from fishlab.classroom.reading.forms import FormRow, Place
from fishlab.classroom.records.kept_forms import KeptForms
from fishlab.classroom.records.library import ContentNeededError, Library
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import SIMULATED
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.learning.progress import Progress
from fishlab.refusal import Refusal

UNLABELLED = "My class"
_MOST_PLACES = 12
_FARTHEST_NEIGHBOR = 100


@dataclass
class Filing:
    row: FormRow
    attempts: list[Attempt]
    # The codes whose lesson is not here, each with what it holds.
    awaiting: list[tuple[str, Progress]]
    problems: list[Refusal]
    # One for each of its `codes`. A rejected row has several if nothing says which is right.
    places: list[Place] = field(default_factory=list)
    # Whether its student has work here already, and so stays in that class.
    is_known: bool = False

    @property
    def why_rejected(self) -> str:
        return self.row.problem or str(next(iter(self.problems), "There is no code in this row."))

    @property
    def codes(self) -> list[tuple[str, Progress]]:
        """Those that are kept. With none, the row is rejected."""
        return [(one.sent_as, one.progress) for one in self.attempts] + self.awaiting


def filings(rows: Sequence[FormRow], store: Store, library: Library, chosen: str) -> list[Filing]:
    """Without a `chosen` class, each code goes to the class on its label."""
    classes = _Classes(store, chosen)
    found = [Filing(row, *open_all(row.codes, library)) for row in rows]
    for one in found:
        codes = [progress for _, progress in one.codes]
        one.is_known = any(progress.alias in classes.stored for progress in codes)
        one.places = list(map(classes.place_of, codes))
    if not all(one.codes for one in found):
        _place_rejected(found, store, classes.named())
    return found


def open_all(
    cells: Sequence[str], library: Library
) -> tuple[list[Attempt], list[tuple[str, Progress]], list[Refusal]]:
    opened, awaiting, problems = [], [], []
    for cell in filter(code.resembles_one, cells):
        try:
            opened.append(library.open(cell))
        except ContentNeededError:
            awaiting.append(code.find(cell))
        except Refusal as error:
            problems.append(error)
    return opened, awaiting, problems


def own_name(*wanted: str) -> str:
    """The first that a real class can have."""
    names = *map(tidy, wanted), UNLABELLED
    return next(name for name in names if name and name.casefold() != SIMULATED.casefold())


def class_by_roster(found: Sequence[Filing], store: Store) -> str:
    """The class, if any, that has these students on its roster under a name that no code gives."""
    new = [one for one in found if one.codes and not one.is_known]
    going_to = {one.places[0].class_name for one in new}
    if len(going_to) != 1 or going_to <= {SIMULATED, *store.classes()} - {UNLABELLED}:
        return ""
    fitting = []
    for name in store.classes():
        # A class that has work is not the one that another label means.
        if going_to == {UNLABELLED} or not store.hand_ins(name):
            roster = Directory(store.roster(name))
            if 2 * sum(roster.place_of(one.row.person) is not None for one in new) > len(new):
                fitting.append(name)
    return fitting[0] if len(fitting) == 1 else ""


class _Classes:
    def __init__(self, store: Store, chosen: str) -> None:
        self._chosen = chosen
        self._spellings = {name.casefold(): name for name in store.classes()}
        # A student stays in one class, so that importing again under another name adds nobody.
        self.stored = {one.alias: one.class_name for one in store.hand_ins()}
        self._by_alias = self.stored.copy()

    def named(self, label: str = "") -> str:
        name = own_name(self._chosen, label)
        return self._spellings.setdefault(name.casefold(), name)

    def place_of(self, progress: Progress) -> Place:
        if progress.alias not in self._by_alias:
            label = progress.class_label
            self._by_alias[progress.alias] = label if label == SIMULATED else self.named(label)
        return Place(self._by_alias[progress.alias], progress.lesson)


def _place_rejected(found: list[Filing], store: Store, otherwise: str) -> None:
    by_sheet: dict[object, list[Filing]] = defaultdict(list)
    for one in found:
        by_sheet[one.row.file if one.row.number else None].append(one)
    everywhere = _Neighbors(found, is_a_sheet=False)
    classes_of, kept = _Senders(everywhere.placed, store).classes_of, KeptForms(store)
    for file, sheet in by_sheet.items():
        neighbors = _Neighbors(sheet, is_a_sheet=file is not None)
        for position, one in enumerate(sheet):
            if one.codes:
                continue
            earlier = kept.places_of(one.row)
            settled = one.row.places or [place for place in earlier if place.lesson]
            if settled:
                one.places = list(settled)
                continue
            places = neighbors.places or everywhere.places
            theirs = {place.class_name for place in earlier} or classes_of(one.row.person)
            if fitting := [place for place in places if place.class_name in theirs]:
                places = fitting
            elif earlier or not places:
                is_clear = earlier or (otherwise == UNLABELLED and len(theirs) == 1)
                places = [Place(min(theirs) if is_clear else otherwise)]
            one.places = neighbors.narrowed(places, position)[:_MOST_PLACES]


class _Senders:
    """The classes in which a student is known, by other work or by a roster."""

    def __init__(self, placed: list[Filing], store: Store) -> None:
        known = [(one.row.person, one.places[0].class_name) for one in placed]
        known += [(one.person, one.class_name) for one in store.hand_ins()]
        known += [(person, name) for name in store.classes() for person in store.roster(name)]
        self._classes: dict[Person, set[str]] = defaultdict(set)
        for person, name in known:
            if person and name != SIMULATED:
                self._classes[person].add(name)
        self._directory = Directory(list(self._classes))

    def classes_of(self, sender: Person) -> set[str]:
        people, pointed_to = self._directory.people, self._directory.pointed_to(sender, True)
        return {name for place in pointed_to for name in self._classes[people[place]]}


class _Neighbors:
    """What the rows that have a code say of those that lack one."""

    def __init__(self, rows: list[Filing], is_a_sheet: bool) -> None:
        self._rows, self._is_a_sheet = rows, is_a_sheet
        self._places = [
            one.places[0] if one.places and one.places[0].class_name != SIMULATED else None
            for one in rows
        ]
        self.placed = [one for one, place in zip(rows, self._places, strict=True) if place]
        self.places = list(dict.fromkeys(filter(None, self._places)))

    def narrowed(self, places: list[Place], position: int) -> list[Place]:
        if not (self._is_a_sheet and places[1:]):
            return places
        cells = dict(enumerate(self._rows[position].row.cells))
        for column, part, meanings in self._telling_columns:
            meant = meanings.get(cells.get(column, ""))
            places = [place for place in places if part(place) == meant] or places
        return (self._beside(places, position) if self._is_in_runs else []) or places

    def _beside(self, places: list[Place], position: int) -> list[Place]:
        above = self._places[max(0, position - _FARTHEST_NEIGHBOR) : position][::-1]
        below = self._places[position : position + _FARTHEST_NEIGHBOR]
        wanted = set(places)
        nearest = (next((one for one in side if one in wanted), None) for side in (above, below))
        return list(dict.fromkeys(filter(None, nearest)))

    @cached_property
    def _is_in_runs(self) -> bool:
        """Classes that handed in at the same time, or a sheet sorted by name, are mixed up."""
        changes = sum(a != b for a, b in pairwise(filter(None, self._places)))
        return changes < len(self.places) or 4 * changes < len(self.placed)

    @cached_property
    def _telling_columns(self) -> list[tuple[int, Callable[[Place], str], dict[str, str]]]:
        """Such as “Which period are you in?”, with the class that each answer goes with."""
        return [
            (column, part, meanings)
            for part in (attrgetter("class_name"), attrgetter("lesson"))
            for column, meanings in self._columns_that_go_with(part)
        ]

    def _columns_that_go_with(
        self, part: Callable[[Place], str]
    ) -> Iterator[tuple[int, dict[str, str]]]:
        seen: dict[int, set[tuple[str, str]]] = defaultdict(set)
        for one in self.placed:
            for column, cell in enumerate(one.row.cells):
                seen[column].add((cell, part(one.places[0])))
        for column, pairs in seen.items():
            meanings = dict(pairs)
            if 1 < len(meanings) == len(pairs) <= len(self.placed) / 2 and "" not in meanings:
                yield column, meanings
