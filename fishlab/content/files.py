"""Reading files as people really save them, and saying plainly what is wrong with one."""

import re
import textwrap
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from fishlab.paths import DATA, LESSONS
from fishlab.refusal import Refusal
from fishlab.words import Phrase

T = TypeVar("T")

MAX_FILE_BYTES = 200_000
# Of a lesson file.
MAX_ZIP_BYTES = 5_000_000
MAX_KEY_PARTS = 20
TOML_FORMAT, LESSON_FORMAT = 1, 2

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# What word processors and TextEdit put in place of the characters that were typed.
_SUBSTITUTES = {"−": "-", "–": "-", "\u00a0": " ", "\u200b": "", "\ufeff": ""}
# No string starts at an escaped quote, or a line of them would be scanned again from each.
_STRING = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
_STRING_OR_SUBSTITUTE = re.compile(
    rf'{_STRING}|[“”„"](?P<curly>[^“”„"\n]++)[“”"]|' + "|".join(_SUBSTITUTES)
)
# Chat programs put these around a file.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_KEY_PART = rf"""(?:(?<![\w-])[\w-]++|{_STRING}|'[^'\n]*+')"""
# tomllib's time and memory grow with the square of a key's length. Keys start lines or follow { ,
_LONG_KEY = re.compile(
    rf"(?:^[ \t]*+\[{{0,2}}|[{{,])(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{MAX_KEY_PARTS}}}", re.MULTILINE
)
_PLAIN_WORDS = {
    "Object contains unknown field": "unknown field",
    "Object missing required field": "missing field",
    "Invalid enum value": "unknown value",
    "Invalid value": "unknown value",
    "Expected": "expected",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


class ContentError(Refusal):
    """A mistake in a file, worded for the person who wrote it."""

    def __init__(self, origin: str, field: str, problem: str) -> None:
        super().__init__(origin, field, problem)

    def __str__(self) -> str:
        origin, field, problem = self.args
        field = re.sub(r"\[(\d+)\]", lambda index: f" (item {int(index[1]) + 1})", field)
        return ": ".join(filter(None, (origin, field, problem)))

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, since the fault is not in the code."""
        return [str(self)]


def decode(raw: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows bytes."""
    return raw.decode(encoding_of(raw), errors="replace")


def encoding_of(raw: bytes) -> str:
    # Its models take 50 MB, which a page that opens nobody's file can do without.
    import chardet

    found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"


def read_text(path: Path) -> str:
    try:
        if DATA in path.parents or path.parent == LESSONS:
            return path.read_text("utf-8-sig")
        with path.open("rb") as file:
            return bounded_text(file.read(MAX_FILE_BYTES + 1), path.name)
    except OSError as error:
        raise ContentError(str(path), "", f"cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise ContentError(str(path), "", "is part of fishlab, so save it as UTF-8") from None


def bounded_text(raw: bytes, origin: str) -> str:
    _check_size(raw, origin)
    return re.sub(r"\r\n?", "\n", decode(raw))


def _check_size(content: str | bytes, origin: str) -> None:
    if len(content) > MAX_FILE_BYTES:
        raise ContentError(origin, "", f"is over the limit of {MAX_FILE_BYTES // 1000} KB")


def parse_toml(text: str, origin: str) -> dict[str, Any]:
    return versioned_toml(text, origin, TOML_FORMAT)[1]


def versioned_toml(text: str, origin: str, newest: int) -> tuple[int, dict[str, Any]]:
    """Its `format`, which is 0 if it names none, and the rest of it."""
    _check_size(text, origin)
    table = _toml_table(text, origin)
    if (version := convert(table.pop("format", 0), int, origin, "format")) > newest:
        problem = f"{version} is from a newer fishlab; this one reads up to {newest}"
        raise ContentError(origin, "format", problem)
    return version, table


def _toml_table(text: str, origin: str) -> dict[str, Any]:
    try:
        try:
            return _loads(text)
        except tomllib.TOMLDecodeError:
            return _loads(_STRING_OR_SUBSTITUTE.sub(_as_typed, _FENCE.sub("", text)))
    except RecursionError:
        raise ContentError(origin, "", "is nested too deeply") from None
    except ValueError as error:
        raise ContentError(
            origin, "", f"is not valid TOML: {error}{_advice(text, error)}"
        ) from None


def _loads(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise Refusal(f"a dotted key has over {MAX_KEY_PARTS} parts")
    return tomllib.loads(text)


def _advice(text: str, error: ValueError) -> str:
    found = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1].strip()[:2000] if found else ""
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        hint = "Write true and false in lowercase. "
    elif len(re.findall(r'(?<!\\)["“”]', line)) % 2:
        hint = "A quotation mark is missing. "
    elif re.search(r'\w\s"\w', line):
        hint = "Inside quotation marks, use 'single' ones. "
    else:
        hint = ""
    return f". {hint}The line is: {textwrap.shorten(line, 160)}" if line else ""


def _as_typed(found: re.Match[str]) -> str:
    return f'"{found["curly"]}"' if found["curly"] else _SUBSTITUTES.get(found[0], found[0])


def versioned_json(
    raw: str | bytes, shape: type[T], noun: str | Phrase, format_id: str, newest: int
) -> T:
    """One of our stored formats, each an object with a `format` and a `version`."""
    text = decode(raw) if isinstance(raw, bytes) else raw.lstrip("\ufeff")
    foreign = Phrase("This is not a fishlab {file}.", file=noun)
    try:
        # Unlike Python's own reader, this refuses half a character, which could not be stored.
        table = msgspec.json.decode(text)
    except (ValueError, RecursionError):
        damaged = Phrase("The {file} is cut short or damaged. Try another copy of it.", file=noun)
        raise Refusal(damaged if format_id in text else foreign) from None
    if not isinstance(table, dict) or table.get("format") != format_id:
        raise Refusal(foreign)
    if isinstance(version := table.get("version"), int) and version > newest:
        raise Refusal(
            Phrase(
                "The {file} is from a newer fishlab (format {version}; this one reads up to"
                " {newest}). Update fishlab to open it.",
                file=noun,
                version=version,
                newest=newest,
            )
        )
    return convert(table, shape, f"The {noun} is damaged")


def convert(table: object, shape: type[T], origin: str, field: str = "") -> T:
    try:
        return msgspec.convert(table, shape, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at ")
        for jargon, plain in _PLAIN_WORDS.items():
            problem = problem.replace(jargon, plain)
        if "regex '^[a-z0-9]" in problem:
            problem = "use lowercase letters, digits and hyphens, 40 at most"
        if "regex '^\\\\w" in problem:
            problem = "must start with a letter or a digit"
        if problem.startswith("unknown") and not problem.islower():
            problem += " (these names are in lowercase)"
        inner = place.rpartition("$")[2].rstrip("`").replace("[...]", "")
        raise ContentError(origin, (field + inner).lstrip("."), problem) from None
