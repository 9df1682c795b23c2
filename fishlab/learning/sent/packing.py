"""Data as text that can stand in a link's fragment: JSON, deflated, in URL-safe base 64."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from itertools import accumulate
from typing import TypeVar

import msgspec

from fishlab.refusal import Refusal
from fishlab.words import Phrase

T = TypeVar("T")

MAX_NESTING = 40
DAMAGED = Phrase("This link is cut short or damaged. Ask whoever sent it for the whole link.")
_NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)


def opened(text: str, newest: int, shape: type[T], limit: int) -> T:
    """From a version, a dot and squeezed data. What a chat program sticks to its end is let be."""
    if not (found := re.match(r"(\d{1,3})\.([\w-]+)", text, re.ASCII)):
        raise Refusal(DAMAGED)
    if int(found[1]) > newest:
        raise Refusal(Phrase("This link was made with a newer fishlab than the one here."))
    return unsqueezed(found[2], shape, limit)


def squeezed(value: object) -> str:
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(value), 9)).decode().rstrip("=")


def unsqueezed(text: str, shape: type[T], limit: int) -> T:
    """`limit` is in bytes, once unpacked."""
    if len(text) > 2 * limit:
        raise _too_large(limit)
    inflate = zlib.decompressobj()
    try:
        raw = inflate.decompress(urlsafe_b64decode(text + "A" * (-len(text) % 4)), limit + 1)
    except (ValueError, zlib.error):
        raise Refusal(DAMAGED) from None
    if len(raw) > limit:
        raise _too_large(limit)
    if is_too_deep(raw):
        raise Refusal(Phrase("This link is nested over {most} levels deep.", most=MAX_NESTING))
    if not inflate.eof:
        raise Refusal(DAMAGED)
    try:
        return msgspec.json.decode(raw, type=shape)
    except ValueError:
        raise Refusal(DAMAGED) from None


def is_too_deep(json: bytes) -> bool:
    """Ask before parsing, since Python in a browser does not survive running out of stack."""
    depths = accumulate(1 if one in b"[{" else -1 for one in _NOT_A_BRACKET.sub(b"", json))
    return any(depth > MAX_NESTING for depth in depths)


def _too_large(limit: int) -> Refusal:
    return Refusal(Phrase("This link holds over the limit of {most} KB.", most=limit // 1000))
