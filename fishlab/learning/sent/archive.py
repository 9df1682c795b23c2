"""The files of a lessons folder, out of a zip that anyone may have made, in any way."""

import re
import stat
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from fishlab.content.files import MAX_ZIP_BYTES, bounded_text
from fishlab.content.glossary import GLOSSARY_FILE
from fishlab.content.shipped import shipped_ids
from fishlab.refusal import Refusal
from fishlab.words import Phrase

MAX_UNZIPPED_BYTES = 10_000_000
MAX_ENTRIES = 2000
MAX_DATA_FILES, MAX_DATA_BYTES = 60, 1_000_000
# Of a lesson or an edition. It is safe as a file's name, and between quotation marks in Python.
NAME = r"\w[\w .-]{0,59}"

# Notepad adds .txt to a name, and hides it.
_DATA_FILE = r"data/((lessons|quizzes|editions)/[^/]+|glossary)\.toml(\.txt)?"
_IN_DATA = re.compile(rf"(?P<root>.*/|){_DATA_FILE}")
_PROSE = re.compile(r"(?P<root>.*/|)(?P<id>[^/]+)\.(ipynb|guide\.md)")
_ENTRY_SIGNATURE, _ENCRYPTED = b"PK\1\2", 1
_ORDINARY = ZIP_STORED, ZIP_DEFLATED
_LONGEST_PATH = 500

