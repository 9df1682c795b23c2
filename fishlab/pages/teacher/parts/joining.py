"""What students need in order to join the class server."""

from functools import lru_cache

import segno

from fishlab.classroom.live.class_session import LiveClass


def joining(live: LiveClass, address: str) -> dict[str, str]:
    code = live.secret("join code")
    return {"address": address, "code": code, "qr": _qr_code(f"{address}join?code={code}")}


@lru_cache(maxsize=1)
def _qr_code(link: str) -> str:
    """It takes longer to make than the rest of the tab."""
    return segno.make(link).svg_data_uri(scale=8, light="white")
