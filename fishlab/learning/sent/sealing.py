"""A teacher's content as a folder that any host may serve, even if it came as a lesson file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from fishlab.content.files import MAX_ZIP_BYTES
from fishlab.content.lessons import Lesson
from fishlab.content.notebooks import Seal
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.cells import notebook_text, opening_code
from fishlab.learning.sent.file import edited, has_new_code, opened, unzipped
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.refusal import Refusal


@contextmanager
def as_a_folder(content: Path, warn: Callable[[list[str]], object]) -> Iterator[Path]:
    """A folder is the teacher's own. A file is unzipped for the length of the block, and sealed."""
    if content.is_dir():
        yield content
        return
    try:
        with content.open("rb") as file:
            zipped = file.read(MAX_ZIP_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{content} cannot be read ({error.strerror}).") from None
    with TemporaryDirectory(prefix="fishlab-lessons-") as name:
        with unzipped(zipped, content.name, folder := Path(name)) as catalogue:
            with_code = _seal(catalogue, folder)
        warn(
            [
                f"{content.name}: the code cells in {notebook} were left out, since a lesson file"
                " never runs code. If you trust whoever made it, unzip it and use the folder."
                for notebook in with_code
            ]
        )
        yield folder


def _seal(catalogue: Catalogue, folder: Path) -> list[str]:
    """No notebook of the sender's is left. Returns the names of those that had new code."""
    lessons = [*opened(catalogue, catalogue.ids())]
    sealed = {one.id: _sealed_notebook(one) for one in edited(lessons)}
    with_code = [f"{one.id}.ipynb" for one in lessons if has_new_code(one)]
    for path in [*folder.glob("*.ipynb")]:
        path.unlink()
    for lesson_id, text in sealed.items():
        (folder / f"{lesson_id}.ipynb").write_text(text, "utf-8")
    (folder / "data").mkdir(exist_ok=True)
    return with_code


def _sealed_notebook(lesson: Lesson) -> str:
    sent = lesson_from(source_of(lesson))
    opening = {"cell_type": "code", "source": opening_code(lesson.id, lesson.notebook.revision)}
    seal = msgspec.to_builtins(Seal(1, sent.edit, sent.notebook.prose))
    return notebook_text([opening], title="fishlab", fishlab_seal=seal)
