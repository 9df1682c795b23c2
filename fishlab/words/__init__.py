"""Sentences in the reader's language. Each is whole, with named placeholders, as in "{count} dice".

The language belongs to a session, so nothing that two sessions share may keep what these return.
"""

from fishlab.words.sentences import Phrase, _, listed, ngettext, pgettext
from fishlab.words.speech import ENGLISH, language, languages, speaking

__all__ = [
    "ENGLISH",
    "Phrase",
    "_",
    "language",
    "languages",
    "listed",
    "ngettext",
    "pgettext",
    "speaking",
]
