"""Run in Pyodide when a site is built, so that no visitor waits for Python to be compiled."""

import importlib.util
import json
import marshal
import pickle
import pkgutil
import sys
from collections.abc import Mapping
from itertools import filterfalse
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from jinja2 import FileSystemBytecodeCache

from fishlab.content import parsed_once
from fishlab.pages import markup
from fishlab.pages.lesson.prose import prose
from fishlab.paths import PACKAGE
from fishlab.site.browser import routes, start

_BUILD, _APP = Path("/build"), Path("/app")
# Tools, servers, and Python twins of compiled modules. The rest stays, as source, since the library
# imports much of itself lazily.
_NEVER_USED = (
    "_pydatetime.", "_pyio.", "_pyrepl/", "bdb.", "cProfile.", "compileall.", "configparser.",
    "doctest.", "ftplib.", "http/cookiejar.", "http/server.", "imaplib.", "logging/config.",
    "logging/handlers.", "mailbox.", "modulefinder.", "multiprocessing/", "optparse.", "pdb.",
    "pickletools.", "plistlib.", "poplib.", "profile.", "pstats.", "pydoc.", "smtplib.",
    "socketserver.", "tarfile.", "timeit.", "trace.", "unittest/", "wave.", "wsgiref/", "xmlrpc/",
)  # fmt: skip
# The rest of a .pyc file's header, for one that is never compared with its source (PEP 552).
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def pack() -> None:
    """Also proves that every module imports here, and that every page opens."""
    theirs, nobodys = map(set, json.loads((_BUILD / "not-for-students.json").read_bytes()))
    start.COMPILED_TEMPLATES.mkdir()
    start.PARSED.write_bytes(pickle.dumps({}))
    tab = start.Tab('{"root": ""}')
    for route in filterfalse(routes.is_teachers, routes.titles()):
        tab.open(route).first_screen()
    for notebook in (lesson.notebook for lesson in routes.IN_THIS_SITE.lessons()):
        for place in notebook.prose:
            prose(notebook, place)
    _require_unused(theirs, "students' pages")
    for route in filter(routes.is_teachers, routes.titles()):
        tab.open(route).first_screen()
    _require_unused(nobodys, "the site")

    for module in pkgutil.walk_packages([str(PACKAGE)], "fishlab."):
        importlib.import_module(module.name)
    start.PARSED.write_bytes(pickle.dumps(parsed_once.RESULTS))
    theirs |= _compile_templates(theirs)

    app, (library, unused) = _files_in(_APP), _library()
    everything = app | library
    _write("teachers.zip", {name: everything[name] for name in theirs - nobodys})
    _write("app.zip", {name: app[name] for name in app.keys() - theirs})
    _write("library.zip", {name: library[name] for name in library.keys() - theirs})
    # Only someone with a workbook or a Word file waits for these. As source, they are smaller.
    importlib.import_module("openpyxl")
    importlib.import_module("docx2txt")
    _require_unused(unused, "the site")


def _compile_templates(theirs: set[str]) -> set[str]:
    """Returns the files that those among `theirs` are compiled to."""
    cache, compiled = markup.templates.bytecode_cache, set()
    assert isinstance(cache, FileSystemBytecodeCache)
    for template in map(markup.templates.get_template, markup.templates.list_templates()):
        name, source = str(template.name), str(template.filename)
        if str(Path(source).relative_to(_APP)) in theirs:
            file = start.COMPILED_TEMPLATES / (cache.pattern % cache.get_cache_key(name, source))
            compiled.add(str(file.relative_to(_APP)))
    return compiled


def _library() -> tuple[dict[str, bytes], set[str]]:
    """Its files, and the names of those that are left out."""
    with ZipFile(_BUILD / "python_stdlib.zip") as standard:
        files = {one.filename: standard.read(one) for one in standard.filelist if not one.is_dir()}
    unused = {name for name in files if name.startswith(_NEVER_USED)}
    kept = {name: files[name] for name in files.keys() - unused}
    return kept | _files_in(_BUILD / "libraries"), unused


def _require_unused(files: set[str], by: str) -> None:
    if needed := sorted(filter(_is_imported, files - {str(Path(__file__).relative_to(_APP))})):
        raise ImportError(f"{needed} would be left out of {by}")


def _is_imported(file_name: str) -> bool:
    return file_name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in sys.modules


def _files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def _write(zip_name: str, files: Mapping[str, bytes]) -> None:
    """Uncompressed, since one gzip of the whole is smaller and quicker to open."""
    with ZipFile(_BUILD / zip_name, "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py") and (_is_imported(name) or (_APP / name).exists()):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                bytecode = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
                archive.writestr(ZipInfo(f"{name}c"), bytecode)
            else:
                archive.writestr(ZipInfo(name), content)
