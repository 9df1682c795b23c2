"""Finding an edition and building it from its numbers, our wording and any overrides."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Union

from msgspec import Meta, Struct, defstruct
from msgspec.structs import asdict

from fishlab.content.checks import edition_mistakes
from fishlab.content.files import ContentError, convert, parse_toml, read_text
from fishlab.content.shipped import revisions, shipped_ids, shipped_table
from fishlab.engine.edition import Actions, Card, Edition, Goal, Species
from fishlab.engine.mechanism import Mechanism
from fishlab.engine.mechanisms import MECHANISMS
from fishlab.refusal import Refusal
from fishlab.words import Phrase

# What a page, call, command or link means when it names none. Whatever is stored names its own.
DEFAULT_EDITION = "food-web"
# The board game as its designers published it.
ORIGINAL_EDITIONS = "indonesia", "barrier-reef"
# What the first screen shows. The rest are under "More editions".
FIRST_EDITIONS = DEFAULT_EDITION, *ORIGINAL_EDITIONS
# Merging these would leave no way to take an ingredient or a fish out.
_REPLACED_WHOLE = ("recipe", "need", "ratio")
_WORDED = (
    ("species", Species, "species.toml"),
    ("cards", Card, "events.toml"),
    ("goals", Goal, "goals.toml"),
)


class EditionRef(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One of ours by id and revision, or someone's own by its whole text."""

    id: str
    revision: int
    text: str | None = None


def edition_ids() -> list[str]:
    rest = set(shipped_ids("editions")) - {*FIRST_EDITIONS}
    return [*FIRST_EDITIONS, *sorted(rest, key=lambda name: (is_prototype(name), name))]


def is_prototype(name: str) -> bool:
    return bool(shipped_table(f"editions/{name}.toml").get("prototype"))


def shipped_edition(name: str) -> EditionRef:
    """The current revision. Never reads a path, so the name may come from a link or a save."""
    if not (released := revisions("editions", name)):
        raise Refusal(
            Phrase(
                "There is no edition {name}. Choose from: {known}.",
                name=repr(name),
                known=", ".join(edition_ids()),
            )
        )
    return EditionRef(name, released[-1])


def named_edition(named: str) -> EditionRef | None:
    """As a file names one of ours: "classroom@2", or "classroom" for the current revision."""
    name, _, number = named.partition("@")
    fitting = [one for one in revisions("editions", name) if number in ("", str(one))]
    return EditionRef(name, fitting[-1]) if fitting else None


def shipped_species() -> dict[str, Species]:
    """Each as the original game has it, if it does: later editions' cards speak of their rules."""
    found: dict[str, Species] = {}
    for name in (*ORIGINAL_EDITIONS, *edition_ids()):
        for key, species in load_edition(shipped_edition(name)).species.items():
            found.setdefault(key, species)
    return found


def find_edition(name_or_path: str | PathLike[str]) -> EditionRef:
    if not isinstance(name_or_path, str | PathLike):
        raise Refusal(f"An edition is an id or a file's path, not {name_or_path!r}.")
    path = Path(name_or_path)
    if isinstance(name_or_path, str) and (
        name_or_path in shipped_ids("editions") or not (path.suffix or path.is_file())
    ):
        return shipped_edition(name_or_path)
    return own_edition(path.name, read_text(path))


def own_edition(file_name: str, text: str) -> EditionRef:
    edition = _build(_own_table(text, file_name), file_name)
    return EditionRef(Path(file_name).stem, edition.revision, text)


def _own_table(text: str, origin: str) -> dict[str, Any]:
    try:
        return _parsed(text)
    except ContentError as error:
        raise ContentError(origin, *error.args[1:]) from None


@lru_cache(maxsize=4)
def _parsed(text: str) -> dict[str, Any]:
    """Opening a lesson reads its edition several times. Nobody may change the table."""
    return parse_toml(text, "")


def load_edition(ref: EditionRef, overrides: Mapping[str, Any] | None = None) -> Edition:
    """`overrides` has the shape of an edition file and replaces only the values that it names."""
    if ref.text is not None:
        table = _own_table(ref.text, ref.id)
    elif not 1 <= ref.revision <= shipped_edition(ref.id).revision:
        raise Refusal(
            Phrase(
                "This fishlab does not have revision {revision} of {name}. Update fishlab.",
                revision=ref.revision,
                name=repr(ref.id),
            )
        )
    elif overrides:
        table = _table_of(ref)
    else:
        return _shipped_as_is(ref)
    if not isinstance(overrides, Mapping | None):
        raise Refusal(f"Changes must be a dict in the shape of an edition file, not {overrides!r}.")
    return _build(_changed(_with_its_base(table, ref.id), overrides or {}, ref.id, ref.id), ref.id)


