"""What a teacher tells one student of their work, and the link's `feedback` setting that holds it.

It holds all its own words, so it opens on any copy of fishlab, whichever lesson it is about.
"""

from typing import Annotated

from msgspec import Meta, Struct

from fishlab.learning.sent.packing import opened, squeezed

VERSION = 1
MAX_UNPACKED_BYTES = 50_000

_Count = Annotated[int, Meta(ge=0, le=1000)]
_Percent = Annotated[int, Meta(ge=0, le=100)]
_Points = Annotated[float, Meta(ge=0, le=1e6)]


class SlipScore(Struct, frozen=True, array_like=True):
    name: str
    points: _Count
    most: _Count
    # The rubric's words for this level, and for any above it.
    means: str
    next_level: str = ""


class Shares(Struct, frozen=True, array_like=True):
    """The percent of a grade that is for each."""

    finishing: _Percent
    second_quiz: _Percent
    writing: _Percent


class Slip(Struct, frozen=True, array_like=True):
    name: str
    lesson_title: str
    scores: Annotated[tuple[SlipScore, ...], Meta(max_length=8)] = ()
    comment: str = ""
    # Each out of a total. They never say which questions were right, as that would be a key.
    first_quiz: tuple[_Count, _Count] | None = None
    second_quiz: tuple[_Count, _Count] | None = None
    grade: tuple[_Points, _Points] | None = None
    shares: Shares | None = None


def pack_slip(slip: Slip) -> str:
    return f"{VERSION}.{squeezed(slip)}"


def unpack_slip(token: str) -> Slip:
    return opened(token, VERSION, Slip, MAX_UNPACKED_BYTES)
