"""A lesson that a teacher has edited, as the tests of each host send it."""

import base64
import random
from functools import cache

from msgspec.structs import replace
from playwright.sync_api import expect

from fishlab.learning.sent.link import pack
from fishlab.learning.sent.source import MAX_PICTURE_BYTES, picture_name, source_of
from harness.student import FIRST, UNIT

TITLE, WORDS = "Reefs at Saint Brendan’s", "Our own bay has eelgrass."
LARGEST_PICTURE = MAX_PICTURE_BYTES - 100


@cache
def token(lesson=FIRST, picture_bytes=0):
    """It has a new title and opening, and one step fewer."""
    source = source_of(UNIT[lesson])
    steps = [*source.plan["steps"]]
    del steps[UNIT[lesson].steps.index("explain")]
    opening, pictures = [f"# {TITLE}", WORDS], {}
    if picture_bytes:
        # A browser shows a GIF of one dot, whatever follows its end.
        dot = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
        noise = random.Random(1).randbytes(picture_bytes)
        address = f"data:image/gif;base64,{base64.b64encode(dot + noise).decode()}"
        pictures[name := picture_name(address)] = address
        opening.append(f"![Our bay](attachment:{name})")
    prose = {place: text for place, text in source.prose.items() if place != "explain"}
    prose[UNIT[lesson].steps[0]] = opening
    plan = source.plan | {"title": TITLE, "steps": steps}
    return pack(replace(source, plan=plan, prose=prose, pictures=pictures))


def expect_editor_with(page, title):
    expect(page.locator(".fl-editor")).to_contain_text(title, timeout=60_000)
