"""`fishlab site`: every page as plain files, and all of them again as one file."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from fishlab.learning.catalogue import Catalogue
from fishlab.refusal import Refusal
from fishlab.site import documents
from fishlab.site.browser.host import ONE_FILE, TEACHERS_FILE
from fishlab.site.browser.routes import HOME, PREPARE, is_teachers
from fishlab.site.content import gather
from fishlab.site.folder import check_room, write_site
from fishlab.site.payloads import TEACHERS_PAYLOAD, payloads

SERVICE_WORKER = "service-worker.js"
MAX_ONE_FILE_BYTES = 13_000_000


def build_site(folder: Path, catalogue: Catalogue, earlier: Iterable[Path] = ()) -> list[str]:
    """Returns anything that the teacher should know about it.

    It keeps the lessons of the site that it replaces, and of `earlier` sites or content folders.
    """
    lessons, warnings = catalogue.lessons(), catalogue.readable()[1]
    for lesson in lessons:
        if lesson.notebook.unreadable:
            raise Refusal(f"{lesson.notebook.path} {lesson.notebook.unreadable}.")
        if lesson.has_code and not lesson.plan.needs_jupyterlab:
            warnings.append(f"{lesson.id}.ipynb has code cells of its own, so it has no page here.")
    with TemporaryDirectory() as name:
        gather(content := Path(name), catalogue, [*earlier, folder])
        return warnings + _build(folder, content)


def _build(folder: Path, content: Path) -> list[str]:
    catalogue = Catalogue(content)
    places = {documents.file_of(route): route for route in documents.titles(catalogue)}
    check_room(folder, [*places, SERVICE_WORKER, ONE_FILE, TEACHERS_FILE])

    made = documents.Documents(catalogue, payloads(content))
    contents = {"page.js": documents.script().encode(), "page.css": documents.styles().encode()}
    contents |= made.payloads
    addresses = {name: _address(name, one) for name, one in contents.items()}
    files = {addresses[name]: one for name, one in contents.items()}
    pages = {place: made.page(route, addresses).encode() for place, route in places.items()}
    whole = {ONE_FILE: made.one_file(HOME).encode(), TEACHERS_FILE: made.one_file(PREPARE).encode()}
    theirs = [place for place, route in places.items() if is_teachers(route)]
    worker = _service_worker(files, pages, addresses[TEACHERS_PAYLOAD], theirs)
    # In this order, nothing is named before it is there.
    write_site(folder, files | pages | {SERVICE_WORKER: worker} | whole)
    if (size := len(whole[ONE_FILE])) <= MAX_ONE_FILE_BYTES:
        return []
    return [
        f"Your lessons make {ONE_FILE} {size / 1e6:.1f} MB, and every first visit slower."
        " Smaller pictures in their notebooks would help."
    ]


def _address(name: str, content: bytes) -> str:
    """It changes with the content, so a page can never be given a part of another release."""
    # Hosts take a file called .gz for one that they have compressed, and browsers then unzip it.
    stem, kind = name.split(".") if name.startswith("page.") else (name.replace(".", "-"), "data")
    return f"files/{stem}-{hashlib.sha256(content).hexdigest()[:12]}.{kind}"


def _service_worker(
    files: Mapping[str, bytes],
    pages: Mapping[str, bytes],
    teachers_file: str,
    teachers_pages: Iterable[str],
) -> bytes:
    release = {
        "version": hashlib.sha256(b"".join(pages.values())).hexdigest()[:12],
        "pages": list(pages),
        "files": {place: _integrity(content) for place, content in files.items()},
        "teachersFile": teachers_file,
        "teachersPages": {place: _integrity(pages[place]) for place in teachers_pages},
    }
    source = (documents.CLIENT / SERVICE_WORKER).read_text("utf-8")
    return f"self.release = {json.dumps(release)};\n{source}".encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
