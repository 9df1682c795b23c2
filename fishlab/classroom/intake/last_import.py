"""What the last import changed, kept so that it can be taken back and nothing else with it."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct, field
from msgspec.structs import astuple, replace

from fishlab.classroom.intake.importing import give_roles
from fishlab.classroom.people import Person
from fishlab.classroom.reading.roles import Role
from fishlab.classroom.records.kept_forms import KeptForms, Titles
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import HandIn, Store, Unread
from fishlab.refusal import Refusal

Roles = tuple[Role, ...]


class _Row(Struct):
    """What adding a form's row a second time can change."""

    # Left out when it is stored, since the class may be renamed.
    class_name: str
    long_cells: str
    unread: list[tuple[str, Unread]] = field(default_factory=list)


class _Changes(Struct, omit_defaults=True):
    """In one class. They follow it when it is renamed, and go when it is deleted."""

    is_new: bool = False
    # Ids of forms' rows, which are never used twice.
    new_rows: list[int] = field(default_factory=list)
    # Those from no row, or from one that was here before.
    new_codes: list[HandIn] = field(default_factory=list)
    # As they were.
    changed_rows: dict[int, _Row] = field(default_factory=dict)
    # These two are before and after.
    roles: list[tuple[Titles, Roles, Roles]] = field(default_factory=list)
    rosters: tuple[list[Person], list[Person]] | None = None


class LastImport:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db

    @property
    def token(self) -> str:
        """Empty if there is nothing to undo. Another window may import while this one is open."""
        texts = [text for _, text in self._stored()]
        return str(zlib.crc32("".join(texts).encode())) if texts else ""

    def contents(self) -> tuple[int, list[str]]:
        """How many rows it added, and to which classes. With no rows, it was a roster."""
        changes = self._changes()
        rows = sum(len(one.new_rows) + len(one.new_codes) for _, one in changes)
        return rows, sorted({name for name, _ in changes})

    @contextmanager
    def recording(self, continues: str = "") -> Iterator[None]:
        """It becomes the last import if it changes anything, or part of that with this token."""
        with self._store.transaction():
            is_continued, earlier, before = self.token == continues, self._stored(), self._state()
            # A class that has only these rows counts as empty.
            self._db.execute("DELETE FROM last_import")
            yield
            changes = self._state().changes_since(before)
            records = earlier if is_continued or not changes else []
            records += [(name, msgspec.json.encode(one).decode()) for name, one in changes.items()]
            for name, text in records:
                query = "INSERT INTO last_import SELECT name, ? FROM classes WHERE name = ?"
                self._db.execute(query, [text, name])

    def undo(self, token: str, library: Library) -> bool:
        """Returns whether it kept marks that have been given since, for the work's return."""
        store = self._store
        with store.transaction():
            if not token or token != self.token:
                raise Refusal("That is no longer the last import. Nothing was changed.")
            changes, had_work = self._changes()[::-1], self._aliases()
            self._db.execute("DELETE FROM last_import")
            for name, one in changes:
                self._take_out(one)
                self._put_back(name, one)
            for _, one in changes:
                self._put_roles_back(one, library)
            gone = had_work - self._aliases()
            for alias in gone:
                self._db.execute("DELETE FROM pairings WHERE alias = ?", [alias])
            KeptForms(store).forget_unused()
            for name in {name for name, one in changes if one.is_new and store.is_empty(name)}:
                self._db.execute("DELETE FROM classes WHERE name = ?", [name])
            return any(alias in gone for (alias,) in self._db.execute("SELECT alias FROM marks"))

    def _take_out(self, changes: _Changes) -> None:
        for row_id in changes.new_rows:
            self._store.forget_reading(row_id, [])
            self._db.execute("DELETE FROM form_rows WHERE id = ?", [row_id])
        for one in changes.new_codes:
            self._db.execute(
                "DELETE FROM hand_ins WHERE code = ? AND member IS NULL AND (form_row = ?"
                " OR form_row IS NULL AND (name, email, number, login) = (?, ?, ?, ?) AND ?)",
                [one.code, one.form_row, *astuple(one.person)[:4], one.form_row is None],
            )

    def _put_back(self, name: str, changes: _Changes) -> None:
        store, classes = self._store, self._store.classes()
        for row_id, row in changes.changed_rows.items():
            query = "UPDATE form_rows SET class = ?, long_cells = ? WHERE id = ?"
            self._db.execute(query, [name, row.long_cells, row_id])
            self._db.execute("DELETE FROM unread WHERE form_row = ?", [row_id])
            for theirs, unread in row.unread:
                store.add_unread(theirs if theirs in classes else name, unread, row_id)
        if changes.rosters:
            before, after = changes.rosters
            imported = {*before, *after}
            merged_in = [person for person in store.roster(name) if person not in imported]
            store.set_roster(name, before + merged_in)

    def _put_roles_back(self, changes: _Changes, library: Library) -> None:
        for titles, before, after in changes.roles:
            if KeptForms(self._store).get(titles).roles == after:
                give_roles(titles, before, self._store, library)

    def _aliases(self) -> set[str]:
        return {alias for (alias,) in self._db.execute("SELECT alias FROM hand_ins")}

    def _stored(self) -> list[tuple[str, str]]:
        return self._db.execute("SELECT class, changes FROM last_import ORDER BY rowid").fetchall()

    def _changes(self) -> list[tuple[str, _Changes]]:
        found = []
        for name, text in self._stored():
            # A damaged one costs only the chance to undo it.
            with suppress(ValueError):
                found.append((name, msgspec.json.decode(text, type=_Changes)))
        return found

    def _state(self) -> "_State":
        store, query = self._store, "SELECT id, class, long_cells FROM form_rows"
        rows = {row_id: _Row(*rest) for row_id, *rest in self._db.execute(query)}
        for row_id, name, origin, reason, lesson, *person in self._db.execute(
            "SELECT form_row, class, origin, reason, lesson, name, email, number, login FROM unread"
            " ORDER BY class, lesson"
        ):
            if row_id in rows:
                rows[row_id].unread.append((name, Unread(origin, reason, Person(*person), lesson)))
        return _State(
            {name: store.roster(name) for name in store.classes()},
            rows,
            {(h.code, h.form_row or h.person): h for h in store.hand_ins()},
            {form.titles: form.roles for form in KeptForms(store).of_class(None)},
        )


class _State(Struct):
    """All that an import can change."""

    rosters: dict[str, list[Person]]
    rows: dict[int, _Row]
    codes: dict[tuple[str, int | Person], HandIn]
    roles: dict[Titles, Roles]

    def changes_since(self, before: "_State") -> dict[str, _Changes]:
        changes: dict[str, _Changes] = defaultdict(_Changes)
        for name, roster in self.rosters.items():
            if name not in before.rosters:
                changes[name].is_new = True
            if roster != before.rosters.get(name, []):
                changes[name].rosters = before.rosters.get(name, []), roster
        for row_id, row in self.rows.items():
            if not (was := before.rows.get(row_id)):
                changes[row.class_name].new_rows.append(row_id)
            elif was != row:
                name = was.class_name if was.class_name in self.rosters else row.class_name
                changes[name].changed_rows[row_id] = replace(was, class_name="")
        for key, one in self.codes.items():
            if key not in before.codes and (one.form_row is None or one.form_row in before.rows):
                changes[one.class_name].new_codes.append(one)
        for one_class in list(changes.values())[:1]:
            one_class.roles = [
                (titles, roles, self.roles[titles])
                for titles, roles in before.roles.items()
                if self.roles.get(titles, roles) != roles
            ]
        return changes
