"""Copies of our files for editing. Each names its revision, so ours can move on without it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from fishlab import paths
from fishlab.content.glossary import GLOSSARY_FILE
from fishlab.content.shipped import revisions


def copy_lessons(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each current file's place in `folder`, and whether it was copied: nothing is overwritten."""
    data = *paths.DATA.glob("*/*.toml"), paths.DATA.parent / GLOSSARY_FILE
    places = {path: folder / path.name for path in paths.LESSONS.glob("*.*") if path.is_file()}
    places |= {path: folder / path.relative_to(paths.DATA.parent) for path in data}
    places[paths.ECOLOGY_NOTEBOOK] = folder / "notebooks" / paths.ECOLOGY_NOTEBOOK.name
    for source, target in sorted(places.items()):
        if is_new := not os.path.lexists(target):
            copy_file(source, target)
        yield target, is_new


def copy_file(source: Path, target: Path) -> None:
    text = source.read_text("utf-8-sig")
    if released := revisions("lessons", source.stem):
        # In turn: a notebook's first cell, a plan or a quiz, and a plan.
        text = re.sub(r"(fishlab\.lesson\([^,)]*)\)", rf"\1, revision={released[-1]})", text)
        text = re.sub("(?m)^revision = .*", rf"\g<0>\nlesson_revision = {released[-1]}", text)
        text = re.sub('(?m)(?<=^edition = ")[a-z0-9-]+(?=")', _with_revision, text)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, "utf-8")


def _with_revision(edition: re.Match[str]) -> str:
    return f"{edition[0]}@{revisions('editions', edition[0])[-1]}"
