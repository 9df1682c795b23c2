"""Classes as the rows of their tables: taken from one store, and added to another as they were."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from fishlab.classroom.intake.importing import Receipt, judge_again
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import FormRow
from fishlab.classroom.records.kept_forms import Form, KeptForms
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.schemes import Scheme, Schemes
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import attempts

Row = dict[str, Any]
Records = dict[str, list[Row]]

# A row comes after those that it refers to. Of a class's scheme, the one in force is given.
TABLES = (
    "class_schemes",
    "rosters",
    "lessons",
    "sent_lessons",
    "stand_ins",
    "comments",
    "forms",
    "form_rows",
    "members",
    "hand_ins",
    "unread",
    "pairings",
    "marks",
    "open_lessons",
    "wordings_together",
)
_ROWS_AT_ONCE = 100
_PERSON = Person.__struct_fields__


def records_of(store: Store, library: Library, class_name: str | None = None) -> Records:
    """Of one class or, for None, of them all."""
    with store.db.snapshot():
        records = {table: _rows(store, table, class_name) for table in TABLES}
        schemes = Schemes(store)
        # A store with no classes takes the first for its usual one.
        names = sorted(store.classes(), key=schemes.own().__contains__)
        records["class_schemes"] = [
            {"class": name, **msgspec.structs.asdict(schemes.of_class(name))}
            for name in names
            if class_name in (name, None)
        ]
    if class_name is not None:
        _keep_what_is_used(records, class_name, store, library)
    _renumber(records)
    for member in records["members"]:
        member["kernel"] = None
    return records


def column_types(store: Store, table: str) -> dict[str, str]:
    return dict(store.db.execute("SELECT name, type FROM pragma_table_info(?)", [table]))


def _rows(store: Store, table: str, class_name: str | None) -> list[Row]:
    types = column_types(store, table)
    # A damaged value then travels as one that does not open.
    values = ", ".join(f"CAST({column} AS {kind})" for column, kind in types.items())
    wanted = "class = ?1 OR ?1 IS NULL" if "class" in types else "?1 IS ?1"
    query = f"SELECT {values} FROM {table} WHERE {wanted} ORDER BY rowid"
    return [dict(zip(types, row, strict=True)) for row in store.db.execute(query, [class_name])]


def _keep_what_is_used(records: Records, class_name: str, store: Store, library: Library) -> None:
    library.catch_up(store)
    taken = [one.attempt for one in attempts(store.hand_ins(class_name), library)[0]]
    ids = {one.lesson.id for one in taken}
    edits = {one.lesson.edit for one in taken} | {row["edit"] for row in records["open_lessons"]}
    records["sent_lessons"] = [row for row in records["sent_lessons"] if row["edit"] in edits]
    theirs = {one.progress.edit for one in taken}
    records["stand_ins"] = [row for row in records["stand_ins"] if row["edit"] in theirs]
    records["lessons"] = [row for row in records["lessons"] if row["key"].split("/")[0] in ids]
    records["comments"] = [row for row in records["comments"] if row["lesson"] in ids]
    forms = {row["form"] for row in records["form_rows"]}
    records["forms"] = [row for row in records["forms"] if row["id"] in forms]


def _renumber(records: Records) -> None:
    """So that the same classes make the same file, whatever else their store has held."""
    forms, form_rows = (
        {row["id"]: number for number, row in enumerate(records[table], 1)}
        for table in ("forms", "form_rows")
    )
    for row in records["forms"]:
        row["id"] = forms[row["id"]]
    for row in records["form_rows"]:
        row["id"], row["form"] = form_rows[row["id"]], forms[row["form"]]
    for row in records["hand_ins"] + records["unread"]:
        row.pop("id", None)
        row["form_row"] = form_rows.get(row["form_row"])


def add_records(records: Records, store: Store, library: Library) -> Receipt:
    """Adds to a class of the same name, and replaces nothing. So it can be repeated if cut off."""
    adding = _Adding(store, records["rosters"])
    steps: dict[str, Callable[[Row], object]] = {
        "class_schemes": adding.add_class,
        "forms": adding.add_form,
        "form_rows": adding.add_form_row,
        "hand_ins": adding.add_hand_in,
    }
    # Undoing it could take away part of what is added now.
    store.db.execute("DELETE FROM last_import")
    for table in TABLES:
        rows = records[table] if table != "rosters" else []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            with _short_turn(store):
                for row in rows[start : start + _ROWS_AT_ONCE]:
                    steps[table](row) if table in steps else adding.add(table, row)
    library.catch_up(store)
    if adding.has_disputed_columns:
        # Once open, the codes are not replayed while the store is locked.
        attempts(store.hand_ins(), library)
        judge_again(store, library)
    return adding.receipt


@contextmanager
def _short_turn(store: Store) -> Iterator[None]:
    """SQLite keeps no queue, so students' saves need a gap in which to find the store free."""
    started = time.monotonic()
    with store.transaction():
        yield
    if store.folder:
        time.sleep(time.monotonic() - started)


