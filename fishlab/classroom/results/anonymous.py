"""A student's writing without whatever in it says who they are."""

import re
from collections.abc import Iterable

from fishlab.classroom.matching import names
from fishlab.classroom.people import Person, address_in, words

HIDDEN = "[hidden]"
# Hiding every "coral" would spoil Coral's answer, and give her away besides.
_EVERYDAY = re.compile(
    "an|angel|brown|coral|day|do|fish|fisher|gray|green|he|hope|hunter|king|light|little|long|low"
    "|man|marine|may|moon|more|ocean|ray|reef|rich|river|rose|sandy|sea|shark|small|so|star|stone"
    "|storm|strong|summer|sun|than|to|water|white|will|winter|young"
)
# Letters and digits, with any marks that are written on them.
_WORD = re.compile(r"((?:[^\W_]|[\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0970-\u0dff])+)")
# Scripts in which no space parts a name from the word after it.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")
_WITHIN_A_NAME = " ", "-", "'", "’"
_SHORTEST_ID = 4


class NameHider:
    def __init__(self, people: Iterable[Person]) -> None:
        """`people` are all the ways in which one student is known."""
        self._words: set[str] = set()
        self._unspaced: set[str] = set()
        for person in people:
            parts = words(person.name).split()
            self._words |= {*parts, *(name := names.parsed(person.name)), *names.spellings(name)}
            logins = person.login, person.email.partition("@")[0], person.number
            self._words |= {word for one in logins for word in words(one).split()}
            self._unspaced |= _unspaced_forms(person.name)

    def hide(self, text: str) -> str:
        text = re.sub(r"\S+", lambda piece: HIDDEN if _is_a_link(piece[0]) else piece[0], text)
        return self.hide_name(text)

    def hide_name(self, text: str, stand_in: str = HIDDEN) -> str:
        """It leaves other links and addresses, as in what a teacher wrote."""
        for form in sorted(self._unspaced, key=len, reverse=True):
            text = text.replace(form, stand_in)
        pieces = _WORD.split(text)
        # Words are at the odd places, with what parts them between.
        own = {at for at in range(1, len(pieces), 2) if words(pieces[at]) in self._words}
        joined = {at for at in own if at + 2 in own and pieces[at + 1] in _WITHIN_A_NAME}
        for at in own:
            if at in joined or at - 2 in joined or _is_a_name_alone(pieces[at]):
                pieces[at] = stand_in
        return "".join(pieces)


def _is_a_name_alone(word: str) -> bool:
    shortest = _SHORTEST_ID if word.isdigit() else 2
    return len(word) >= shortest and not _EVERYDAY.fullmatch(word)


def _is_a_link(piece: str) -> bool:
    return "://" in piece or bool(address_in(piece))


def _unspaced_forms(name: str) -> set[str]:
    """The whole, its parts, and the given name that follows a surname of one character."""
    parts = [part for part in _WORD.findall(name) if _UNSPACED.match(part)]
    whole = "".join(parts)
    return {form for form in (whole, whole[1:], *parts) if len(form) > 1}
