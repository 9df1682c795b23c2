"""Copies of fishlab in which some content has been revised."""

import shutil
from contextlib import contextmanager

import nbformat
import pytest

from fishlab import paths
from fishlab.content import editions, parsed_once, shipped
from fishlab.content.copies import copy_lessons
from fishlab.learning import catalogue
from fishlab.learning.sent import link, source
from harness.servers import REPOSITORY
from harness.student import FIRST, UNIT

SECOND = "four-ways-to-raise-young"
OLD_PROSE, NEW_PROSE = "A coral looks like a rock", "Fresh words about"
NEW_STEPS = ["pre-quiz", "wonder", "play", "explain", "post-quiz", "hand-in"]
_STEP_TABLES = """
[[steps]]
id = "pre-quiz"
[[steps]]
id = "wonder"
kind = "explain"
title = "Wonder"
question = "What might run short?"
[[steps]]
id = "play"
[[steps]]
id = "explain"
question = "What did run short?"
[[steps]]
id = "post-quiz"
[[steps]]
id = "hand-in"
"""


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def ask_another_question(folder, name="another"):
    """In a copy of lesson 1, which is then another lesson."""
    edit(folder / f"data/quizzes/{FIRST}.toml", '\nid = "', f'\nid = "{name}-')


def write_notebook(path, steps, opening=None):
    cells = [
        nbformat.v4.new_code_cell(
            opening or f'import fishlab\nlesson = fishlab.lesson("{path.stem}")\nlesson'
        )
    ]
    for step in steps:
        cells.append(nbformat.v4.new_markdown_cell(f"## {NEW_PROSE} {step}"))
        cells.append(nbformat.v4.new_code_cell(f'lesson.step("{step}")'))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def make_later_release(root):
    """Lesson 1 has a new edition, quiz, prose and list of steps. Lesson 2 has only new prose."""
    for folder in "fishlab", "data", "lessons", "notebooks":
        shutil.copytree(REPOSITORY / folder, root / folder)
    # It starts from the first release, whatever has been revised since.
    first = root / "data/superseded/1"
    shutil.copytree(first / "data", root / "data", dirs_exist_ok=True)
    for path in first.glob("*.*"):
        shutil.copy(path, root / "lessons")
    shutil.rmtree(first.parent)

    def revised(name):
        current = root / name if name.startswith("data/") else root / "lessons" / name
        (old := root / "data/superseded/1" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(current, old)
        return current

    edit(edition := revised("data/editions/classroom.toml"), "revision = 1", "revision = 2")
    edit(edition, "starting_energy = 5", "starting_energy = 9")
    edit(root / "data/superseded/1/data/editions/classroom.toml", 'summary = "', 'summary = "Old. ')
    edit(root / "data/editions/indonesia.toml", 'summary = "', 'summary = "Reworded. ')
    first_revision, second_revision = "format = 1\nrevision = 1", "format = 2\nrevision = 2"
    edit(quiz := revised(f"data/quizzes/{FIRST}.toml"), first_revision, second_revision)
    edit(quiz, "What is a reef-building coral?", "Which of these describes a coral?")
    revised(f"data/lessons/{FIRST}.toml").write_text(
        f'number = 1\n{second_revision}\ntitle = "What a reef needs"\nedition = "classroom"\n'
        f"rules.end.rounds = 2\n{_STEP_TABLES}",
        "utf-8",
    )
    edit(plan := revised(f"data/lessons/{SECOND}.toml"), "revision = 1", "revision = 2")
    edit(plan, "format = 1", "format = 2")
    usual = ["pre-quiz", "predict", "play", "curves", "explain", "post-quiz", "hand-in"]
    for name, steps in (FIRST, NEW_STEPS), (SECOND, usual):
        write_notebook(revised(f"{name}.ipynb"), steps)
    return root


def make_next_release(root):
    """Every lesson and edition is one revision past today's, by the steps in the architecture."""
    for folder in "data", "lessons":
        shutil.copytree(REPOSITORY / folder, root / folder)
    list(copy_lessons(copies := root / "copies"))
    for kind in "lessons", "editions":
        for name in shipped.shipped_ids(kind):
            revision = shipped.revisions(kind, name)[-1]
            files = [f"data/{kind}/{name}.toml"]
            if kind == "lessons":
                files += f"data/quizzes/{name}.toml", f"{name}.ipynb", f"{name}.guide.md"
                write_notebook(root / f"lessons/{name}.ipynb", UNIT[name].steps)
            for file in files:
                old = root / f"data/superseded/{revision}" / file
                old.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(copies / file, old)
            edit(root / files[0], f"\nrevision = {revision}", f"\nrevision = {revision + 1}")
    return root


@contextmanager
def installed(root):
    """In this process. A server is given `PYTHONPATH` instead."""
    caches = shipped.shipped_ids, editions._shipped_as_is, catalogue.released
    caches += source.our_source, link.lesson_in
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parsed_once, "RESULTS", {})
        patch.setattr(paths, "DATA", root / "data")
        patch.setattr(paths, "LESSONS", root / "lessons")
        try:
            for cache in caches:
                cache.cache_clear()
            yield
        finally:
            for cache in caches:
                cache.cache_clear()
