"""From a translator's `.po` file to the `.mo` that gettext reads. Hatch runs it for each build."""

from collections.abc import Iterable
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogs(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for path in Path(self.root).glob("fishlab/words/catalogs/*.po"):
            compile_catalog(path)


def compile_catalog(path: Path) -> None:
    with path.open("rb") as file:
        catalog = read_po(file, abort_invalid=True)
    for message in catalog:
        if message.id and not message.fuzzy and (problem := _mistake_in(message)):
            raise ValueError(f"{path}, line {message.lineno}: {problem}")
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalog)


def _mistake_in(message: Message) -> str:
    """One that would otherwise break a page for whoever first met the sentence."""
    given = _placeholders(message.id) | ({"{count}"} if message.pluralizable else set())
    try:
        unknown = _placeholders(message.string or "") - given
    except ValueError as error:
        return str(error)
    return f"{min(unknown)} is not in the English." if unknown else ""


def _placeholders(forms: str | Iterable[str]) -> set[str]:
    text = forms if isinstance(forms, str) else " ".join(forms)
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (spec and f":{spec}") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None and spec is not None
    }
