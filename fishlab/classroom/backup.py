"""A class as one JSON file, with the lessons that its codes need, and all classes as another."""

import re
from contextlib import suppress
from itertools import islice

import msgspec

from fishlab.classroom.forms import FormRow
from fishlab.classroom.intake import Receipt, take_in
from fishlab.classroom.kept_forms import Form, KeptForms
from fishlab.classroom.library import Library
from fishlab.classroom.live import LiveClass, Member
from fishlab.classroom.marks import Mark, MarkBook, MarkKey
from fishlab.classroom.people import Person
from fishlab.classroom.sheets import CODES, UPLOADED, Allowance, Limit, TooLargeError
from fishlab.classroom.store import Pairing, Store, Unread
from fishlab.classroom.students import attempts
from fishlab.content.files import decode, versioned_json
from fishlab.content.lessons import dump_lesson, restore_lesson
from fishlab.refusal import Refusal

FORMAT, VERSION = "fishlab-class", 3
_ALL_FORMAT, _ALL_VERSION = "fishlab-classes", 1
_MAX_LESSONS = 100
_CLASSES = Limit(100, "100 classes")


class _KeptRow(msgspec.Struct, forbid_unknown_fields=True):
    form: int
    file: str
    number: int | None
    cells: tuple[str, ...]
    long_cells: dict[int, str] = msgspec.field(default_factory=dict)


class _Backup(msgspec.Struct, forbid_unknown_fields=True):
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
    choices: dict[str, Pairing] = msgspec.field(default_factory=dict)
    forms: list[Form] = msgspec.field(default_factory=list)
    # Since version 3. The reusable comments are by lesson.
    marks: list[tuple[MarkKey, Mark]] = msgspec.field(default_factory=list)
    comments: dict[str, list[str]] = msgspec.field(default_factory=dict)


class _AllClasses(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    # The text of each one's own file.
    classes: list[str]


def export_classes(store: Store, library: Library) -> str:
    exports = [export_class(name, store, library) for name in store.classes()]
    content = msgspec.json.encode(_AllClasses(_ALL_FORMAT, _ALL_VERSION, exports))
    try:
        Allowance().spend(UPLOADED, len(content))
        _read_classes(exports)
    except TooLargeError:
        raise Refusal(
            "One backup of all these classes would be too large to restore."
            " Export them one at a time, under Add work."
        ) from None
    return content.decode()


def export_class(name: str, store: Store, library: Library) -> str:
    # Another window may have added work with a lesson of its own.
    library.add_missing(store.lessons())
    hand_ins, kept, live = store.hand_ins(name), KeptForms(store), LiveClass(store)
    lessons = {one.attempt.lesson.key: one.attempt.lesson for one in attempts(hand_ins, library)[0]}
    forms, book = kept.of_class(name), MarkBook(store)
    rows = {
        row_id: _KeptRow(number, row.file, row.number, row.cells, row.long_cells)
        for number, form in enumerate(forms)
        for row_id, (theirs, row) in kept.rows(form.titles).items()
        if theirs == name
    }
    in_order: dict[object, tuple[Person, str] | _KeptRow] = {
        one.form_row if one.form_row in rows else one: rows.get(one.form_row or 0)
        or (one.person, one.code)
        for one in hand_ins
    }
    backup = _Backup(
        FORMAT,
        VERSION,
        name,
        [dump_lesson(lesson) for lesson in lessons.values()],
        list((in_order | rows).values()),
        store.roster(name),
        {},
        store.unread(name),
        [(one.return_code, one.name, live.work_of(one)) for one in live.members(name)],
        store.pairings(name),
        forms,
        list(book.of_class(name).items()),
        {lesson.id: book.comments(lesson.id) for lesson in lessons.values()},
    )
    return msgspec.json.encode(backup).decode()


def restore(content: bytes, store: Store, library: Library) -> Receipt:
    """From either file. It adds to a class of the same name, and replaces nothing that is there."""
    exports = [text := decode(content)]
    if re.search(rf'"format"\s*:\s*"{_ALL_FORMAT}"', text):
        exports = versioned_json(text, _AllClasses, "backup", _ALL_FORMAT, _ALL_VERSION).classes
    backups = _read_classes(exports)
    with store.transaction():
        return sum((_restore_class(backup, store, library) for backup in backups), Receipt())


def _read_classes(exports: list[str]) -> list[_Backup]:
    Allowance().spend(_CLASSES, len(exports))
    backups = [versioned_json(text, _Backup, "class file", FORMAT, VERSION) for text in exports]
    Allowance().spend(CODES, sum(len(backup.hand_ins) for backup in backups))
    Allowance().spend(CODES, sum(len(backup.marks) for backup in backups))
    return backups


def _restore_class(backup: _Backup, store: Store, library: Library) -> Receipt:
    name, kept = store.class_like(backup.name), KeptForms(store)
    for text in backup.lessons[:_MAX_LESSONS]:
        # Its codes are then rejected, each with its reason.
        with suppress(ValueError):
            library.add_missing([restore_lesson(text)])
    rows = [_row(number, one, backup.forms) for number, one in enumerate(backup.hand_ins, 1)]
    older = {alias: Pairing("student", one) for alias, one in backup.pairings.items() if one}
    store.add_class(name)
    store.set_roster(name, store.roster(name) or backup.roster)
    for alias, pairing in (older | backup.choices | store.pairings(name)).items():
        store.pair(name, alias, pairing)
    for form in backup.forms:
        ours = kept.get(form.titles)
        kept.keep(Form(form.titles, ours.roles, form.chosen | ours.chosen))
    receipt = take_in(rows, store, library, name)
    for one in backup.unread:
        store.add_unread(name, one)
    for return_code, member_name, work in backup.members:
        LiveClass(store).readmit(Member(return_code, name, member_name), work)
    _restore_marking(backup, name, store)
    return receipt


def _restore_marking(backup: _Backup, name: str, store: Store) -> None:
    """A mark goes where its work is, which may be a class that has been renamed since."""
    book, class_of = MarkBook(store), {one.alias: one.class_name for one in store.hand_ins()}
    ours = book.of_class(None)
    for key, mark in backup.marks:
        if key not in ours:
            book.keep(class_of.get(key[1], name), key, mark)
    for lesson_id, comments in islice(backup.comments.items(), _MAX_LESSONS):
        with suppress(Refusal):
            for text in comments:
                book.keep_comment(lesson_id, text)


def _row(number: int, saved: tuple[Person, str] | _KeptRow, forms: list[Form]) -> FormRow:
    if not isinstance(saved, _KeptRow):
        return FormRow(f"Code {number}", person=saved[0], codes=[saved[1]])
    if saved.form not in range(len(forms)):
        raise Refusal("The class file is damaged: a row belongs to no form.")
    return FormRow(
        saved.file, saved.number, forms[saved.form].titles, saved.cells, saved.long_cells
    )
