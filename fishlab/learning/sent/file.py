"""Reads a lesson file: a zip of a folder, as `fishlab lessons` lays one out."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fishlab.content.lessons import Lesson
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.archive import files_in
from fishlab.learning.sent.packing import MAX_NESTING, is_too_deep
from fishlab.learning.sent.source import LessonSource, is_edited, lesson_from, source_of
from fishlab.refusal import Refusal
from fishlab.words import Phrase


def sources_in(content: bytes, name: str) -> list[LessonSource]:
    """The lessons in it that differ from ours, in the unit's order. Each of them opens."""
    with TemporaryDirectory() as folder, unzipped(content, name, Path(folder)) as catalogue:
        # A glossary changes every lesson, but a file with one lesson in it is about that one.
        own = [place for place in catalogue.own_files() if "/editions/" not in place]
        named = {Path(place).stem for place in own if not place.endswith(".md")}
        ids = [one for one in catalogue.ids() if one in named]
        lessons = edited_lessons(catalogue, ids or catalogue.ids())
    if not lessons:
        same = Phrase("{file} has no changes to fishlab’s own lessons, so you do not need it.")
        raise Refusal(same(file=name))
    return [*map(source_of, lessons)]


@contextmanager
def unzipped(content: bytes, name: str, folder: Path) -> Iterator[Catalogue]:
    """Into an empty folder. A refusal in the block names the file, and not that folder."""
    if not (files := files_in(content, name)):
        raise Refusal(Phrase("{file} has no fishlab lesson in it.", file=name))
    try:
        for place, held in files.items():
            if place.endswith(".ipynb") and is_too_deep(held):
                raise Refusal(f"{place} is nested over {MAX_NESTING} levels deep.")
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_bytes(held)
        for problem in (catalogue := Catalogue(folder)).unused_quizzes():
            raise Refusal(problem)
        yield catalogue
    except Refusal as error:
        raise Refusal(f"{name}: {str(error).replace(f'{folder}{os.sep}', '')}") from None


def edited_lessons(catalogue: Catalogue, ids: Iterable[str]) -> list[Lesson]:
    """Each has passed the checks on a lesson that is sent."""
    edited = []
    for lesson in map(catalogue.lesson, ids):
        if lesson.notebook.unreadable:
            raise Refusal(f"{lesson.id}.ipynb {lesson.notebook.unreadable}.")
        if is_edited(source := source_of(lesson)):
            lesson_from(source)
            edited.append(lesson)
    return sorted(edited, key=lambda lesson: lesson.plan.number)
