"""Which supports a student has, and which they had as they worked on each step.

`Progress.supports` is the setting of their latest link, and then a word for each use: a support's
place as a letter, and a step's number. "103 a1 b6" had fewer choices in step 1, starters in 6.
"""

from collections.abc import Iterable
from contextlib import suppress
from string import ascii_lowercase

from fishlab.learning.progress import Progress
from fishlab.learning.supports import SUPPORTS, supports_in
from fishlab.refusal import Refusal

_LETTERS = dict(zip(SUPPORTS, ascii_lowercase, strict=False))

# A support's id, and the number of a step.
Use = tuple[str, int]


def setting_of(progress: Progress) -> str:
    return progress.supports.partition(" ")[0]


def in_force(progress: Progress | None) -> list[str]:
    """Work still opens with a setting that only a later release knows."""
    with suppress(Refusal):
        return supports_in(setting_of(progress)) if progress else []
    return []


def used_in(progress: Progress, step: int) -> list[str]:
    words = progress.supports.split()[1:]
    return [one for one, letter in _LETTERS.items() if f"{letter}{step}" in words]


def give(progress: Progress, setting: str) -> None:
    """In place of those that they had. What those were used for stays on record."""
    if setting != setting_of(progress):
        progress.supports = " ".join([setting, *progress.supports.split()[1:]])
        progress.edits += 1


def note_use(progress: Progress, support: str, step: int) -> None:
    words = {*progress.supports.split()[1:], f"{_LETTERS[support]}{step}"}
    progress.supports = " ".join([setting_of(progress), *sorted(words)])


def forget_use(progress: Progress, support: str, step: int) -> None:
    word = f"{_LETTERS[support]}{step}"
    progress.supports = " ".join(one for one in progress.supports.split() if one != word)


def set_record(progress: Progress, setting: str, uses: Iterable[Use]) -> None:
    progress.supports = setting
    for support, step in uses if setting else ():
        note_use(progress, support, step)
