"""When two ways of writing a name may be one person's."""

import re
from functools import lru_cache

from fishlab.classroom.people import words

# Its words, with the given name first if that is known.
Name = tuple[str, ...]

_MAX_WORDS = 8
_ASIDE = re.compile(r"\(.*?\)|\b(?:period|per|p|block|class) ?\d{1,2}\b|['’`´]", re.IGNORECASE)
# Short forms that are not simply the start of the name.
_NICKNAMES = (
    "abby:abigail andy:andrew becky:rebecca beth:elizabeth bill:william billy:william bob:robert"
    " bobby:robert charlie:charles danny:daniel dave:david drew:andrew eddie:edward ellie:eleanor"
    " izzy:isabella jake:jacob jenny:jennifer jim:james jimmy:james joe:joseph joey:joseph"
    " johnny:john kate:katherine katie:katherine liz:elizabeth lizzie:elizabeth maddie:madison"
    " maggie:margaret meg:margaret mike:michael nate:nathan nick:nicholas paco:francisco pepe:jose"
    " rick:richard sammy:samuel steve:stephen steve:steven ted:theodore tom:thomas tommy:thomas"
    " tony:anthony vicky:victoria zack:zachary"
)
_SHORT_AND_FULL = {tuple(pair.split(":")) for pair in _NICKNAMES.split()}


@lru_cache(maxsize=20_000)
def parsed(text: str) -> Name:
    surname, _, given = _ASIDE.sub("", text).partition(",")
    found = words(f"{given} {surname}").split()[:_MAX_WORDS]
    return tuple(sorted(found, key=lambda word: word in ("jr", "sr", "ii", "iii")))


def spellings(name: Name) -> set[str]:
    """Two names share one if they differ only in spacing, and in which end the surname is at."""
    return {"".join(name[start:] + name[:start]) for start in range(len(name))}


def is_compatible(typed: Name, listed: Name) -> bool:
    """A short form or an extra surname is compatible. Another first name is not."""
    if not (typed and listed):
        return False
    return bool(spellings(typed) & spellings(listed)) or any(
        _is_same_given_name(given, listed[0])
        and (_is_within(rest, listed[1:]) or set(listed[1:]) <= set(rest))
        for given, rest in readings(typed)
    )


def are_two_peoples(one: Name, other: Name) -> bool:
    """A name that is missing, or is only a part of the other, says nothing against it."""
    is_part = set(one) <= set(other) or set(other) <= set(one)
    return not (is_part or is_compatible(one, other) or is_compatible(other, one))


def readings(typed: Name) -> set[tuple[str, Name]]:
    """The given name and the rest. Students put it at either end."""
    return {(typed[0], typed[1:]), (typed[-1], typed[:-1])} if typed else set()


@lru_cache(maxsize=20_000)
def short_forms(given: str) -> frozenset[str]:
    # Paul is not short for Paula, Daniel for Danielle, or Maria for Mariana.
    longest = min(4 if given[4:5] in "aeiou" else 5, len(given) - 2)
    starts = (given[:length] for length in range(2, longest + 1))
    return frozenset([*starts, *(short for short, full in _SHORT_AND_FULL if full == given)])


def likeness(one: Name, other: Name) -> float:
    """From 0 to 1. It orders suggestions, and never decides a match."""
    ours, theirs = _letter_pairs(one), _letter_pairs(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


@lru_cache(maxsize=20_000)
def _letter_pairs(name: Name) -> frozenset[str]:
    return frozenset(f" {word} "[n : n + 2] for word in name for n in range(len(word) + 1))


def _is_same_given_name(one: str, other: str) -> bool:
    return one == other or one in short_forms(other) or other in short_forms(one)


def _is_within(typed: Name, listed: Name) -> bool:
    return set(typed) <= {*listed, *(word[0] for word in listed)}
