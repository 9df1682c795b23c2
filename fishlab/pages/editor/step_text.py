"""A step's prose in the parts that a teacher edits: a heading, text, pictures and a folded note."""

import re
from base64 import b64encode
from dataclasses import dataclass, replace

from msgspec import structs

from fishlab.content.notebooks import ATTACHMENT
from fishlab.learning.sent.source import MAX_PICTURE_BYTES, LessonSource, picture_name
from fishlab.refusal import Refusal

_PICTURE = re.compile(r"!\[((?:[^\\\]]|\\.)*)\]\(attachment:([^\s)]+)\)")
_HEADING = re.compile("(#{1,2}) (.*)")
_FOLD, _FOLD_END = re.compile("<details><summary>(.*)</summary>"), "</details>"
# How each kind of picture begins.
_KINDS = {"png": b"\x89PNG", "jpeg": b"\xff\xd8\xff", "gif": b"GIF8", "webp": b"RIFF....WEBP"}


@dataclass(frozen=True)
class StepText:
    """Every space is kept, or the box that it is being typed in would lose it."""

    heading: str = ""
    # The signs before it.
    level: str = "##"
    text: str = ""
    # Each one's name, and what it shows.
    pictures: tuple[tuple[str, str], ...] = ()
    # None where there is no note.
    note_title: str | None = None
    note: str = ""

    @classmethod
    def of(cls, source: LessonSource, place: str) -> "StepText":
        rest, title, note = source.prose.get(place, []).copy(), None, ""
        folds = [(n, found[1]) for n, one in enumerate(rest) if (found := _FOLD.fullmatch(one))]
        if folds and rest[-1] == _FOLD_END:
            start, title = folds[-1]
            rest, note = rest[:start], _typed(rest[start + 1 : -1])
        level, heading = "##", ""
        if rest and (opening := _HEADING.fullmatch(rest[0])):
            (level, heading), rest = opening.groups(), rest[1:]
        pictures: list[tuple[str, str]] = []
        while rest and (shown := _PICTURE.fullmatch(rest[-1])) and shown[2] in source.pictures:
            pictures.insert(0, (shown[2], re.sub(r"\\(.)", r"\1", shown[1])))
            rest.pop()
        return cls(heading, level, _typed(rest), tuple(pictures), title, note)

    def put_in(self, source: LessonSource, place: str) -> LessonSource:
        paragraphs = _paragraphs(self.text) if self.text else []
        # An empty one stops a heading that is being typed in the text from jumping out of its box.
        if self.heading or (paragraphs and _HEADING.fullmatch(paragraphs[0])):
            paragraphs.insert(0, f"{self.level} {self.heading}")
        for name, shows in self.pictures:
            escaped = re.sub(r"[][\\`<*_~&]", r"\\\g<0>", shows)
            paragraphs.append(f"![{escaped}](attachment:{name})")
        if self.note_title is not None:
            opening = f"<details><summary>{self.note_title}</summary>"
            paragraphs += opening, *_paragraphs(self.note), _FOLD_END
        prose = {key: one for key, one in (source.prose | {place: paragraphs}).items() if one}
        used = {name for one in prose.values() for name in ATTACHMENT.findall(" ".join(one))}
        pictures = {name: one for name, one in source.pictures.items() if name in used}
        return structs.replace(source, prose=prose, pictures=pictures)

    def with_picture(self, index: int, shows: str | None) -> "StepText":
        """None takes it out."""
        kept = () if shows is None else ((self.pictures[index][0], shows),)
        return replace(self, pictures=self.pictures[:index] + kept + self.pictures[index + 1 :])


def _paragraphs(typed: str) -> list[str]:
    """Markdown keeps a line break only after two spaces."""
    return [one.replace("\n", "  \n") for one in typed.split("\n\n")]


def _typed(paragraphs: list[str]) -> str:
    return "\n\n".join(one.replace("  \n", "\n") for one in paragraphs)


def with_picture_added(source: LessonSource, place: str, content: bytes) -> LessonSource:
    kinds = (kind for kind, start in _KINDS.items() if re.match(start, content, re.DOTALL))
    if not (kind := next(kinds, "")):
        raise Refusal("This browser cannot read that as a picture. Use a JPEG or a PNG.")
    address = f"data:image/{kind};base64,{b64encode(content).decode()}"
    if sum(map(len, [address, *source.pictures.values()])) * 3 // 4 > MAX_PICTURE_BYTES:
        raise Refusal(
            f"A lesson holds {MAX_PICTURE_BYTES // 1000} KB of pictures, and this one does not fit."
            " Remove another first."
        )
    text, name = StepText.of(source, place), picture_name(address)
    source = structs.replace(source, pictures=source.pictures | {name: address})
    return replace(text, pictures=(*text.pictures, (name, ""))).put_in(source, place)
