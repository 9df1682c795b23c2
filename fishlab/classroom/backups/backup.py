"""A class as one file, with the lessons that its codes need, and all classes as another."""

import re
import zlib
from collections import defaultdict
from contextlib import closing
from typing import Any, NamedTuple

import msgspec

from fishlab.classroom.backups.migrations.old_backups import rebuild
from fishlab.classroom.backups.rows import TABLES, Records, add_records, column_types, records_of
from fishlab.classroom.intake.importing import Receipt
from fishlab.classroom.reading.sheets import CLASSES, Allowance, Limit, TooLargeError
from fishlab.classroom.records.kept_forms import KeptForms
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.migrations.upgrades import replace_fingerprints
from fishlab.classroom.records.safekeeping import is_whole
from fishlab.classroom.records.schemes import Schemes
from fishlab.classroom.records.store import Pairing, Store
from fishlab.content.files import convert, decode, versioned_json
from fishlab.refusal import Refusal

MAX_BACKUP_BYTES = 100_000_000
_FILE = Limit(MAX_BACKUP_BYTES, f"{MAX_BACKUP_BYTES // 10**6} MB")
_UNPACKED = Limit(250_000_000, "250 MB unpacked")
_ROWS = Limit(250_000, "250,000 records")
_TYPES = {"TEXT": str, "INTEGER": int, "REAL": float}


class _Format(NamedTuple):
    noun: str
    id: str
    version: int


_ONE, _ALL = _Format("class file", "fishlab-class", 6), _Format("backup", "fishlab-classes", 4)
# The first version of each whose lessons are known by their identities.
_WITHOUT_FINGERPRINTS = {_ONE: 5, _ALL: 3}


class _File(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    format: str
    version: int
    # Of the one class, for whoever looks inside.
    name: str = ""
    # Their JSON in zlib's format, whose checksum shows any damage. They are database version 7's.
    records: bytes


def export_classes(store: Store, library: Library) -> str:
    try:
        return _written(_ALL, records_of(store, library))
    except TooLargeError as error:
        raise Refusal(
            f"One backup of all these classes could not be restored. {error}"
            " Export them one at a time, under Add work."
        ) from None


def export_class(name: str, store: Store, library: Library) -> str:
    if name not in store.classes():
        raise Refusal("That class is no longer here.")
    return _written(_ONE, records_of(store, library, name), name)


def restore(content: bytes, store: Store, library: Library) -> Receipt:
    """From either file. It adds to a class of the same name, and replaces nothing that is there."""
    Allowance().spend(_FILE, len(content))
    text = decode(content)
    kind = _ALL if re.search(rf'"format"\s*:\s*"{_ALL.id}"', text) else _ONE
    table = versioned_json(text, dict[str, Any], *kind)
    # It is tried in a store of its own, so that a damaged file changes nothing.
    trial = Store()
    with closing(trial.db):
        is_recent = table.get("version") in range(_WITHOUT_FINGERPRINTS[kind], kind.version + 1)
        if "records" in table or is_recent:
            records, rebuilt = _tried(table, kind, trial), Receipt()
        else:
            # Such a file does not say what a grade counts.
            Schemes(trial).keep_usual(Schemes(store).usual())
            rebuilt = rebuild(table, f"The {kind.noun} is damaged", trial, library)
        if not is_recent:
            replace_fingerprints(trial.db)
            records = records_of(trial, library)
        if not is_whole(trial.db):
            raise _damaged(kind)
    receipt = add_records(records, store, library)
    receipt.rejected = rebuilt.rejected
    return receipt


def _written(kind: _Format, records: Records, name: str = "") -> str:
    """Never a text that `restore` would refuse."""
    allowance = _weighed(records)
    _shorten_codes(records)
    allowance.spend(_UNPACKED, len(raw := msgspec.json.encode(records)))
    file = _File(format=kind.id, version=kind.version, name=name, records=zlib.compress(raw))
    allowance.spend(_FILE, len(content := msgspec.json.encode(file)))
    return content.decode()


def _weighed(records: Records) -> Allowance:
    allowance = Allowance()
    allowance.spend(CLASSES, len(records["class_schemes"]))
    allowance.spend(_ROWS, sum(map(len, records.values())))
    allowance.spend(_UNPACKED, sum(len(row["code"]) for row in records["hand_ins"]))
    return allowance


def _tried(table: dict[str, Any], kind: _Format, trial: Store) -> Records:
    packed = convert(table, _File, f"The {kind.noun} is damaged").records
    try:
        raw = (unpacking := zlib.decompressobj()).decompress(packed, _UNPACKED.most + 1)
        Allowance().spend(_UNPACKED, len(raw))
        if not unpacking.eof:
            raise _damaged(kind)
        records = defaultdict(list, msgspec.json.decode(raw, type=Records))
        _weighed(records)
        _lengthen_codes(records)
        _check_types(records, trial)
        add_records(records, trial, Library())
        for form in (kept := KeptForms(trial)).of_class(None):
            kept.rows(form.titles)
        for row in records["pairings"]:
            msgspec.convert({"kind": row["kind"]}, Pairing)
    except TooLargeError:
        raise
    except (zlib.error, ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise _damaged(kind) from None
    return records


def _check_types(records: Records, store: Store) -> None:
    """SQLite takes anything anywhere. This also leaves only its own columns' names for queries."""
    for table in TABLES:
        types = {name: _TYPES[kind] for name, kind in column_types(store, table).items()}
        for row in records[table]:
            if not all(isinstance(value, types[name] | None) for name, value in row.items()):
                raise TypeError(table)


def _shorten_codes(records: Records) -> None:
    """Codes are most of a file, and do not compress. One from a form is given by its place."""
    cells = {row["id"]: row["cells"] for row in records["form_rows"]}
    for row in records["hand_ins"]:
        if row["code"] and (start := cells.get(row["form_row"], "").find(row["code"])) >= 0:
            row["code"] = start, start + len(row["code"])


def _lengthen_codes(records: Records) -> None:
    cells, allowance = {row["id"]: row["cells"] for row in records["form_rows"]}, Allowance()
    for row in records["hand_ins"]:
        if isinstance(row["code"], list):
            row["code"] = cells[row["form_row"]][slice(*row["code"])]
            allowance.spend(_UNPACKED, len(row["code"]))


def _damaged(kind: _Format) -> Refusal:
    return Refusal(f"The {kind.noun} is cut short or damaged. Try another copy of it.")
