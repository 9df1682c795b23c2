"""Gathers every sentence that can be translated, from the code, the templates and the editions."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from fishlab import paths
from fishlab.content.editions import EditionRef, load_edition
from fishlab.content.shipped import revisions, shipped_ids
from fishlab.words.content import reworded

_CALLS = {"_": None, "Phrase": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
# A sentence about {who} is translated again for each of these, so that its verbs can agree.
_SUBJECTS = {
    "you": '{who} is "you", and may be left out.',
    "several": '{who} is "everyone", or a list of players that may include "you".',
}


def english() -> Catalog:
    catalog = Catalog(project="fishlab", fuzzy=False)
    readers: Any = [("**.py", _calls_in), ("**.j2", "jinja2.ext:babel_extract")]
    # Unless told not to, Jinja passes over a template that it cannot read.
    found = extract_from_dir(paths.PACKAGE, readers, {"**.j2": {"silent": "no"}}, _CALLS)
    for file, line, message, _, context in found:
        catalog.add(message, locations=[(file, line)], context=context)
        if "{who}" in message:
            for subject, comment in _SUBJECTS.items():
                catalog.add(message, None, [(file, line)], auto_comments=[comment], context=subject)
    for place, text in _texts_of_editions():
        catalog.add(text, context=place)
    return catalog


def update_catalog(path: Path) -> None:
    """Starts a language's file, or brings it up to date. Translations in it are kept."""
    catalog = Catalog(locale=path.stem, project="fishlab", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file, abort_invalid=True)
    catalog.update(english())
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, include_lineno=False, include_previous=True)


def _calls_in(
    source: IO[bytes], *settings: object, options: object
) -> Iterator[tuple[int, str, tuple[Any, ...], list[str]]]:
    """Babel's own reader of Python loses a sentence that is among the details of another."""
    for node in ast.walk(ast.parse(source.read())):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(), *_] as given) if name in _CALLS:
                texts = (one.value if isinstance(one, ast.Constant) else None for one in given)
                yield node.lineno, name, tuple(texts), []


def _texts_of_editions() -> Iterator[tuple[str, str]]:
    for name in shipped_ids("editions"):
        for revision in revisions("editions", name):
            texts: dict[str, str] = {}
            reworded(load_edition(EditionRef(name, revision)), texts.setdefault)
            yield from texts.items()
