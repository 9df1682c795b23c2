"""The supports that a teacher can give by link, and how a link names them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fishlab.refusal import Refusal
from fishlab.words import Phrase


class Support(NamedTuple):
    label: str
    # One line for the teacher.
    line: str


FEWER_CHOICES, STARTERS, LARGER_TEXT = "fewer-choices", "starters", "larger-text"
SHORTER_GAME, NO_PACING = "shorter-game", "no-pacing"
# Links and codes name each by its place here, so a new one goes at the end.
SUPPORTS = {
    FEWER_CHOICES: Support("Fewer choices", "Questions leave out a wrong choice."),
    STARTERS: Support("Sentence starters", "The writing boxes suggest how to begin."),
    LARGER_TEXT: Support("Larger text", "The whole lesson is a quarter larger."),
    SHORTER_GAME: Support(
        "A shorter game", "A bot plays up to half of the rounds, calm ones first."
    ),
    NO_PACING: Support("No pacing", "Nothing moves on by itself, and Pause does not stop them."),
}
# How many times larger.
TEXT_ZOOM = 1.25
# Its name in a link, where the word "supports" would label whoever has it.
LINK_KEY = "v"
_SETTING_VERSION = "1"


def as_setting(ids: Iterable[str]) -> str:
    """For `LINK_KEY`. It says nothing to someone who sees it. Empty for none."""
    bits = sum(1 << list(SUPPORTS).index(one) for one in set(ids))
    return f"{_SETTING_VERSION}{bits:02x}" if bits else ""


def supports_in(setting: str) -> list[str]:
    """Their ids, in the order of `SUPPORTS`."""
    if not setting:
        return []
    found = re.fullmatch(f"{_SETTING_VERSION}([0-9a-f]{{2}})", setting.strip().lower())
    if not found or (bits := int(found[1], 16)) >> len(SUPPORTS):
        raise Refusal(Phrase("The end of this link is damaged. Ask your teacher for a new link."))
    return [one for place, one in enumerate(SUPPORTS) if bits >> place & 1]
