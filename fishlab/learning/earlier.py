"""Lessons as they were before an edit, kept by a class or a site for the work begun in them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec

from fishlab.content.editions import EditionRef, load_edition
from fishlab.content.files import versioned_json
from fishlab.content.glossary import Glossary
from fishlab.content.lessons import Lesson, Plan
from fishlab.content.notebooks import LessonNotebook
from fishlab.content.shipped import digest
from fishlab.learning.migrations.fingerprints import fingerprints
from fishlab.learning.migrations.quizzes import quiz_in

# By the lesson's id, so that a student's page reads only its own.
EARLIER_FILE = "data/earlier/{}.json"
_FORMAT, _VERSION = "fishlab-earlier-lessons", 3


class _Published(msgspec.Struct, omit_defaults=True):
    lesson: str
    prose: dict[str, list[str]]
    # That of one that was sent, whose prose is never trusted.
    edit: str = ""


class _File(msgspec.Struct):
    format: str
    version: int
    lessons: list[_Published]


def kept_key(lesson: Lesson) -> str:
    """Of two lessons with the same, no code needs the earlier."""
    return f"{lesson.key}/{digest([lesson.wording, [*fingerprints(lesson)], lesson.quiz.known_as])}"


def dump_lesson(lesson: Lesson) -> str:
    return msgspec.json.encode([lesson.id, lesson.plan, lesson.quiz, lesson.edition_ref]).decode()


@lru_cache(maxsize=64)
def restore_lesson(text: str) -> Lesson:
    shape = tuple[str, Plan, dict[str, Any], EditionRef]
    name, plan, table, ref = msgspec.json.decode(text, type=shape)
    quiz = quiz_in(table, name, was_kept=True)
    plan.listed_steps(name)
    return Lesson(name, plan, quiz, ref, load_edition(ref, plan.rules))


def earlier_files(lessons: Iterable[Lesson]) -> dict[str, bytes]:
    """By their places in a content folder. The lessons keep their order."""
    files = {}
    for name, versions in groupby(sorted(lessons, key=attrgetter("id")), attrgetter("id")):
        kept = [_Published(dump_lesson(one), one.notebook.prose, one.edit) for one in versions]
        files[EARLIER_FILE.format(name)] = msgspec.json.encode(_File(_FORMAT, _VERSION, kept))
    return files


def read_earlier(text: str, glossary: Glossary) -> list[Lesson]:
    file = versioned_json(text, _File, "list of earlier lessons", _FORMAT, _VERSION)
    return [
        replace(
            restore_lesson(one.lesson),
            notebook=LessonNotebook(prose=one.prose, is_sent=bool(one.edit), edit=one.edit),
            glossary=glossary,
            edit=one.edit,
        )
        for one in file.lessons
    ]
