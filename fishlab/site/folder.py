"""Puts a finished site in its folder, touching no file there that a build did not write."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fishlab.refusal import Refusal

# A line for each file that a build wrote, as `sha256sum` prints them.
MANIFEST = ".fishlab-site"
_HEADING = "# fishlab site, version 1"


def check_room(folder: Path, names: Iterable[str]) -> None:
    written = _written(folder)
    for name in names:
        path = folder / name
        between = [folder / parent for parent in Path(name).parents[:-1]]
        blocked = [one for one in between if one.is_symlink() or one.is_file()]
        if blocked or (os.path.lexists(path) and not _is_ours(folder, name, written)):
            raise _in_the_way([*blocked, path][0])


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """They take their places in the order given, once every one is safely on the disk."""
    check_room(folder, files)
    before, after = _written(folder), {_line(name, content) for name, content in files.items()}
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(dir=folder, prefix=".building-") as staging:
            # A build that is killed among the moves leaves only files that the next may replace.
            steps = [
                (MANIFEST, _listing(before | after)),
                *files.items(),
                (MANIFEST, _listing(after)),
            ]
            for number, (_, content) in enumerate(steps):
                Path(staging, str(number)).write_bytes(content)
            for number, (name, _) in enumerate(steps):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                Path(staging, str(number)).replace(folder / name)
    except BaseException:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise
    _remove(folder, {line.partition("  ")[2] for line in before} - files.keys(), before)


def _remove(folder: Path, names: set[str], written: set[str]) -> None:
    for name in names:
        if _is_ours(folder, name, written):
            (folder / name).unlink()
            with suppress(OSError):
                (folder / name).parent.rmdir()


def _is_ours(folder: Path, name: str, written: set[str]) -> bool:
    """One that has been edited since is no longer ours."""
    path = folder / name
    is_inside = folder.resolve() in path.resolve().parents and not path.is_symlink()
    return is_inside and path.is_file() and _line(name, path.read_bytes()) in written


def _written(folder: Path) -> set[str]:
    if not os.path.lexists(manifest := folder / MANIFEST):
        return set()
    heading, *lines = manifest.read_text("utf-8", "replace").splitlines() or [""]
    if heading != _HEADING:
        raise _in_the_way(manifest)
    return set(lines)


def _in_the_way(path: Path) -> Refusal:
    return Refusal(
        f"{path} is in the way, and is not as this fishlab wrote it. Move it, or choose another"
        " folder. Nothing was changed."
    )


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _listing(lines: set[str]) -> bytes:
    return "".join(f"{line}\n" for line in [_HEADING, *sorted(lines)]).encode()
