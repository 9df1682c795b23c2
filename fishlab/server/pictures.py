"""A lesson's pictures at addresses of their own, so that a browser fetches each only once."""

import re
from base64 import b64decode
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from weakref import WeakValueDictionary

from markupsafe import Markup

from fishlab.content.notebooks import PICTURE

ROUTE = "/picture/"
_SHOWN = re.compile(f'(?<=src="){PICTURE.pattern}(?=")')


@dataclass
class Picture:
    media_type: str
    content: bytes


# Each lasts as long as some prose that shows it is remembered. Every frame remembers its own again.
by_name = WeakValueDictionary[str, Picture]()


def served(html: Markup) -> Markup:
    return _served(html)[0]


@lru_cache(maxsize=256)
def _served(html: Markup) -> tuple[Markup, list[Picture]]:
    held = []

    def address(found: re.Match[str]) -> str:
        media_type, _, encoded = found[0].removeprefix("data:").partition(";base64,")
        try:
            picture = Picture(media_type, b64decode(encoded + "=="))
        except ValueError:
            return ""
        held.append(by_name.setdefault(name := sha256(found[0].encode()).hexdigest(), picture))
        return ROUTE + name

    return Markup(_SHOWN.sub(address, str(html))), held
