"""A roster's file, from when it is opened until its people are a class's."""

from collections.abc import Sequence

from fishlab.classroom.intake.importing import judge_again
from fishlab.classroom.intake.last_import import LastImport
from fishlab.classroom.intake.rosters import read_roster
from fishlab.classroom.people import Person
from fishlab.classroom.reading.sheets import Sheet
from fishlab.classroom.records.kept_forms import KeptForms
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.refusal import Refusal


class RosterFile:
    def __init__(self, sheet: Sheet, store: Store) -> None:
        self.sheet, self._store = sheet, store
        # Empty until it is known whose roster this is.
        self.class_name = self._import_token = ""
        self.read()

    def read(self) -> None:
        """By the roles that the teacher has given its columns."""
        self.roster = read_roster(self.sheet, KeptForms(self._store).choices())

    def keep(self, class_name: str, library: Library, gradebook: Sequence[Person]) -> None:
        if not self.roster.people:
            raise Refusal(
                "No names or emails were found in that roster. Say which columns hold them."
            )
        with (last_import := LastImport(self._store)).recording(self._import_token):
            self._store.add_class(class_name)
            self._store.set_roster(class_name, self.roster.people)
            judge_again(self._store, library, gradebook)
        self.class_name, self._import_token = class_name, last_import.token
