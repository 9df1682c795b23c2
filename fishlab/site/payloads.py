"""What a browser downloads to run a page: Pyodide, the libraries, fishlab itself and plotly.js."""

import gzip
import json
import shutil
import tarfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from fishlab import paths
from fishlab.art.sprite import sprite
from fishlab.refusal import Refusal
from fishlab.site import runtime
from fishlab.site.content import PLACE_IN_PAYLOAD
from fishlab.site.teachers_part import teachers_files, unused_modules

_BENEATH_THE_PAGES = "art charts classroom content engine game lab learning pages paper words"
_MODULES = "paths.py refusal.py site/__init__.py"
_RUN_BY_PYODIDE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
_LOCK = "pyodide-lock.json"
TEACHERS_PAYLOAD = "teachers.zip"


def payloads(content: Path) -> dict[str, bytes]:
    """Gzipped here, so that a visit weighs the same from a host that compresses nothing."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        _lay_out(folder, content)
        script = Path(__file__).with_name("compile.js").read_text("utf-8")
        (folder / "compile.mjs").write_text(script, "utf-8")
        if complaint := runtime.run([runtime.node_program("node"), "compile.mjs"], folder):
            raise Refusal(f"Pyodide did not run. It needs Node.js 20 or later.\n{complaint}")
        names = *_RUN_BY_PYODIDE, _LOCK, "library.zip", TEACHERS_PAYLOAD, "app.zip"
        made = {name: (folder / name).read_bytes() for name in names}
    made["plotly"] = npm_file(runtime.PLOTLY, "plotly-basic.min.js")
    made["art"] = sprite().encode()
    return {name: gzip.compress(payload, mtime=0) for name, payload in made.items()}


def npm_file(package: runtime.Package, name: str) -> bytes:
    with tarfile.open(fileobj=BytesIO(runtime.fetched(package))) as archive:
        file = archive.extractfile(f"package/{name}")
        assert file is not None
        return file.read()


def wheel(package: runtime.Package) -> ZipFile:
    return ZipFile(BytesIO(runtime.fetched(package)))


def _lay_out(folder: Path, content: Path) -> None:
    """As `browser/compiling.py` expects to find it."""
    for name in *_RUN_BY_PYODIDE, "python_stdlib.zip":
        (folder / name).write_bytes(npm_file(runtime.PYODIDE, name))
    # It lists packages on Pyodide's own host.
    lock = json.loads(npm_file(runtime.PYODIDE, _LOCK)) | {"packages": {}}
    (folder / _LOCK).write_text(json.dumps(lock), "utf-8")
    for package in runtime.PURE_PYTHON:
        _unpack(package, folder / "libraries", leaving_out=".so")
    _unpack(runtime.MSGSPEC, folder / "app", leaving_out=".pyi")
    ours = folder / "app" / "fishlab"
    parts = [*_BENEATH_THE_PAGES.split(), "site/browser"]
    sources = {part: paths.PACKAGE / part for part in parts}
    for part, source in (sources | {"data": paths.DATA, "lessons": paths.LESSONS}).items():
        unwanted = shutil.ignore_patterns("__pycache__", ".*", "*.po")
        shutil.copytree(source, ours / part, ignore=unwanted)
    # It is in `page.js`.
    shutil.rmtree(ours / "pages" / "client")
    for name in _MODULES.split():
        shutil.copyfile(paths.PACKAGE / name, ours / name)
    # No page uses the public functions, which a visitor would wait to import.
    (ours / "__init__.py").touch()
    shutil.copytree(content, folder / "app" / PLACE_IN_PAYLOAD)
    apart = teachers_files(folder / "app", folder / "libraries"), unused_modules(folder / "app")
    (folder / "not-for-students.json").write_text(json.dumps(apart), "utf-8")


def _unpack(package: runtime.Package, folder: Path, leaving_out: str) -> None:
    with wheel(package) as archive:
        inside = package.name.replace("-", "_") + "/"
        own = [name for name in archive.namelist() if name.startswith(inside)]
        archive.extractall(folder, [name for name in own if not name.endswith(leaving_out)])
