"""Reading versions 1 to 3 of a class's file, which hold what was handed in and not its records."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

import msgspec

from fishlab.classroom.intake.importing import Receipt, take_in
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import FormRow
from fishlab.classroom.reading.sheets import CLASSES, CODES, Allowance
from fishlab.classroom.records.kept_forms import Form, KeptForms
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import Mark, MarkBook, MarkKey
from fishlab.classroom.records.store import Pairing, Store, Unread
from fishlab.content.files import convert, versioned_json
from fishlab.learning.earlier import restore_lesson
from fishlab.refusal import Refusal

_FORMAT, _MAX_LESSONS = "fishlab-class", 100


class _KeptRow(msgspec.Struct, forbid_unknown_fields=True):
    form: int
    file: str
    number: Annotated[int, msgspec.Meta(ge=0, lt=2**32)] | None
    cells: tuple[str, ...]
    long_cells: dict[int, str] = {}


class _OldClass(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    name: str
    lessons: list[str]
    # In the order handed in. Since version 2, one that came from a form is given as its row.
    hand_ins: list[tuple[Person, str] | _KeptRow]
    roster: list[Person]
    # Version 1's pairings, which were all with a student. Version 2 has `choices` instead.
    pairings: dict[str, Person]
    unread: list[Unread]
    # Of the class server: each one's own code, name, and work.
    members: list[tuple[str, str, dict[str, str]]]
    choices: dict[str, Pairing] = {}
    forms: list[Form] = []
    # Since version 3. The reusable comments are by lesson.
    marks: list[tuple[MarkKey, Mark]] = []
    comments: dict[str, list[str]] = {}


class _OldBackup(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    # The text of each one's own file.
    classes: list[str]


def rebuild(table: dict[str, Any], origin: str, empty: Store, library: Library) -> Receipt:
    """The work of one class, or of a backup of all, is taken in again as on the day."""
    if table["format"] == _FORMAT:
        classes = [convert(table, _OldClass, origin)]
    else:
        texts = convert(table, _OldBackup, origin).classes
        Allowance().spend(CLASSES, len(texts))
        classes = [versioned_json(text, _OldClass, "class file", _FORMAT, 3) for text in texts]
    Allowance().spend(CODES, sum(len(one.hand_ins) for one in classes))
    Allowance().spend(CODES, sum(len(one.marks) for one in classes))
    # Columns are judged against every roster.
    for one in classes:
        empty.add_class(name := empty.class_like(one.name))
        empty.set_roster(name, one.roster)
    return sum((_rebuild(one, empty, library) for one in classes), Receipt())


def _rebuild(old: _OldClass, store: Store, library: Library) -> Receipt:
    name, kept, book = store.class_like(old.name), KeptForms(store), MarkBook(store)
    for text in old.lessons[:_MAX_LESSONS]:
        # Its codes are then rejected, each with its reason.
        with suppress(ValueError):
            library.add_missing([restore_lesson(text)])
    rows = [_row(number, one, old.forms) for number, one in enumerate(old.hand_ins, 1)]
    older = {alias: Pairing("student", one) for alias, one in old.pairings.items() if one}
    for alias, pairing in (older | old.choices).items():
        store.pair(name, alias, pairing)
    for form in old.forms:
        kept.keep(Form(form.titles, kept.get(form.titles).roles, form.chosen))
    receipt = take_in(rows, store, library, name)
    store.add_class(name)
    with_a_lesson = {one.person for one in store.unread(name)}
    for one in old.unread:
        if one.person not in with_a_lesson:
            store.add_unread(name, one)
    for return_code, member_name, work in old.members:
        _readmit(store, name, return_code, member_name, work)
    for key, mark in old.marks:
        book.keep(name, key, mark)
    for lesson_id, comments in islice(old.comments.items(), _MAX_LESSONS):
        with suppress(Refusal):
            for text in comments:
                book.keep_comment(lesson_id, text)
    return receipt


def _readmit(
    store: Store, class_name: str, return_code: str, name: str, work: dict[str, str]
) -> None:
    """So that they can carry on with the codes that have been put back."""
    query = "INSERT OR IGNORE INTO members (return_code, class, name) VALUES (?, ?, ?)"
    store.db.execute(query, [return_code, class_name, name])
    for lesson, code in work.items():
        store.db.execute(
            "UPDATE OR IGNORE hand_ins SET member = ?, lesson = ?, changed_at = 0"
            " WHERE member IS NULL AND form_row IS NULL AND class = ? AND name = ? AND code = ?",
            [return_code, lesson, class_name, name, code],
        )


def _row(number: int, saved: tuple[Person, str] | _KeptRow, forms: list[Form]) -> FormRow:
    if not isinstance(saved, _KeptRow):
        return FormRow(f"Code {number}", person=saved[0], codes=[saved[1]])
    if saved.form not in range(len(forms)):
        raise Refusal("The class file is damaged: a row belongs to no form.")
    return FormRow(
        saved.file, saved.number, forms[saved.form].titles, saved.cells, saved.long_cells
    )
