"""Our own files, by revision.

`data/superseded/N/` is laid out like a teacher's folder, and holds whatever was last used by
revision N of an edition or lesson. Everything else is current.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from fishlab import paths
from fishlab.content.files import LESSON_FORMAT, read_text, versioned_toml
from fishlab.content.parsed_once import parsed_once


def shipped_file(name: str, revision: int | None = None) -> Path:
    """`name` is its place in a teacher's folder. With no revision, the current one."""
    folders = paths.DATA.glob("superseded/[0-9]*") if revision else ()
    for folder in sorted(folders, key=lambda folder: int(folder.name)):
        if revision and int(folder.name) >= revision and (folder / name).is_file():
            return folder / name
    return paths.DATA.parent / name if name.startswith("data/") else paths.LESSONS / name


@parsed_once
def shipped_table(name: str, revision: int | None = None) -> dict[str, Any]:
    """From `data/`. Every caller is given the same dict, and must not change it."""
    return versioned_toml(read_text(shipped_file(f"data/{name}", revision)), name, LESSON_FORMAT)[1]


@cache
def shipped_ids(kind: str) -> list[str]:
    return sorted(path.stem for path in paths.DATA.glob(f"{kind}/*.toml"))


def revisions(kind: str, name: str) -> range:
    """Every released one, of "editions" or "lessons". The last is current."""
    if name not in shipped_ids(kind):
        return range(0)
    return range(1, shipped_table(f"{kind}/{name}.toml")["revision"] + 1)


def digest(content: object) -> str:
    text = json.dumps(content, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def was_shipped(file_name: str, content_digest: str) -> bool:
    """Whether a copy is just as some release wrote it, however we have reworded ours since."""
    return content_digest in shipped_table("released.toml")["copies"].get(file_name, ())
