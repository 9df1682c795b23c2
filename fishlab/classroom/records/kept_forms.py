"""The forms that have been imported: their rows, and what each column is taken for."""

from collections.abc import Mapping, Sequence

import msgspec

from fishlab.classroom.reading.forms import FormRow, Place
from fishlab.classroom.reading.roles import Role
from fishlab.classroom.records.store import Store

Titles = tuple[str, ...]
_cells = msgspec.json.Decoder(tuple[str, ...]).decode
_long_cells = msgspec.json.Decoder(dict[int, str]).decode


class Form(msgspec.Struct, forbid_unknown_fields=True):
    titles: Titles
    # Empty for a roster's, whose rows are not kept.
    roles: tuple[Role, ...] = ()
    # By column: the roles that the teacher gave.
    chosen: dict[int, Role] = {}


class KeptForms:
    def __init__(self, store: Store) -> None:
        self._db = store.db

    def get(self, titles: Titles) -> Form:
        return next(iter(self._where("titles = ?", _json(titles))), Form(titles))

    def of_class(self, class_name: str | None) -> list[Form]:
        """Those with rows in one class or, for None, in any."""
        return self._where(
            "id IN (SELECT form FROM form_rows WHERE class = coalesce(?, class))", class_name
        )

    def choices(self) -> dict[Titles, dict[int, Role]]:
        return {form.titles: form.chosen for form in self._where("chosen != ?", "{}")}

    def keep(self, form: Form) -> None:
        self._db.execute(
            "INSERT INTO forms (titles, roles, chosen) VALUES (?, ?, ?) ON CONFLICT (titles)"
            " DO UPDATE SET roles = excluded.roles, chosen = excluded.chosen",
            [_json(form.titles), _json(form.roles), _json(form.chosen)],
        )

    def choose(self, titles: Titles, column: int, role: Role) -> None:
        form = self.get(titles)
        form.chosen[column] = role
        self.keep(form)

    def rows(self, titles: Titles, most: int = -1) -> dict[int, tuple[str, FormRow]]:
        """By id, each with its class."""
        found = self._db.execute(
            "SELECT form_rows.id, class, file, number, cells, long_cells FROM form_rows"
            " JOIN forms ON forms.id = form WHERE titles = ? ORDER BY form_rows.id LIMIT ?",
            [_json(titles), most],
        )
        return {
            row_id: (name, FormRow(file, number, titles, _cells(cells), _long_cells(long_cells)))
            for row_id, name, file, number, cells, long_cells in found
        }

    def add_row(self, class_name: str, row: FormRow) -> int:
        """Returns its id. One that is kept already keeps its id."""
        query = "SELECT id FROM forms WHERE titles = ?"
        key = [self._db.execute(query, [_json(row.titles)]).fetchone()[0], _json(row.cells)]
        self._db.execute(
            "INSERT INTO form_rows (form, cells, class, file, number, long_cells)"
            " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (form, cells) DO UPDATE"
            " SET class = excluded.class,"
            " long_cells = coalesce(nullif(excluded.long_cells, '{}'), long_cells)",
            [*key, class_name, row.file, row.number, _json(row.long_cells)],
        )
        query = "SELECT id FROM form_rows WHERE form = ? AND cells = ?"
        return int(self._db.execute(query, key).fetchone()[0])

    def places_of(self, row: FormRow) -> list[Place]:
        """Where a row that is kept already is listed as rejected, or else its class."""
        found = self._db.execute(
            "SELECT coalesce(unread.class, form_rows.class), coalesce(lesson, '') FROM form_rows"
            " JOIN forms ON forms.id = form LEFT JOIN unread ON form_row = form_rows.id"
            " WHERE titles = ? AND cells = ? ORDER BY unread.rowid",
            [_json(row.titles), _json(row.cells)],
        )
        return [Place(*place) for place in found]

    def forget_unused(self) -> None:
        self._db.execute(
            "DELETE FROM forms WHERE chosen = '{}' AND id NOT IN (SELECT form FROM form_rows)"
        )

    def _where(self, condition: str, value: str | None) -> list[Form]:
        query = f"SELECT titles, roles, chosen FROM forms WHERE {condition} ORDER BY id"
        return [
            msgspec.json.decode(
                f'{{"titles": {titles}, "roles": {roles}, "chosen": {chosen}}}', type=Form
            )
            for titles, roles, chosen in self._db.execute(query, [value]).fetchall()
        ]


def _json(value: Sequence[str] | Mapping[int, str]) -> str:
    return msgspec.json.encode(value).decode()
