"""Finds a lesson: in a teacher's folder first, then among ours, by id or by a code's key."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fishlab.content.editions import (
    EditionRef,
    edition_ids,
    find_edition,
    load_edition,
    named_edition,
)
from fishlab.content.files import ContentError, convert, parse_toml, read_text
from fishlab.content.glossary import GLOSSARY_FILE, read_glossary
from fishlab.content.lessons import Lesson, Plan
from fishlab.content.notebooks import read_notebook
from fishlab.content.quizzes import Quiz
from fishlab.content.shipped import digest, revisions, shipped_file, shipped_ids, was_shipped
from fishlab.learning.assembly import assemble
from fishlab.learning.attempt import mismatch
from fishlab.learning.earlier import EARLIER_FILE, read_earlier
from fishlab.learning.migrations.fingerprints import upgrade
from fishlab.learning.migrations.folders import revision_of_bare_notebooks, upgraded_table
from fishlab.learning.migrations.quizzes import quiz_in
from fishlab.learning.progress import Progress
from fishlab.refusal import Refusal

_UNIT_GUIDE = "unit.guide.md"


@dataclass(frozen=True)
class Catalogue:
    """Without a folder, it has ours alone."""

    folder: Path | None = None

    def ids(self) -> list[str]:
        own = (path.stem for path in self._matching("data/lessons/[!.]*.toml"))
        return sorted({*shipped_ids("lessons"), *own})

    def lessons(self) -> list[Lesson]:
        return sorted(map(self.lesson, self.ids()), key=_place_in_the_unit)

    def readable(self) -> tuple[list[Lesson], list[str]]:
        """Those that open, and a sentence for each mistake in the folder."""
        lessons, problems = [], []
        for name in self.ids():
            try:
                lessons.append(lesson := self.lesson(name))
                problems += lesson.notebook_mistakes
            except Refusal as error:
                problems.append(str(error))
        problems += self.unused_quizzes()
        return sorted(lessons, key=_place_in_the_unit), [*dict.fromkeys(problems)]

    def unused_quizzes(self) -> list[str]:
        """A sentence for each."""
        ids = self.ids()
        return [
            f"{path} is not used: a quiz has the name of a file in data/lessons, and ends in .toml."
            for path in self._matching("data/quizzes/[!.]*")
            if path.suffix != ".toml" or path.stem not in ids
        ]

    def lesson(self, lesson_id: str, revision: int | None = None) -> Lesson:
        """Our files are those of the current revision, unless this call or the folder names one."""
        if lesson_id not in (ids := self.ids()):
            raise Refusal(f"There is no lesson {lesson_id!r}. Choose from: {', '.join(ids)}.")
        revision = self._revision_beneath(lesson_id, revision)
        origin = str(path := self._file(f"data/lessons/{lesson_id}.toml", revision))
        notebook = read_notebook(self._file(f"{lesson_id}.ipynb", revision))
        return assemble(
            lesson_id,
            upgraded_table(path),
            origin,
            find_quiz=lambda: _quiz(self._file(f"data/quizzes/{lesson_id}.toml", revision)),
            find_edition=lambda name: self._edition(name, origin),
            notebook=notebook,
            edit=notebook.edit,
            guide=self._file(f"{lesson_id}.guide.md", revision),
            glossary=read_glossary(self._file(GLOSSARY_FILE, None)),
            earlier=() if revision else tuple(self._over_earlier_revisions(lesson_id)),
        )

    def earlier(self, lesson_id: str = "*") -> list[Lesson]:
        """In a site's content, those that it has published and no longer offers, oldest first."""
        return [
            lesson
            for path in self._matching(EARLIER_FILE.format(lesson_id))
            for lesson in read_earlier(
                path.read_text("utf-8"), read_glossary(self._file(GLOSSARY_FILE, None))
            )
        ]

    def edition(self, name: str) -> EditionRef:
        """A teacher's edited copy if they have one, or else as `find_edition`."""
        return find_edition(self._own(f"data/editions/{name}.toml") or name)

    def unit_guide(self) -> Path:
        return self._file(_UNIT_GUIDE, None)

    def own_files(self) -> dict[str, Path]:
        """By their places in the folder, those that are ever read. It may hold others."""
        kinds = "data/lessons/{}.toml", "data/quizzes/{}.toml", "{}.ipynb", "{}.guide.md"
        names = [kind.format(name) for name in self.ids() for kind in kinds]
        names += [f"data/editions/{one.name}" for one in self._matching("data/editions/[!.]*.toml")]
        found = {name: self._own(name) for name in (*names, GLOSSARY_FILE, _UNIT_GUIDE)}
        return {name: path for name, path in found.items() if path}

    def stamp(self) -> list[tuple[Path, int]]:
        """Differs once any lesson's files have been edited."""
        patterns = "data/*/*.toml", GLOSSARY_FILE, "*.ipynb"
        files = [path for pattern in patterns for path in self._matching(pattern)]
        return [(path, path.stat().st_mtime_ns) for path in files if path.is_file()]

    def _over_earlier_revisions(self, lesson_id: str) -> Iterator[Lesson]:
        """A teacher's file that follows the current revision once followed each of the others."""
        if any(self._own(f"data/{kind}/{lesson_id}.toml") for kind in ("lessons", "quizzes")):
            for revision in revisions("lessons", lesson_id)[:-1]:
                with suppress(Refusal):
                    yield self.lesson(lesson_id, revision)

    def _revision_beneath(self, lesson_id: str, asked: int | None) -> int | None:
        """None is the current one."""
        if not (ours := revisions("lessons", lesson_id)):
            return None
        named = (one for one in self._revisions_named(lesson_id, asked) if one is not None)
        if (revision := next(named, None)) not in (None, *ours):
            raise Refusal(
                f"This fishlab does not have revision {revision!r} of the lesson {lesson_id!r}."
                " Update fishlab."
            )
        return revision

    def _revisions_named(self, lesson_id: str, asked: int | None) -> Iterator[int | None]:
        """Whatever has a say in which revision a teacher's files go with, strongest first."""
        if plan := self._own(f"data/lessons/{lesson_id}.toml"):
            yield _plan(plan).lesson_revision
        yield asked
        if notebook := self._own(f"{lesson_id}.ipynb"):
            yield read_notebook(notebook).revision
        if quiz := self._own(f"data/quizzes/{lesson_id}.toml"):
            yield _quiz(quiz).lesson_revision
        if notebook and not plan:
            yield revision_of_bare_notebooks(notebook.parent)

    def _edition(self, named: str, origin: str) -> EditionRef:
        name, _, number = named.partition("@")
        if not (ours := named_edition(named)) and name in edition_ids():
            raise ContentError(origin, "edition", f"{name!r} has no revision {number!r}")
        name = name if ours else named
        if own := self._own(f"data/editions/{name}.toml"):
            if not (ours and _is_unedited(own, name)):
                return find_edition(own)
            if named == name:
                return EditionRef(name, find_edition(own).revision)
        if not ours:
            known = ", ".join(edition_ids())
            raise ContentError(
                origin, "edition", f"{named!r} is not in editions/. Ours are: {known}"
            )
        return ours

    def _file(self, name: str, revision: int | None) -> Path:
        ours = shipped_file(name, revision)
        # One that is nowhere is reported as missing from the teacher's folder.
        return self._own(name) or (
            self.folder / name if self.folder and not ours.is_file() else ours
        )

    def _own(self, name: str) -> Path | None:
        """In a checkout, the folder may hold our very files, which are then no teacher's copies."""
        if not (self.folder and (path := self.folder / name).is_file()):
            return None
        return None if path.resolve() == shipped_file(name).resolve() else path

    def _matching(self, pattern: str) -> list[Path]:
        return sorted(self.folder.glob(pattern)) if self.folder else []


