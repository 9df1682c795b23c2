"""A lesson's notebook, read without running it: its prose, and the steps that it shows."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from fishlab.content.shipped import digest, revisions, shipped_file

MAX_NOTEBOOK_BYTES = 20_000_000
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


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    attachments: dict[str, dict[str, str | list[str]]] = {}

    @property
    def text(self) -> str:
        return "".join(self.source)


class _File(msgspec.Struct):
    cells: list[_Cell]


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

    def disagreements(self, lesson_id: str, steps: Sequence[str]) -> Iterator[str]:
        """One that names no step outright may be finding them in code, and is let be."""
        name = f"{lesson_id}.ipynb"
        if self.unreadable:
            yield f"{name} {self.unreadable}."
        if self.lesson_id not in ("", lesson_id):
            yield f"{name} opens “{self.lesson_id}”. Put “{lesson_id}” in its first cell."
        if not self.steps and (self.needs_kernel or not self.path):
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
            raise ValueError(f"it is over the limit of {MAX_NOTEBOOK_BYTES // 10**6} MB")
        cells = _parsed(path).cells
    except (OSError, ValueError, RecursionError) as error:
        problem = f"cannot be read as a notebook: {error}"
        return LessonNotebook(path, needs_kernel=True, unreadable=problem)
    notebook = LessonNotebook(path, digest=digest([(cell.cell_type, cell.text) for cell in cells]))
    waiting: list[str] = []
    for cell in cells:
        if cell.cell_type == "markdown":
            waiting.append(_markdown(cell))
        elif cell.cell_type == "code" and (shown := _read_code(cell.text, notebook)):
            notebook.prose[shown], waiting = waiting, []
    notebook.prose[BELOW] = waiting
    return notebook


def without_outputs(path: Path) -> bytes:
    """For publishing one that opens. What it showed when it was last run may be private."""
    return msgspec.json.encode(_parsed(path))


def _parsed(path: Path) -> _File:
    file = msgspec.convert(json.loads(path.read_bytes()), _File)
    # This fails on half of a character, which no page could show.
    msgspec.json.encode(file)
    return file


def _read_code(source: str, notebook: LessonNotebook) -> str:
    """Notes what the cell opens, and returns the step that it shows, if any."""
    code = "\n".join(line.partition("#")[0].strip() for line in source.splitlines()).strip()
    notebook.needs_kernel |= not _OUR_CELL.fullmatch(code)
    notebook.steps += (steps := re.findall(_STEP, code))
    if opening := re.search(_OPENING, code):
        notebook.lesson_id, notebook.revision = opening[1], int(opening[2] or 0) or None
    return steps[0] if steps else ABOVE if opening else ""


def _markdown(cell: _Cell) -> str:
    pictures = {
        name: f"data:{media_type};base64,{''.join(''.join(data).split())}"
        for name, forms in cell.attachments.items()
        for media_type, data in forms.items()
    }
    return ATTACHMENT.sub(lambda one: pictures.get(one[1], ""), cell.text)
