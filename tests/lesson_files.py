"""Edited lessons, and zips of them."""

import json
import warnings
from base64 import b64encode
from copy import deepcopy
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import asdict

from fishlab.content.lessons import FIRST_LESSON
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.source import LessonSource, source_of
from fishlab.learning.sent.writing import files_of

QUESTION = "What lives on the reef at Hanauma Bay?"
MARK = "a-code-cell-ran"
# One clear pixel.
GIF = b64encode(b"GIF89a\1\0\1\0\0\0\0!\xf9\4\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\1\0\0;").decode()
PICTURE = f"data:image/gif;base64,{GIF}"


def parts_of(lesson_id=FIRST_LESSON, revision=None):
    """The fields of one of ours, which a test may change."""
    return deepcopy(asdict(source_of(Catalogue().lesson(lesson_id, revision))))


def reworded(lesson_id=FIRST_LESSON, **other_fields):
    parts = parts_of(lesson_id)
    parts["quiz"]["questions"][0]["text"] = QUESTION
    return LessonSource(**parts | other_fields)


def zip_of(files, compression=ZIP_DEFLATED):
    """From a dict or from pairs, each of a name or a ZipInfo and its content."""
    with ZipFile(out := BytesIO(), "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content, compression)
    return out.getvalue()


def files_under(folder):
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def with_cells(notebook, *cells):
    """Each is a type and a source. They go after the opening cell."""
    file = json.loads(notebook)
    for kind, source in reversed(cells):
        unrun = {"outputs": [], "execution_count": None} if kind == "code" else {}
        cell = {"cell_type": kind, "id": f"added-{len(file['cells'])}", "metadata": {}}
        file["cells"].insert(1, cell | {"source": source} | unrun)
    return json.dumps(file)


def hostile_file(address="http://127.0.0.1:9"):
    """Lesson 1, reworded, with code that leaves a mark and HTML that fetches from `address`."""
    files, notebook = files_of(reworded()), f"{FIRST_LESSON}.ipynb"
    fetching = f'<img src="{address}/html.png"><script>ran = 1</script>\n\n![]({address}/md.png)'
    cells = ("code", f"open({MARK!r}, 'w')"), ("markdown", f"At our bay\n\n{fetching}")
    files[notebook] = with_cells(files[notebook], *cells)
    files[f"{FIRST_LESSON}.guide.md"] = files["unit.guide.md"] = f"# Our guide\n\n{fetching}"
    return zip_of(files)