@cache
def released(lesson_id: str) -> list[Lesson]:
    """Every revision of ours, oldest first. One that cannot be opened costs only itself."""
    found = []
    for revision in revisions("lessons", lesson_id):
        with suppress(Refusal):
            found.append(Catalogue().lesson(lesson_id, revision))
    return found


def is_ours(lesson: Lesson) -> bool:
    """Whether it asks and plays just as a released one does."""
    return (lesson.key, lesson.wording) in ((one.key, one.wording) for one in released(lesson.id))


def lesson_for(progress: Progress, offered: Lesson) -> Lesson:
    """The lesson on offer, or else the earlier version of it that the student began."""
    upgrade(progress, [*offered.earlier, offered])
    revision, problem = progress.plan_version.revision, mismatch(offered, progress)
    # A teacher who raises `revision` as they reword still wants their own words read.
    if not problem and (revision == offered.plan.revision or not is_ours(offered)):
        return offered
    known = offered, *reversed(offered.earlier), *released(offered.id)
    fitting = [one for one in known if not mismatch(one, progress)]
    if not fitting:
        raise Refusal(problem)
    return max(
        fitting, key=lambda one: (one.plan.revision == revision, one.wording == progress.wording)
    )


def _place_in_the_unit(lesson: Lesson) -> tuple[int, bool]:
    """Of two with one number the teacher's comes first, and so keeps the address that it had."""
    return lesson.plan.number, lesson.id in shipped_ids("lessons")


def _plan(path: Path) -> Plan:
    return convert(upgraded_table(path), Plan, str(path))


def _quiz(path: Path) -> Quiz:
    if not (quiz := quiz_in(upgraded_table(path), str(path))).questions:
        raise ContentError(str(path), "questions", "there must be at least one")
    return quiz


def _is_unedited(edition_file: Path, name: str) -> bool:
    if was_shipped(f"{name}.toml", digest(parse_toml(read_text(edition_file), name))):
        return True
    ours = (load_edition(EditionRef(name, revision)) for revision in revisions("editions", name))
    return load_edition(find_edition(edition_file)) in ours
