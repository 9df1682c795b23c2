"""A lesson as plain data, which the editor changes and a link or a file carries."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from fishlab.content.editions import EditionRef, named_edition, own_edition
from fishlab.content.files import MAX_FILE_BYTES, ContentError, convert
from fishlab.content.glossary import glossary_in
from fishlab.content.lessons import Lesson
from fishlab.content.notebooks import ABOVE, ATTACHMENT, BELOW, PICTURE, LessonNotebook
from fishlab.content.quizzes import read_quiz
from fishlab.content.shipped import digest, revisions
from fishlab.learning.assembly import assemble
from fishlab.learning.catalogue import Catalogue
from fishlab.refusal import Refusal
from fishlab.words import Phrase

MAX_PROSE = 20_000
MAX_PICTURE_BYTES = 600_000
# A step may shuffle or deal them in each of a thousand games, perhaps on the class server.
MAX_CARDS = 300
PLAN, QUIZ, PROSE = "The lesson’s plan", "The lesson’s quiz", "The lesson’s text"
_SHORT_FORM = "predict", "read", "experiment", "explain"


class LessonSource(Struct, frozen=True, forbid_unknown_fields=True):
    """Its tables are shared between copies, so a change makes new ones."""

    # It becomes the name of files.
    id: Annotated[str, Meta(pattern=r"\A\w[\w .-]{0,59}\Z")]
    # Of our lesson that it was made from, or 0 if we have none with its id.
    revision: int
    # These two and the glossary are in the shape of their files. A plan always lists its steps.
    plan: dict[str, Any] = {}
    quiz: dict[str, Any] = {}
    # Paragraphs of Markdown, by step. A picture in one is `![what it shows](attachment:NAME)`.
    prose: dict[str, list[str]] = {}
    # By name, as `data:` addresses.
    pictures: dict[str, str] = {}
    glossary: dict[str, Any] = {}
    # The text of a teacher's own edition.
    edition: str = ""


def source_of(lesson: Lesson) -> LessonSource:
    plan, ref = lesson.plan, lesson.edition_ref
    table = _table(plan, "lesson_revision", *_SHORT_FORM) | {
        "edition": ref.id if ref.text else f"{ref.id}@{ref.revision}",
        "opponents": [*plan.opponents],
        "steps": _table(plan.steps or tuple(plan.usual_steps())),
    }
    ours = revisions("lessons", lesson.id)
    named = (one for one in (plan.lesson_revision, plan.revision) if one in ours)
    prose, pictures = _prose_of(lesson)
    return LessonSource(
        lesson.id,
        next(named, 0) or len(ours),
        table,
        _table(lesson.quiz, "lesson_revision", "known_as"),
        prose,
        pictures,
        {term: _table(entry) for term, entry in lesson.glossary.entries},
        ref.text or "",
    )


def _table(value: Any, *left_out: str) -> Any:
    """As it would be written in a file, with no field that has its usual value."""
    match value:
        case Struct():
            names = value.__struct_fields__
            usual = dict(zip(reversed(names), reversed(value.__struct_defaults__), strict=False))
            given = ((name, getattr(value, name)) for name in names if name not in left_out)
            return {name: _table(one) for name, one in given if one != usual.get(name)}
        case dict():
            return {key: _table(one) for key, one in value.items()}
        case tuple() | list():
            return [*map(_table, value)]
    return value


def _prose_of(lesson: Lesson) -> tuple[dict[str, list[str]], dict[str, str]]:
    pictures: dict[str, str] = {}

    def attach(picture: re.Match[str]) -> str:
        pictures[name := picture_name(picture[0])] = picture[0]
        return f"attachment:{name}"

    prose = {
        place: paragraphs(PICTURE.sub(attach, "\n\n".join(lesson.notebook.prose.get(place, ()))))
        for place in (ABOVE, *lesson.steps, BELOW)
    }
    return {place: text for place, text in prose.items() if text}, pictures


def paragraphs(markdown: str) -> list[str]:
    return markdown.strip().split("\n\n") if markdown.strip() else []


def picture_name(address: str) -> str:
    return f"picture-{digest(address)[:6]}"


@lru_cache(maxsize=32)
def our_source(lesson_id: str, revision: int) -> LessonSource:
    """What a source's changes are measured from."""
    if not revision:
        return LessonSource(lesson_id, 0)
    if revision in revisions("lessons", lesson_id):
        return source_of(Catalogue().lesson(lesson_id, revision))
    raise Refusal(Phrase("This lesson was made with a newer fishlab than the one here."))


def is_edited(source: LessonSource) -> bool:
    return not source.revision or source != our_source(source.id, source.revision)


def lesson_from(source: LessonSource) -> Lesson:
    """Through the checks that a folder's files get. A ContentError names PLAN, QUIZ or PROSE."""
    source = convert(msgspec.structs.asdict(source), LessonSource, "The lesson")
    words = source.plan, source.quiz, source.prose, source.glossary, source.edition
    if len(msgspec.json.encode(words)) > MAX_FILE_BYTES:
        raise ContentError(PROSE, "", f"is over the limit of {MAX_FILE_BYTES // 1000} KB")
    lesson = assemble(
        source.id,
        source.plan | {"lesson_revision": source.revision or None},
        PLAN,
        find_quiz=lambda: read_quiz(source.quiz, QUIZ),
        find_edition=lambda name: _edition(name, source.edition),
        notebook=LessonNotebook(prose=_with_pictures(source), is_sent=True),
        glossary=glossary_in(source.glossary, "The lesson’s glossary"),
    )
    if sum(len(card.dealt_in) or card.copies for card in lesson.edition.cards.values()) > MAX_CARDS:
        raise ContentError(PLAN, "rules", f"its deck is over the limit of {MAX_CARDS} cards")
    return replace(lesson, edit=edit_of(lesson))


def edit_of(lesson: Lesson) -> str:
    """The same whether it came in a link or in a file."""
    return digest(msgspec.to_builtins(source_of(lesson)))[:8]


def edition_of(source: LessonSource) -> EditionRef:
    return _edition(source.plan["edition"], source.edition)


def _edition(name: str, text: str) -> EditionRef:
    """Never a file on this computer."""
    if ref := own_edition(f"{name}.toml", text) if text else named_edition(name):
        return ref
    raise ContentError(PLAN, "edition", f"this fishlab does not have {name!r}")


def _with_pictures(source: LessonSource) -> dict[str, list[str]]:
    prose, size = {}, 0
    for place, written in source.prose.items():
        if len(text := "\n\n".join(written)) > MAX_PROSE:
            raise ContentError(PROSE, place[:40], f"is over the limit of {MAX_PROSE:,} characters")
        shown = {name: source.pictures.get(name, "") for name in ATTACHMENT.findall(text)}
        size += sum(len(shown[name]) for name in ATTACHMENT.findall(text)) * 3 // 4
        if size > MAX_PICTURE_BYTES:
            problem = f"its pictures are over the limit of {MAX_PICTURE_BYTES // 1000} KB in all"
            raise ContentError(PROSE, place[:40], problem)
        if not all(map(PICTURE.fullmatch, shown.values())):
            raise ContentError(PROSE, place[:40], "one of its pictures is missing or damaged")
        prose[place] = [ATTACHMENT.sub(lambda one: source.pictures[one[1]], text)]
    return prose