_DAMAGED = Phrase("{file} is cut short or damaged. Download it again.")
_OVER_THE_LIMIT = {
    "zip": Phrase("{file} is over the limit of {most} MB.", most=MAX_ZIP_BYTES // 10**6),
    "unzipped": Phrase(
        "{file} is over the limit of {most} MB unzipped.", most=MAX_UNZIPPED_BYTES // 10**6
    ),
    "entries": Phrase("{file} is over the limit of {most} files.", most=MAX_ENTRIES),
    "data": Phrase(
        "{file} is over the limit of {most} plans, quizzes and editions, or {size} MB of them.",
        most=MAX_DATA_FILES,
        size=MAX_DATA_BYTES // 10**6,
    ),
}


def files_in(content: bytes, name: str) -> dict[str, bytes]:
    """Only those that a `Catalogue` reads, by their places in its folder."""
    if len(content) > MAX_ZIP_BYTES:
        raise Refusal(_OVER_THE_LIMIT["zip"](file=name))
    if not content.startswith(b"PK"):
        raise Refusal(Phrase("{file} is not a lesson file. Those end in .zip.", file=name))
    # Counted in the bytes, since a zip can lie about it, and listing a great many is slow.
    if content.count(_ENTRY_SIGNATURE) > MAX_ENTRIES:
        raise Refusal(_OVER_THE_LIMIT["entries"](file=name))
    try:
        return _Archive(ZipFile(BytesIO(content)), name).files()
    except Refusal:
        raise
    # A damaged zip can raise nearly anything, from zlib's errors to a seek before its start.
    except Exception:
        raise Refusal(_DAMAGED(file=name)) from None


class _Archive:
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self._entries = [(path, one) for one in archive.infolist() if (path := self._path(one))]
        self._allowance = MAX_UNZIPPED_BYTES

    def files(self) -> dict[str, bytes]:
        self._check_its_list()
        root = self._root()
        inside = [(path[len(root) :], one) for path, one in self._entries if path.startswith(root)]
        has_data = any(_IN_DATA.fullmatch(path) for path, _ in self._entries)
        data = list(self._data(inside) if has_data else self._loose_data())
        ids = {*shipped_ids("lessons")}
        ids |= {PurePosixPath(place).stem for place, _ in data if "/lessons/" in place}
        wanted = {"unit.guide.md", *(one + end for one in ids for end in (".ipynb", ".guide.md"))}
        prose = [(place, self._read(one)) for place, one in inside if place in wanted]
        files, seen = {}, set()
        for place, content in data + prose:
            # Windows and macOS take names that differ only in case for one file.
            if place.casefold() in seen:
                twice = Phrase("{file} has two copies of {part}. Zip it with only one.")
                raise Refusal(twice(file=self._name, part=place))
            seen.add(place.casefold())
            files[place] = content
        return files

    def _check_its_list(self) -> None:
        """No checksum covers it, and damage there could hide a file, and so a teacher's edits."""
        for entry in self._archive.infolist():
            if _ENTRY_SIGNATURE in entry.comment:
                raise Refusal(_DAMAGED(file=self._name))
            # This compares the name in the list with the one beside the file.
            if entry.compress_type in _ORDINARY and not entry.flag_bits & _ENCRYPTED:
                self._archive.open(entry).close()

    def _path(self, entry: ZipInfo) -> str:
        """Empty for a folder, and for what a computer keeps hidden beside someone's files."""
        path = entry.filename.replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if ".." in parts or re.match(r"/.|[A-Za-z]:", path):
            outside = Phrase("{file} names a file outside its own folder, so it was not opened.")
            raise Refusal(outside(file=self._name))
        is_hidden = any(part.startswith((".", "~$")) or part == "__MACOSX" for part in parts)
        is_skipped = is_hidden or path.endswith("/") or len(path) > _LONGEST_PATH
        return "" if is_skipped else "/".join(parts)

    def _root(self) -> str:
        """The folder that was zipped, which may be inside others, and have old copies inside it."""
        paths = [path for path, _ in self._entries]
        ours = shipped_ids("lessons")
        roots = {found["root"] for found in map(_IN_DATA.fullmatch, paths) if found}
        prose = [found for found in map(_PROSE.fullmatch, paths) if found]
        roots = roots or {found["root"] for found in prose if found["id"] in ours}
        root = min(roots or {found["root"] for found in prose}, key=len, default="")
        if others := sorted(one for one in roots if not one.startswith(root)):
            two = Phrase("{file} has two folders of lessons, {one} and {other}. Zip only one.")
            one, other = sorted([root, others[0]])
            raise Refusal(two(file=self._name, one=one, other=other))
        return root

    def _data(self, entries: list[tuple[str, ZipInfo]]) -> Iterator[tuple[str, bytes]]:
        found = [(place, one) for place, one in entries if re.fullmatch(_DATA_FILE, place)]
        self._count(found)
        return ((self._checked(place), self._read(one)) for place, one in found)

    def _loose_data(self) -> Iterator[tuple[str, bytes]]:
        """Someone has zipped just the files that they edited, without their folders."""
        found = [(path, one) for path, one in self._entries if path.endswith(".toml")]
        self._count(found)
        for path, entry in found:
            name, content = path.rpartition("/")[2], self._read(entry)
            yield self._checked(_place_of(name, bounded_text(content, name))), content

    def _count(self, data_files: list[tuple[str, ZipInfo]]) -> None:
        size = sum(entry.file_size for _, entry in data_files)
        if len(data_files) > MAX_DATA_FILES or size > MAX_DATA_BYTES:
            raise Refusal(_OVER_THE_LIMIT["data"](file=self._name))

    def _checked(self, place: str) -> str:
        """To pass over it would lose a teacher's edits without a word."""
        if not re.fullmatch(rf"{NAME}\.toml", place.rpartition("/")[2]):
            misnamed = Phrase(
                "{file} has a file that fishlab cannot use, {part}. Rename it with only letters,"
                " digits and hyphens before .toml, or remove it."
            )
            raise Refusal(misnamed(file=self._name, part=place[:120]))
        return place

    def _read(self, entry: ZipInfo) -> bytes:
        if entry.flag_bits & _ENCRYPTED:
            locked = Phrase("{file} has a password. Zip it again without one.")
            raise Refusal(locked(file=self._name))
        # Python unpacks the other kinds all at once, however large they turn out to be.
        if entry.compress_type not in _ORDINARY:
            unusual = Phrase("{file} is compressed in an unusual way. Make an ordinary zip of it.")
            raise Refusal(unusual(file=self._name))
        if stat.S_ISLNK(entry.external_attr >> 16):
            shortcut = Phrase("{file} has only a shortcut to {part}. Zip the file itself.")
            raise Refusal(shortcut(file=self._name, part=entry.filename))
        self._allowance -= entry.file_size
        if self._allowance < 0:
            raise Refusal(_OVER_THE_LIMIT["unzipped"](file=self._name))
        with self._archive.open(entry) as file:
            # With no size to stop at, it would unpack all before it noticed a false header.
            return file.read(entry.file_size + 1)


def _place_of(name: str, text: str) -> str:
    if name == "glossary.toml":
        return GLOSSARY_FILE
    if re.search(r"(?m)^[ \t]*+edition[ \t]*+=", text):
        return f"data/lessons/{name}"
    has_questions = re.search(r"(?m)^[ \t\[]*+questions\b", text)
    is_a_quiz = has_questions or name.removesuffix(".toml") in shipped_ids("lessons")
    return f"data/{'quizzes' if is_a_quiz else 'editions'}/{name}"
