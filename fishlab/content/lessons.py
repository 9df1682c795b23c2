"""Finding a lesson's plan, quiz and edition: in a teacher's folder first, then among ours."""

import hashlib
import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from fishlab.content import house_rules
from fishlab.content.editions import (
    EditionRef,
    edition_ids,
    find_edition,
    load_edition,
    merged,
    shipped_species,
)
from fishlab.content.files import ContentError, convert, parse_toml, read_text
from fishlab.content.quizzes import Question, Quiz, Text, quiz_mistakes
from fishlab.engine.edition import Data, Edition, Name, Positive, Prose, Species
from fishlab.paths import DATA, LESSONS
from fishlab.refusal import Refusal

# How `fishlab serve --content` tells its kernels where the teacher's folder is.
CONTENT_VARIABLE = "FISHLAB_CONTENT"
FIRST_LESSON = "what-a-reef-needs"

ObservationId = Literal[
    "scarcest-resource",
    "energy-source",
    "biggest-rise",
    "my-best-round",
    "hardest-hit",
    "coral-worst-round",
]


class Plan(Data, frozen=True, kw_only=True):
    number: Positive
    title: Name
    summary: Prose = ""
    picture: Name = "generic"
    edition: Name
    # Without a prediction, the lesson has no game.
    predict: ObservationId | None = None
    read: Annotated[tuple[ObservationId, ...], Meta(max_length=4)] = ()
    experiment: bool = False
    # Students write code in it, so it is not served as a page.
    needs_jupyterlab: bool = False
    explain: Text
    study_species: tuple[str, ...] = ()
    study_cards: tuple[str, ...] = ()
    rules: dict[str, Any] = field(default_factory=dict)
    revision: Positive = 1


class Version(Struct, frozen=True, array_like=True):
    """The fingerprint tells an edited copy from its original even if `revision` was left alone."""

    revision: int
    fingerprint: bytes


@dataclass(frozen=True)
class Lesson:
    id: str
    plan: Plan
    quiz: Quiz
    edition_ref: EditionRef
    edition: Edition
    house_rules: str = ""

    @property
    def steps(self) -> tuple[str, ...]:
        game = ("predict", "play", "curves") if self.plan.predict else ()
        experiment = ("experiment",) if self.plan.experiment else ()
        return "pre-quiz", *game, *experiment, "explain", "post-quiz", "hand-in"

    @property
    def overrides(self) -> dict[str, Any]:
        chosen = house_rules.parse(self.house_rules)
        return dict(merged(self.plan.rules, house_rules.overrides(chosen, self.edition)))

    def under(self, rules: str) -> "Lesson":
        """The same lesson, with its game played by these house rules."""
        if (rules := house_rules.as_text(house_rules.parse(rules))) == self.house_rules:
            return self
        lesson = replace(self, house_rules=rules)
        return replace(lesson, edition=load_edition(self.edition_ref, lesson.overrides))

    @property
    def species(self) -> dict[str, Species]:
        return shipped_species() | self.edition.species

    @property
    def key(self) -> str:
        return lesson_key(self.id, self.plan_version, self.quiz_version)

    @property
    def is_ours(self) -> bool:
        """Whether it asks and plays just as the installed one does."""
        return self.key in _shipped_keys()

    @cached_property
    def plan_version(self) -> Version:
        plan, ref = self.plan, self.edition_ref
        edition = [ref.id, ref.revision, ref.text and parse_toml(ref.text, ref.id)]
        asked = [plan.predict, plan.read, plan.experiment, plan.explain]
        return _version(plan.revision, [edition, plan.rules, *asked])

    @cached_property
    def quiz_version(self) -> Version:
        asked = [[q.text, [c.text for c in q.choices], q.key] for q in self.quiz.questions]
        return _version(self.quiz.revision, [asked, self.quiz.written])


def lesson_key(lesson_id: str, plan: Version, quiz: Version) -> str:
    """The same for two lessons only if an answer means the same in both."""
    return f"{lesson_id}/{plan.fingerprint.hex()}-{quiz.fingerprint.hex()}"


def dump_lesson(lesson: Lesson) -> str:
    return msgspec.json.encode([lesson.id, lesson.plan, lesson.quiz, lesson.edition_ref]).decode()


def restore_lesson(text: str) -> Lesson:
    name, plan, quiz, ref = msgspec.json.decode(text, type=tuple[str, Plan, Quiz, EditionRef])
    for place, problem in quiz_mistakes(quiz):
        raise ContentError(name, place, problem)
    return Lesson(name, plan, quiz, ref, load_edition(ref, plan.rules))


def content_folder() -> Path:
    """Where a teacher's own files are looked for: beside the notebook, unless a server says."""
    return Path(os.environ.get(CONTENT_VARIABLE, "."))


def all_lessons(folder: Path) -> list[Lesson]:
    return sorted((load_lesson(name, folder) for name in _ids(folder)), key=lambda x: x.plan.number)


