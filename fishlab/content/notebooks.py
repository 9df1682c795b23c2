"""A lesson's notebook, read without running it: its prose, and the steps that it shows."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from fishlab.content.shipped import digest, revisions, shipped_file

MAX_NOTEBOOK_BYTES = 20_000_000
_TOO_LARGE = f"it is over the limit of {MAX_NOTEBOOK_BYTES // 10**6} MB"
# Where the prose that belongs to no step is: above the bar of steps, and below the last step.
ABOVE, BELOW = "^", "$"
# A picture as a notebook's Markdown names it, and as its prose holds it once it has been read.
ATTACHMENT = re.compile(r"""attachment:([^\s)"']+)""")
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/]+=*")

_OPENING = r"""fishlab\.lesson\(\s*["']([^"']+)["'](?:\s*,\s*revision\s*=\s*(\d{1,2}))?\s*\)"""
_STEP = r"""\.step\(\s*["']([^"']+)["']\s*\)"""
_OUR_CELL = re.compile(
    rf"(import fishlab\s*)?(lesson\s*=\s*{_OPENING}\s*)?(lesson({_STEP})?)?", re.ASCII
)


class Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    attachments: dict[str, dict[str, str | list[str]]] = {}

    @property
    def text(self) -> str:
        return "".join(self.source)

    @property
    def code(self) -> str:
        return "\n".join(line.partition("#")[0].strip() for line in self.text.splitlines()).strip()

    @property
    def is_own_code(self) -> bool:
        """It does more than open the lesson or show a step."""
        return self.cell_type == "code" and not _OUR_CELL.fullmatch(self.code)

    @property
    def place(self) -> str:
        """For a code cell, where the prose before it belongs. Empty if that goes on after it."""
        step = re.search(_STEP, code := self.code)
        return step[1] if step else ABOVE if re.search(_OPENING, code) else ""


class Seal(msgspec.Struct, frozen=True):
    """A sent lesson's prose, kept in a notebook's metadata, where Voilà draws none of it."""

    version: Literal[1]
    edit: str
    prose: dict[str, list[str]]


class _Metadata(msgspec.Struct, frozen=True, omit_defaults=True):
    fishlab_seal: Seal | None = None


class _File(msgspec.Struct, omit_defaults=True):
    cells: list[Cell]
    metadata: _Metadata | None = None


@dataclass
class LessonNotebook:
    path: Path | None = None
    # Each cell's Markdown, by the step whose cell comes next.
    prose: dict[str, list[str]] = field(default_factory=dict)
    steps: list[str] = field(default_factory=list)
    lesson_id: str = ""
    revision: int | None = None
    needs_kernel: bool = False
    # Of its cells' sources, which running it does not change.
    digest: str = ""
    unreadable: str = ""
    # It came in a link or a file, so its prose is not trusted.
    is_sent: bool = False
    # For a sealed one, its lesson's `edit`.
    edit: str = ""

    def disagreements(self, lesson_id: str, steps: Sequence[str]) -> Iterator[str]:
        """One that names no step outright may be finding them in code, and is let be."""
        name = f"{lesson_id}.ipynb"
        if self.unreadable:
            yield f"{name} {self.unreadable}."
        if self.lesson_id not in ("", lesson_id):
            yield f"{name} opens “{self.lesson_id}”. Put “{lesson_id}” in its first cell."
        if not self.steps and (self.needs_kernel or self.is_sent or not self.path):
            return
        yield from (missing_cell(lesson_id, steps, s) for s in steps if s not in self.steps)
        for step in dict.fromkeys(self.steps):
            if step not in steps:
                yield (
                    f"{name} has a cell for “{step}”, which is not one of {', '.join(steps)}."
                    + revision_advice(lesson_id, step)
                )
            elif self.steps.count(step) > 1:
                yield f"{name} has more than one cell for the step “{step}”."
        shown = [step for step in dict.fromkeys(self.steps) if step in steps]
        if shown != sorted(shown, key=steps.index):
            yield f"{name} has its steps out of order. They go: {', '.join(steps)}."


def missing_cell(lesson_id: str, steps: Sequence[str], step: str) -> str:
    before = steps[: steps.index(step)]
    place = f"after the one for “{before[-1]}”" if before else "before the other steps"
    return (
        f"{lesson_id}.ipynb has no cell for the step “{step}”."
        f' Add one with lesson.step("{step}"), {place}.'
    )


def revision_advice(lesson_id: str, step: str) -> str:
    """For a notebook that asks for a step which only an earlier revision has."""
    released = revisions("lessons", lesson_id)
    having = [
        revision
        for revision in released
        if step in read_notebook(shipped_file(f"{lesson_id}.ipynb", revision)).steps
    ]
    if not having or having[-1] == released[-1]:
        return ""
    return (
        f" If this notebook was written for revision {having[-1]}, say so in its first cell:"
        f' fishlab.lesson("{lesson_id}", revision={having[-1]}).'
    )


def read_notebook(path: Path) -> LessonNotebook:
    """A lesson's codes open without one, so its faults are noted and not raised."""
    if not path.is_file():
        return LessonNotebook()
    try:
        if path.stat().st_size > MAX_NOTEBOOK_BYTES:
            raise ValueError(_TOO_LARGE)
        cells = (file := _parsed(path)).cells
        markdown = _markdown(cells)
    except (OSError, ValueError, RecursionError) as error:
        problem = f"cannot be read as a notebook: {error}"
        return LessonNotebook(path, needs_kernel=True, unreadable=problem)
    notebook = LessonNotebook(path, digest=digest([(cell.cell_type, cell.text) for cell in cells]))
    waiting: list[str] = []
    for cell, text in zip(cells, markdown, strict=True):
        if cell.cell_type == "markdown":
            waiting.append(text)
        elif cell.cell_type == "code":
            _note_code(cell, notebook)
            if place := cell.place:
                notebook.prose[place], waiting = waiting, []
    notebook.prose[BELOW] = waiting
    if seal := file.metadata and file.metadata.fishlab_seal:
        notebook.prose, notebook.edit, notebook.is_sent = seal.prose, seal.edit, True
    return notebook


def cells_of(path: Path) -> list[Cell]:
    """For one that opens."""
    return _parsed(path).cells


def without_outputs(path: Path) -> bytes:
    """For publishing one that opens. What it showed when it was last run may be private."""
    return msgspec.json.encode(_parsed(path))


def _parsed(path: Path) -> _File:
    file = msgspec.convert(json.loads(path.read_bytes()), _File)
    # This fails on half of a character, which no page could show.
    msgspec.json.encode(file)
    return file


def _note_code(cell: Cell, notebook: LessonNotebook) -> None:
    notebook.needs_kernel |= cell.is_own_code
    notebook.steps += re.findall(_STEP, cell.code)
    if opening := re.search(_OPENING, cell.code):
        notebook.lesson_id, notebook.revision = opening[1], int(opening[2] or 0) or None


def _markdown(cells: list[Cell]) -> list[str]:
    """Each cell's text, with its pictures in it. A short file can show one picture many times."""
    texts, size = [], 0
    for cell in cells:
        pictures = {
            name: f"data:{media_type};base64,{''.join(''.join(data).split())}"
            for name, forms in cell.attachments.items()
            for media_type, data in forms.items()
        }
        pieces = ATTACHMENT.split(cell.text)
        pieces[1::2] = [pictures.get(name, "") for name in pieces[1::2]]
        if (size := size + sum(map(len, pieces))) > MAX_NOTEBOOK_BYTES:
            raise ValueError(_TOO_LARGE)
        texts.append("".join(pieces))
    return texts
