"""What a class's link says, whichever host it leads to."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from fishlab.content.lessons import Lesson
from fishlab.game.match import typed_seed
from fishlab.learning.attempt import MAX_LABEL_BYTES
from fishlab.learning.supports import LINK_KEY
from fishlab.refusal import Refusal

# In a link to the home page: the `Lesson.edit` of the lesson that students open from a file.
FILE_KEY = "file"
_IN_FRAGMENT = "edit", FILE_KEY, "form", LINK_KEY, "feedback"


def link_settings(lesson: Lesson, class_label: str, seed: str, starters: str) -> dict[str, str]:
    """From the fields as typed, any of which may be empty."""
    if len(class_label.strip().encode()) > MAX_LABEL_BYTES:
        raise Refusal(f"Shorten the class name to {MAX_LABEL_BYTES} plain characters.")
    settings = {"class": class_label.strip(), "seed": str(typed_seed(seed)) if seed.strip() else ""}
    return settings | {"rules": lesson.house_rules, "starters": starters}


def query_of(settings: Mapping[str, str]) -> str:
    """With a fragment for the settings that no host should be sent."""
    given = [(key, value) for key, value in settings.items() if value]
    query = urlencode([one for one in given if one[0] not in _IN_FRAGMENT], quote_via=quote)
    fragment = urlencode([one for one in given if one[0] in _IN_FRAGMENT], quote_via=quote)
    return (query and f"?{query}") + (fragment and f"#{fragment}")
