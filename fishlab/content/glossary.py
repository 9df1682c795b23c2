"""The words that a lesson explains where they are used."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from fishlab.content.files import ContentError, convert, parse_toml, read_text
from fishlab.content.rubrics import Sentence
from fishlab.engine.edition import Data

GLOSSARY_FILE = "data/glossary.toml"
_MAX_TERMS = 300
_Form = Annotated[str, Meta(pattern=r"^\w", max_length=60)]
_WORD, _ENDING = re.compile(r"\w+"), re.compile(r"[sS]?\b")


class _Entry(Data, frozen=True):
    means: Sentence
    also: Annotated[tuple[_Form, ...], Meta(max_length=10)] = ()


class Term(NamedTuple):
    name: str
    means: str
    as_used: str


@dataclass(frozen=True)
class Glossary:
    entries: tuple[tuple[str, _Entry], ...] = ()

    def terms_in(self, text: str) -> list[Term]:
        """In the order in which the text first uses them."""
        terms: dict[str, Term] = {}
        end = 0
        for word in _WORD.finditer(text):
            start = word.start()
            for length in self._lengths.get(text[start].lower(), ()) if start >= end else ():
                entry = self._by_form.get(text[start : start + length].lower())
                if entry and (ending := _ENDING.match(text, start + length)):
                    end = ending.end()
                    terms.setdefault(entry[0], Term(*entry, text[start:end]))
                    break
        return list(terms.values())

    @cached_property
    def _by_form(self) -> dict[str, tuple[str, str]]:
        return {
            form.lower(): (term, entry.means)
            for term, entry in self.entries
            for form in (term, *entry.also)
        }

    @cached_property
    def _lengths(self) -> dict[str, list[int]]:
        """By first letter, longest first. One pattern of every form would try each at each word."""
        found: dict[str, set[int]] = {}
        for form in self._by_form:
            found.setdefault(form[0], set()).add(len(form))
        return {letter: sorted(lengths, reverse=True) for letter, lengths in found.items()}


def read_glossary(path: Path) -> Glossary:
    return _parsed(read_text(path), str(path))


@lru_cache(maxsize=4)
def _parsed(text: str, origin: str) -> Glossary:
    return glossary_in(parse_toml(text, origin), origin)


def glossary_in(table: dict[str, Any], origin: str) -> Glossary:
    if len(table) > _MAX_TERMS:
        raise ContentError(origin, "", f"has over {_MAX_TERMS} terms")
    for term in table:
        convert(term, _Form, origin, term[:60] or '""')
    return Glossary(tuple((key, convert(one, _Entry, origin, key)) for key, one in table.items()))
