"""Reads a lesson file: a zip of a folder, as `fishlab lessons` lays one out."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fishlab.content.lessons import Lesson
from fishlab.content.notebooks import cells_of
from fishlab.content.shipped import revisions, shipped_file
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.archive import MAX_DATA_BYTES, files_in
from fishlab.learning.sent.packing import MAX_NESTING, is_too_deep
from fishlab.learning.sent.source import LessonSource, is_edited, lesson_from, source_of
from fishlab.refusal import Refusal
from fishlab.words import Phrase

# Each list or table in a notebook takes far more memory than it does text.
MAX_BRACKETS = 200_000
_NO_CHANGES = Phrase("{file} has no changes to fishlab’s own lessons, so you do not need it.")
_ONLY_CODE = Phrase("{file} changes only code cells, and code from a lesson file is never run.")


class Found(NamedTuple):
    source: LessonSource
    # Its notebook had code cells of the sender's, which a source has no place for.
    lost_code: bool


def sources_in(content: bytes, name: str) -> list[LessonSource]:
    """The lessons in it that differ from ours, in the unit's order. Each of them opens."""
    return [one.source for one in found_in(content, name)]


def found_in(content: bytes, name: str) -> list[Found]:
    with TemporaryDirectory() as folder, unzipped(content, name, Path(folder)) as catalogue:
        # A glossary changes every lesson, but a file with one lesson in it is about that one.
        own = [place for place in catalogue.own_files() if "/editions/" not in place]
        named = {Path(place).stem for place in own if not place.endswith(".md")}
        ids = [one for one in catalogue.ids() if one in named] or catalogue.ids()
        lessons = [*opened(catalogue, ids)]
        with_code = {one.id for one in lessons if has_new_code(one)}
        found = [Found(source_of(one), one.id in with_code) for one in edited(lessons)]
    if not found:
        raise Refusal((_ONLY_CODE if with_code else _NO_CHANGES)(file=name))
    return found


@contextmanager
def unzipped(content: bytes, name: str, folder: Path) -> Iterator[Catalogue]:
    """Into an empty folder. A refusal in the block names the file, and not that folder."""
    if not (files := files_in(content, name)):
        raise Refusal(Phrase("{file} has no fishlab lesson in it.", file=name))
    try:
        _weigh({place: held for place, held in files.items() if place.endswith(".ipynb")})
        for place, held in files.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_bytes(held)
        for problem in (catalogue := Catalogue(folder)).unused_quizzes():
            raise Refusal(problem)
        yield catalogue
    except Refusal as error:
        raise Refusal(f"{name}: {str(error).replace(f'{folder}{os.sep}', '')}") from None


def _weigh(notebooks: dict[str, bytes]) -> None:
    if sum(held.count(b"[") + held.count(b"{") for held in notebooks.values()) > MAX_BRACKETS:
        raise Refusal("its notebooks hold too much. Clear their outputs, and zip them again.")
    for place, held in notebooks.items():
        if is_too_deep(held):
            raise Refusal(f"{place} is nested over {MAX_NESTING} levels deep.")


def opened(catalogue: Catalogue, ids: Iterable[str]) -> Iterator[Lesson]:
    """Each lesson is checked with the whole of its edition, and is sent with it."""
    size = 0
    for lesson in map(catalogue.lesson, ids):
        if (size := size + len(lesson.edition_ref.text or "")) > MAX_DATA_BYTES:
            raise Refusal(
                f"its lessons use over {MAX_DATA_BYTES // 10**6} MB of editions, counting one again"
                " for each lesson that uses it. Put fewer lessons in one file."
            )
        yield lesson


def edited(lessons: Iterable[Lesson]) -> Iterator[Lesson]:
    """Those that differ from ours. Each has passed the checks on a lesson that is sent."""
    for lesson in sorted(lessons, key=lambda lesson: lesson.plan.number):
        if lesson.notebook.unreadable:
            raise Refusal(f"{lesson.id}.ipynb {lesson.notebook.unreadable}.")
        if is_edited(source := source_of(lesson)):
            lesson_from(source)
            yield lesson


def has_new_code(lesson: Lesson) -> bool:
    """Whether its notebook has a code cell that none of ours has."""
    if lesson.notebook.unreadable or not (lesson.notebook.needs_kernel and lesson.notebook.path):
        return False
    ours = [shipped_file(f"{lesson.id}.ipynb", one) for one in revisions("lessons", lesson.id)]
    known = {cell.code for path in ours for cell in cells_of(path) if cell.is_own_code}
    return any(
        cell.is_own_code and cell.code not in known for cell in cells_of(lesson.notebook.path)
    )
