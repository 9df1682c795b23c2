"""Lesson files in format 1, where naming no revision meant the first and not the current one."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from fishlab.content.editions import edition_ids
from fishlab.content.files import LESSON_FORMAT, ContentError, read_text, versioned_toml


def upgraded_table(path: Path) -> dict[str, Any]:
    """A plan or a quiz, which then names the revisions that it was written for."""
    version, table = versioned_toml(read_text(path), str(path), LESSON_FORMAT)
    # Every file that a release copied out has both lines. One that a teacher began has no need to.
    if version == 1 and "revision" in table:
        table.setdefault("lesson_revision", 1)
    if version == 1 and table.get("edition") in edition_ids():
        table["edition"] += "@1"
    return table


def revision_of_bare_notebooks(folder: Path) -> int | None:
    """A notebook has no format of its own, so it has that of the files that were copied with it."""
    versions = set()
    for path in folder.glob("data/*/*.toml"):
        with suppress(ContentError):
            version, table = versioned_toml(read_text(path), "", LESSON_FORMAT)
            if version and "revision" in table:
                versions.add(version)
    return 1 if versions == {1} else None
