"""A lesson's prose and steps as a notebook that runs in JupyterLab."""

import json
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, Literal, NamedTuple

from fishlab.content.notebooks import ABOVE, ATTACHMENT, BELOW, cells_of
from fishlab.content.shipped import shipped_file
from fishlab.learning.sent.source import LessonSource, paragraphs

_KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class _Piece(NamedTuple):
    kind: Literal["paragraph", "place", "code"]
    text: str


def notebook_of(source: LessonSource, steps: Sequence[str]) -> str:
    pieces = []
    for place in ABOVE, *steps, BELOW:
        pieces += [_Piece("paragraph", text) for text in source.prose.get(place, ())]
        pieces += [_Piece("place", place)] if place != BELOW else []
    pieces = _with_our_code(pieces, [*_our_pieces(source)])
    return notebook_text(_cells(pieces, source), title=f"{source.plan['title']} · fishlab")


def notebook_text(cells: Iterable[dict[str, Any]], **metadata: object) -> str:
    """Each cell has a `cell_type`, and a `source` in one piece. As JupyterLab saves one."""
    whole = []
    for number, cell in enumerate(cells, 1):
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
        usual = {"id": f"cell-{number}", "metadata": {}} | (
            unrun if cell["cell_type"] == "code" else {}
        )
        whole.append(usual | cell | {"source": cell["source"].splitlines(keepends=True)})
    file = {"cells": whole, "metadata": _KERNEL | metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(file, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def opening_code(lesson_id: str, revision: int | None) -> str:
    named = f", revision={revision}" if revision else ""
    return f'import fishlab\n\nlesson = fishlab.lesson("{lesson_id}"{named})\nlesson'


def _our_pieces(source: LessonSource) -> Iterator[_Piece]:
    if not source.revision:
        return
    for cell in cells_of(shipped_file(f"{source.id}.ipynb", source.revision)):
        if cell.cell_type == "markdown":
            yield from (_Piece("paragraph", text) for text in paragraphs(cell.text))
        else:
            yield _Piece("code", cell.text) if cell.is_own_code else _Piece("place", cell.place)


def _with_our_code(pieces: list[_Piece], ours: list[_Piece]) -> list[_Piece]:
    """The cells that students run stay beside the words that they followed, and in their order."""
    if not (code := [(n, piece) for n, piece in enumerate(ours) if piece.kind == "code"]):
        return pieces
    around = [piece for piece in ours if piece.kind != "code"]
    # For each number of our pieces, how many of the teacher's stand for them.
    counts = [0]
    matcher = SequenceMatcher(None, around, pieces, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        counts += [min(new_start + n + 1, new_end) for n in range(end - start)]
    merged, opened = pieces.copy(), pieces.index(_Piece("place", ABOVE)) + 1
    for earlier, (n, piece) in enumerate(code):
        merged.insert(max(counts[n - earlier], opened) + earlier, piece)
    return merged


def _cells(pieces: list[_Piece], source: LessonSource) -> Iterator[dict[str, Any]]:
    has_code, places_passed = any(piece.kind == "code" for piece in pieces), 0
    for is_prose, group in groupby(pieces, lambda piece: piece.kind == "paragraph"):
        if is_prose:
            # As in ours, so that JupyterLab gives away nothing about the steps to come.
            is_hidden = places_passed > 1 and not has_code
            yield _markdown("\n\n".join(piece.text for piece in group), source, is_hidden)
            continue
        for kind, text in group:
            if kind == "place":
                places_passed += 1
                opening = opening_code(source.id, source.revision)
                text = opening if text == ABOVE else f'lesson.step("{text}")'
            yield {"cell_type": "code", "source": text}


def _markdown(text: str, source: LessonSource, is_hidden: bool) -> dict[str, Any]:
    cell: dict[str, Any] = {"cell_type": "markdown", "source": text}
    for name in ATTACHMENT.findall(text):
        media_type, _, data = source.pictures[name].removeprefix("data:").partition(";base64,")
        cell.setdefault("attachments", {})[name] = {media_type: data}
    return cell | ({"metadata": {"jupyter": {"source_hidden": True}}} if is_hidden else {})