def readable_lessons(folder: Path) -> tuple[list[Lesson], list[str]]:
    """Those that open, and a sentence for each mistake in the folder."""
    lessons, problems = [], []
    for name in _ids(folder):
        try:
            lessons.append(lesson := load_lesson(name, folder))
            problems += _missing_cells(lesson, folder)
        except ValueError as error:
            problems.append(str(error))
    wanted = {f"{name}.toml" for name in _ids(folder)}
    problems += [
        f"{path} is not used: a quiz has the name of a file in data/lessons, and ends in .toml."
        for path in sorted(folder.glob("data/quizzes/[!.]*"))
        if path.name not in wanted
    ]
    return sorted(lessons, key=lambda lesson: lesson.plan.number), problems


def missing_cell(lesson: Lesson, step: str) -> str:
    before = lesson.steps[: lesson.steps.index(step)]
    place = f"after the one for “{before[-1]}”" if before else "before the other steps"
    return (
        f"{lesson.id}.ipynb has no cell for the step “{step}”."
        f' Add one with lesson.step("{step}"), {place}.'
    )


def _missing_cells(lesson: Lesson, folder: Path) -> list[str]:
    """Found without running it, so a notebook that names no step outright is let be."""
    path = lesson_file(f"{lesson.id}.ipynb", folder)
    source = path.read_bytes() if path.is_file() else b""
    shown = {name.decode() for name in re.findall(rb"""\.step\(\\?["']([a-z-]+)""", source)}
    return [missing_cell(lesson, step) for step in lesson.steps if shown and step not in shown]


def load_lesson(lesson_id: str, folder: Path) -> Lesson:
    if lesson_id not in _ids(folder):
        raise Refusal(f"There is no lesson {lesson_id!r}. Choose from: {', '.join(_ids(folder))}.")
    origin = str(path := _data_file(f"lessons/{lesson_id}.toml", folder))
    plan = convert(parse_toml(read_text(path), origin), Plan, origin)
    ref = _edition(plan.edition, folder, origin)
    try:
        edition = load_edition(ref, plan.rules)
    except ContentError as error:
        raise ContentError(origin, f"rules.{error.args[1]}", error.args[2]) from None
    lesson = Lesson(lesson_id, plan, _quiz(lesson_id, folder), ref, edition)
    for name, known in ("study_species", lesson.species), ("study_cards", edition.cards):
        if unknown := set(getattr(plan, name)) - set(known):
            raise ContentError(origin, name, f"{min(unknown)!r} is not one of {', '.join(known)}")
    return lesson


def edition_in(folder: Path, name: str) -> EditionRef:
    """A teacher's edited copy if they have one, or else as `find_edition`."""
    own = folder / "data" / "editions" / f"{name}.toml"
    return find_edition(own if own.is_file() else name)


def lesson_file(name: str, folder: Path) -> Path:
    """A notebook or a guide."""
    return folder / name if (folder / name).is_file() else LESSONS / name


def copy_lessons(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each editable file's place in `folder`, and whether it was copied: nothing is overwritten."""
    places = {path: folder / path.name for path in LESSONS.glob("*.*") if path.is_file()}
    places |= {path: folder / "data" / path.relative_to(DATA) for path in DATA.glob("*/*.toml")}
    for source, target in sorted(places.items()):
        if is_new := not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        yield target, is_new


@cache
def _shipped_keys() -> set[str]:
    return {lesson.key for lesson in readable_lessons(LESSONS)[0]}


def _ids(folder: Path) -> list[str]:
    plans = [*DATA.glob("lessons/*.toml"), *folder.glob("data/lessons/[!.]*.toml")]
    return sorted({path.stem for path in plans})


def _data_file(name: str, folder: Path) -> Path:
    own = folder / "data" / name
    return own if own.is_file() or not (DATA / name).is_file() else DATA / name


def _quiz(lesson_id: str, folder: Path) -> Quiz:
    origin = str(path := _data_file(f"quizzes/{lesson_id}.toml", folder))
    table = parse_toml(read_text(path), origin)
    if isinstance(table.get("questions"), list):
        # One at a time, so that a mistake is reported by the number that students see.
        table["questions"] = [
            convert(question, Question, origin, f"question {number}")
            for number, question in enumerate(table["questions"], 1)
        ]
    quiz = convert(table, Quiz, origin)
    for place, problem in quiz_mistakes(quiz):
        raise ContentError(origin, place, problem)
    return quiz


def _edition(name: str, folder: Path, origin: str) -> EditionRef:
    path = _data_file(f"editions/{name}.toml", folder)
    if not path.is_file():
        known = ", ".join(edition_ids())
        raise ContentError(origin, "edition", f"{name!r} is not in editions/. Ours are: {known}")
    own = find_edition(path)
    unedited = name in edition_ids() and load_edition(own) == load_edition(find_edition(name))
    return find_edition(name) if unedited else own


def _version(revision: int, meaning: object) -> Version:
    # Words and numbers only, so that an editor's curly quotes or hard spaces change nothing.
    text = unicodedata.normalize("NFKC", json.dumps(meaning, sort_keys=True, ensure_ascii=False))
    text = " ".join(re.findall(r"-?\d+|\w+", text.replace('\\"', '"')))
    return Version(revision, hashlib.sha256(text.encode()).digest()[:4])
