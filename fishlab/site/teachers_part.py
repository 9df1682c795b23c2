"""Which of a site's files only the teacher's pages need, so that no student downloads them."""

from collections.abc import Sequence
from modulefinder import ModuleFinder
from pathlib import Path

# Their templates, styles and scripts go with their Python.
TEACHERS_FEATURES = "editor", "prepare", "teacher"
_FOLDERS = tuple(f"fishlab/pages/{name}/" for name in TEACHERS_FEATURES)
_START, _TEACHERS_START = "fishlab.site.browser.start", "fishlab.site.browser.teachers"
# It imports its modules by listing its folder.
_IMPORTED_WHOLE = "fishlab.game.telling"
# It is loaded with msgspec, but imports tomli-w only to write, which we never ask of it.
_NOT_FOLLOWED = "msgspec.toml"


def teachers_files(app: Path, libraries: Path) -> list[str]:
    """By their places in those folders. A module is theirs if no student's page could import it."""
    imported = _imported([app, libraries], _TEACHERS_START, _NOT_FOLLOWED)

    def is_theirs(name: str) -> bool:
        package = name.partition("/")[0]
        if package != "fishlab":
            return package not in imported
        return _module(name) not in imported if name.endswith(".py") else name.startswith(_FOLDERS)

    return sorted(filter(is_theirs, _files_in(app) + _files_in(libraries)))


def unused_modules(app: Path) -> list[str]:
    """Those of ours that not even a teacher's page could import, such as the class server's."""
    imported = _imported([app])
    ours = (name for name in _files_in(app) if name.startswith("fishlab/") and name.endswith(".py"))
    return sorted(name for name in ours if _module(name) not in imported)


def _imported(folders: Sequence[Path], *not_followed: str) -> set[str]:
    """An import inside a function counts too."""
    finder = ModuleFinder(list(map(str, folders)), excludes=not_followed)
    finder.import_hook(_START)
    finder.import_hook(_IMPORTED_WHOLE, fromlist=["*"])
    return set(finder.modules)


def _files_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def _module(file_name: str) -> str:
    return file_name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
