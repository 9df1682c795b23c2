"""Writes a lesson file, with the files that `fishlab lessons` would copy for that lesson."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import tomli_w

from fishlab.content.files import LESSON_FORMAT, TOML_FORMAT, ContentError, read_text
from fishlab.content.glossary import GLOSSARY_FILE
from fishlab.content.lessons import FIRST_LESSON, Lesson
from fishlab.content.shipped import revisions, shipped_file
from fishlab.learning.sent.archive import NAME
from fishlab.learning.sent.cells import notebook_of
from fishlab.learning.sent.source import PLAN, LessonSource, lesson_from, our_source, source_of

_KEY = "\n## Key"
_ORDINARY_FILE = 0o100644 << 16


def file_name(source: LessonSource) -> str:
    return f"{source.id}-lesson.zip"


def lesson_file(source: LessonSource) -> bytes:
    return zipped(files_of(source))


def zipped(files: Mapping[str, str]) -> bytes:
    """The same files give the same bytes."""
    with ZipFile(out := BytesIO(), "w") as archive:
        for place, text in files.items():
            (entry := ZipInfo(place)).external_attr = _ORDINARY_FILE
            archive.writestr(entry, text, ZIP_DEFLATED)
    return out.getvalue()


def files_of(source: LessonSource) -> dict[str, str]:
    """By their places in a folder. A lesson with a mistake is refused."""
    source = source_of(lesson := lesson_from(source))
    files = {
        f"{source.id}.ipynb": notebook_of(source, lesson.steps),
        f"{source.id}.guide.md": _guide(source, lesson),
        f"data/lessons/{source.id}.toml": _with_revisions(_plan(source, lesson), source),
    }
    if lesson.quiz.questions:
        files[f"data/quizzes/{source.id}.toml"] = _with_revisions(source.quiz, source)
    if source.glossary != our_source(FIRST_LESSON, revisions("lessons", FIRST_LESSON)[-1]).glossary:
        files[GLOSSARY_FILE] = _toml({"format": TOML_FORMAT} | source.glossary)
    if source.edition:
        if not re.fullmatch(NAME, name := lesson.edition_ref.id):
            raise ContentError(PLAN, "edition", "use only letters, digits and hyphens in its name")
        files[f"data/editions/{name}.toml"] = source.edition
    return files


def _plan(source: LessonSource, lesson: Lesson) -> dict[str, Any]:
    usual = ["careful" if lesson.edition.part("web") else "greedy"]
    return {key: one for key, one in source.plan.items() if (key, one) != ("opponents", usual)}


def _with_revisions(table: dict[str, Any], source: LessonSource) -> str:
    named = {"format": LESSON_FORMAT, "revision": 1, "lesson_revision": source.revision or None}
    return _toml(named | table)


def _toml(table: dict[str, Any]) -> str:
    return tomli_w.dumps(_without_nulls(table))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(one) for key, one in value.items() if one is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list) else value


def _guide(source: LessonSource, lesson: Lesson) -> str:
    """Ours, with a key to the quiz as it is now."""
    if source.revision:
        text = read_text(shipped_file(f"{source.id}.guide.md", source.revision))
        ours = our_source(source.id, source.revision)
        if (source.plan, source.quiz) == (ours.plan, ours.quiz):
            return text
        title, _, rest = text.partition(_KEY)[0].partition("\n")
        caution = "This lesson has been edited. Except for the key, this guide is for the original."
        text = f"{title}\n\n**{caution}**\n{rest}"
    else:
        text = f"# Teacher's guide: {_in_a_line(lesson.plan.title)}\n"
    rows = [
        f"| {number} | {'ABCDEF'[one.key]}. {_in_a_line(one.choices[one.key].text)}"
        f" | {one.goal} | {_in_a_line(one.play)} |\n"
        for number, one in enumerate(lesson.quiz.questions, 1)
    ]
    heading = f"{_KEY}\n\n| Question | Answer | Goal | Play |\n|---|---|---|---|\n"
    return text + heading + "".join(rows) if rows else text


def _in_a_line(text: str) -> str:
    """So that Markdown shows it as it was typed."""
    return re.sub(r"[\\`*_\[\]<>|$]", r"\\\g<0>", " ".join(text.split()))
