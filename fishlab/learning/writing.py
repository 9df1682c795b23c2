"""What a student types, as it is stored: without email addresses, and within a box's limit."""

import re
from statistics import mode

# A count at a place, as in "0@round2.Then", is not one. The second part is an address still being
# typed, whose start has been replaced already.
_EMAIL = re.compile(
    r"(?<![\w.+-])(?!\d{1,3}@)[\w.+-]++@[\w-]{2,}(?:\.[\w-]+)*\.[^\W\d_]{2,}|\[email\](?:\.?[\w-]+)+"
)


def storable(text: str, limit: int, before: str = "") -> str:
    """If it is too long, what was added to `before` gives way, so nothing older is cut."""
    text = _EMAIL.sub("[email]", text[: 4 * limit].encode(errors="ignore").decode())
    if (excess := room_used(text) - limit) <= 0:
        return text
    start = _shared_start(before, text)
    end = len(text) - _shared_start(before[start:][::-1], text[start:][::-1])
    kept = end
    while excess > 0 and kept > 0:
        kept -= 1
        excess -= _room(text[kept])
    return text[:kept] + text[end:]


def _shared_start(one: str, other: str) -> int:
    differences = (n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differences, min(len(one), len(other)))


def room_used(text: str) -> int:
    return sum(map(_room, text))


def characters_left(text: str, limit: int) -> int:
    """Of the script that it is written in."""
    return (limit - room_used(text)) // mode(map(_room, text or " "))


def _room(character: str) -> int:
    """Latin letters and punctuation pack tightly in a code. Other scripts take their bytes."""
    is_latin = character < "\u0180" or "\u2010" <= character <= "\u2026"
    return 1 if is_latin else len(character.encode())