class _Adding:
    def __init__(self, store: Store, rosters: list[Row]) -> None:
        self._store, self._forms = store, KeptForms(store)
        self.receipt, self.has_disputed_columns = Receipt(), False
        self._rosters: dict[str, list[Person]] = defaultdict(list)
        for row in rosters:
            self._rosters[row["class"]].append(_person(row))
        here = store.hand_ins()
        self._sent = {(one.code, one.person) for one in here}
        self._has_work = {one.class_name for one in here}
        self._class_of = {one.alias: one.class_name for one in here}
        # What the records' classes, forms and forms' rows are known by in the store.
        self._names: dict[str, str] = {}
        self._form_ids: dict[int, int] = {}
        self._row_ids: dict[int | None, int | None] = {None: None}

    def add(self, table: str, row: Row) -> bool:
        """False if it was there already."""
        row = row.copy()
        if "class" in row:
            row["class"] = self._class_for(row)
        if "form_row" in row:
            row["form_row"] = self._row_ids[row["form_row"]]
        places = ", ".join("?" * len(row))
        query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places}) ON CONFLICT DO NOTHING"
        return bool(self._store.db.execute(query, [*row.values()]).rowcount)

    def _class_for(self, row: Row) -> str:
        """A student stays in one class, which may have been renamed since."""
        return self._class_of.get(row.get("alias", "")) or self._names[row["class"]]

    def add_class(self, row: Row) -> None:
        store = self._store
        store.add_class(name := store.class_like(row["class"]))
        self._names[row["class"]] = name
        self.receipt.classes.append(name)
        store.set_roster(name, store.roster(name) or self._rosters[row["class"]])
        scheme = msgspec.convert({key: row[key] for key in Scheme.__struct_fields__}, Scheme)
        Schemes(store).restore(name, scheme, had_work=name in self._has_work)

    def add_form(self, row: Row) -> None:
        parts = {key: msgspec.json.decode(row[key]) for key in Form.__struct_fields__}
        theirs = msgspec.convert(parts, Form, str_keys=True)
        ours = self._forms.get(theirs.titles)
        roles = ours.roles or theirs.roles
        if theirs.roles not in (roles, ()):
            # With no roles, every row is read again.
            roles, self.has_disputed_columns = (), True
        self._forms.keep(Form(theirs.titles, roles, theirs.chosen | ours.chosen))
        self._form_ids[row["id"]] = self._id("forms", titles=row["titles"])

    def add_form_row(self, row: Row) -> None:
        form = self._form_ids[row["form"]]
        if not (row_id := self._id("form_rows", form=form, cells=row["cells"])):
            self.add("form_rows", row | {"id": None, "form": form})
            row_id = self._id("form_rows", form=form, cells=row["cells"])
        self._row_ids[row["id"]] = row_id

    def add_hand_in(self, row: Row) -> None:
        is_new = (row["code"], _person(row)) not in self._sent
        is_added = (is_new or row["form_row"] or row["member"]) and self.add("hand_ins", row)
        if is_new and not is_added:
            # A member has one code for a lesson. If it is another here, the further along counts.
            self.add("hand_ins", row | {"member": None})
        if row["reading"]:
            return
        number = len(self.receipt.accepted) + len(self.receipt.duplicate) + 1
        listed = FormRow("Restored work", number, person=_person(row))
        if is_new:
            self.receipt.accepted.append(listed)
        else:
            reason = f"This code is already in {self._class_for(row)}."
            self.receipt.duplicate.append((listed, reason))

    def _id(self, table: str, **key: object) -> int:
        """0 if there is no such row."""
        query = f"SELECT id FROM {table} WHERE " + " AND ".join(f"{one} = :{one}" for one in key)
        found = self._store.db.execute(query, key).fetchone()
        return found[0] if found else 0


def _person(row: Row) -> Person:
    return Person(*(row[field] for field in _PERSON))