def _table_of(ref: EditionRef) -> dict[str, Any]:
    return shipped_table(f"editions/{ref.id}.toml", ref.revision)


@cache
def _shipped_as_is(ref: EditionRef) -> Edition:
    return _build(_table_of(ref), ref.id)


def _build(table: dict[str, Any], origin: str) -> Edition:
    table = _with_its_base(table, origin).copy()
    for section, shape, wording_file in _WORDED:
        if isinstance(table.get(section), dict):
            wording = shipped_table(wording_file)
            # One at a time, so that a mistake is reported with its card's or species' id.
            table[section] = {
                key: read_entry(_worded(wording.get(key), entry), shape, origin, f"{section}.{key}")
                for key, entry in table[section].items()
            }
    if "added" in table:
        raise ContentError(origin, "", "unknown field `added`")
    table["added"] = _added_tables(table, origin)
    edition = convert(table, Edition, origin)
    for field, problem in edition_mistakes(edition):
        raise ContentError(origin, field, problem)
    return edition


def read_entry(entry: object, shape: type[Any], origin: str, field: str) -> Any:
    """A species, card or goal. A card's effects may be any mechanism's."""
    written = _written_card(*MECHANISMS) if shape is Card else shape
    return shape(**asdict(convert(entry, written, origin, field)))


@cache
def _written_card(*mechanisms: Mechanism) -> type[Any]:
    effect: Any = Union[*(kind for one in mechanisms for kind in one.effects)]
    effects = Annotated[tuple[effect, ...], Meta(max_length=9)]
    return defstruct("Card", [("effects", effects)], bases=(Card,), frozen=True)


def _added_tables(table: dict[str, Any], origin: str) -> dict[str, Any]:
    """Takes out the mechanisms' tables that an `Edition` has no field for."""
    added = {}
    if isinstance(table.get("actions"), dict):
        table["actions"] = table["actions"].copy()
    for mechanism in MECHANISMS:
        for path, shape in mechanism.tables.items():
            section, _, key = path.rpartition(".")
            holder, usual = (table.get(section), Actions) if section else (table, Edition)
            if isinstance(holder, dict) and key in holder and key not in usual.__struct_fields__:
                added[path] = convert(holder.pop(key), shape, origin, path)
    return added


def _worded(ours: dict[str, Any] | None, entry: Any) -> Any:
    """A renamed species is another animal, of which our facts and sources would be false."""
    name = entry.get("name") if isinstance(entry, dict) else None
    if name and ours and name != ours.get("name", name):
        ours = {"short_name": name, "picture": ours["picture"], "colour": ours["colour"]}
    return merged(ours, entry)


def _with_its_base(table: dict[str, Any], origin: str) -> dict[str, Any]:
    """Fills in from the edition that it is `based_on`."""
    if "based_on" not in table:
        return table
    own = table.copy()
    name = convert(own.pop("based_on"), str, origin, "based_on")
    # A save holds this text, and must replay the same after the base is revised.
    if not (ref := named_edition(name if "@" in name else f"{name}@1")):
        raise ContentError(origin, "based_on", f"{name!r} is not one of {', '.join(edition_ids())}")
    return _changed(_with_its_base(_table_of(ref), name), own, name, origin)


def _changed(
    base: dict[str, Any], changes: Mapping[str, Any], name: str, origin: str
) -> dict[str, Any]:
    """`base`, which is the edition `name`, less the parts listed in the changes' `without`."""
    own = dict(changes)
    if left_out := convert(own.pop("without", []), list[str], origin, "without"):
        base = deepcopy(base)
    for path in left_out:
        section, _, key = path.rpartition(".")
        if (
            not isinstance(holder := base.get(section) if section else base, dict)
            or key not in holder
        ):
            raise ContentError(origin, "without", f"{name} has no {path!r}")
        del holder[key]
    return dict(merged(base, own))


def merged(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, Mapping)):
        return changes
    return base | {
        key: value if key in _REPLACED_WHOLE else merged(base.get(key), value)
        for key, value in changes.items()
    }
