"""What gives an answer its meaning, as four bytes. Results are pooled only where these agree."""

import hashlib
import json
import re
import unicodedata

from msgspec import Struct

from fishlab.content.shipped import shipped_table

_SIGN = "[<>≤≥=≠+−±×÷]"
_NUMBER = r"-?\d+(?:[.,]\d+)*"
_NEGATION = r"\b(?:no|not|never|cannot|\w+n['’]t)\b"
_WORD = r"(?P<initial>[^\W\d])(?:[^\W\d]|['’])*"


class Version(Struct, frozen=True, array_like=True):
    """The fingerprint tells an edited copy from its original even if `revision` was left alone."""

    revision: int
    fingerprint: bytes


def words(text: str) -> str:
    """Words and numbers only, so that an editor's curly quotes or hard spaces change nothing."""
    return " ".join(re.findall(r"-?\d+|\w+", unicodedata.normalize("NFKC", text)))


def signs(text: str) -> str:
    return "".join(re.findall(_SIGN, unicodedata.normalize("NFKC", text)))


def outline(text: str) -> str:
    """What mending a word's spelling leaves alone: initials, numbers, signs and negations."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    found = re.finditer(f"{_NEGATION}|{_WORD}|{_NUMBER}|{_SIGN}|%", plain)
    return " ".join(one["initial"] or one[0] for one in found)


def by_words(meaning: object) -> bytes:
    """The first method, which is blind to signs. Released codes hold these, so it never changes."""
    text = json.dumps(meaning, sort_keys=True, ensure_ascii=False)
    return _hashed(words(unicodedata.normalize("NFKC", text).replace('\\"', '"')))


def with_signs(fingerprint: bytes, texts: list[str]) -> bytes:
    found = [signs(text) for text in texts]
    return exactly([fingerprint.hex(), found]) if any(found) else fingerprint


def exactly(meaning: object) -> bytes:
    """Our first quizzes were released before they had ids, and keep the fingerprints of then."""
    found = _hashed(json.dumps(meaning, sort_keys=True)).hex()
    return bytes.fromhex(shipped_table("released.toml")["fingerprints"].get(found, found))


def _hashed(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:4]
