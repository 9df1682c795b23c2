"""Which of a site's files only the teacher's pages need, so that no student downloads them."""

from collections.abc import Sequence
from modulefinder import ModuleFinder
from pathlib import Path

# Their templates, styles and scripts go with their Python.
TEACHERS_FEATURES = "editor", "prepare", "teacher"
_FOLDERS = tuple(f"fishlab/pages/{name}/" for name in TEACHERS_FEATURES)
_STUDENTS_START, _TEACHERS_START = "fishlab.site.browser.start", "fishlab.site.browser.teachers"
# It imports its modules by listing its folder.
_IMPORTED_WHOLE = "fishlab.game.telling"
# It is loaded with msgspec, but imports tomli-w only to write, which we never ask of it.
_UNUSED = "msgspec.toml"


def teachers_files(app: Path, libraries: Path) -> list[str]:
    """By their places in those folders. A module is theirs if no student's page could import it."""
    imported = _imported_by_students([app, libraries])

    def is_theirs(name: str) -> bool:
        package = name.partition("/")[0]
        if package != "fishlab":
            return package not in imported
        if name.endswith(".py"):
            return (
                name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") not in imported
            )
        return name.startswith(_FOLDERS)

    files = ((one, path) for one in (app, libraries) for path in one.rglob("*") if path.is_file())
    return sorted(filter(is_theirs, (path.relative_to(one).as_posix() for one, path in files)))


def _imported_by_students(folders: Sequence[Path]) -> set[str]:
    """An import inside a function counts too."""
    finder = ModuleFinder(list(map(str, folders)), excludes=[_TEACHERS_START, _UNUSED])
    finder.import_hook(_STUDENTS_START)
    finder.import_hook(_IMPORTED_WHOLE, fromlist=["*"])
    return set(finder.modules)
