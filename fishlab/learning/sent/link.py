"""A link's `edit` setting: the page that opens it, a version, and its differences from ours."""

import re
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import asdict

from fishlab.content.files import convert
from fishlab.content.lessons import FIRST_LESSON, Lesson
from fishlab.content.shipped import revisions
from fishlab.learning.sent.changes import changed, changes_between
from fishlab.learning.sent.packing import DAMAGED, opened, squeezed
from fishlab.learning.sent.source import LessonSource, is_edited, lesson_from, our_source
from fishlab.refusal import Refusal

VERSION = 1
# The most that a link attached in Google Classroom holds.
CLASSROOM_LIMIT = 2024
MAX_UNPACKED_BYTES = 1_100_000
_TOKEN = re.compile(r"([a-z0-9-]{1,40})\.(\d{1,3})\.([\w-]+)", re.ASCII)


class _Held(Struct, array_like=True):
    id: str
    revision: int
    changes: dict[str, Any]


def pack(source: LessonSource) -> str:
    """Empty for one of ours as it is today. An earlier revision has to be named."""
    is_current = source.revision == len(revisions("lessons", source.id))
    return "" if is_current and not is_edited(source) else token_for(source)


def token_for(source: LessonSource) -> str:
    changes = changes_between(asdict(our_source(source.id, source.revision)), asdict(source))
    page = source.id if source.revision else FIRST_LESSON
    return f"{page}.{VERSION}.{squeezed(_Held(source.id, source.revision, changes))}"


def unpack(token: str) -> LessonSource:
    # The page that it names goes into addresses.
    if not _TOKEN.match(token):
        raise Refusal(DAMAGED)
    held = opened(token.partition(".")[2], VERSION, _Held, MAX_UNPACKED_BYTES)
    table = changed(asdict(our_source(held.id, held.revision)), held.changes)
    named = {"id": held.id, "revision": held.revision}
    return convert(table | named, LessonSource, "The lesson in this link")


@lru_cache(maxsize=8)
def lesson_in(token: str) -> Lesson:
    """A class opens one link many times."""
    return lesson_from(unpack(token))


def page_of(token: str) -> str:
    return token.partition(".")[0]


def token_in(pasted: str) -> str:
    """Binder, Classroom and mail scanners each wrap a link in another. Mail breaks its lines."""
    link = "".join(unquote(unquote(unquote(pasted[: 2 * MAX_UNPACKED_BYTES]))).split())
    if not (found := re.search(rf"(?:[#&?;]edit=|^)({_TOKEN.pattern})", link, re.ASCII)):
        if re.search(r"[#&;]file=[0-9a-f]{8}", link):
            raise Refusal(
                "That link’s lesson is in the file that was posted with it. Open that lesson file."
            )
        raise Refusal(
            "That link has no edited lesson in it. Paste the whole link that your students used."
        )
    return found[1]
