"""What a student's browser fetches besides its socket. Each is compressed only once."""

import gzip
import zlib
from functools import cache
from pathlib import Path

from tornado.web import RequestHandler

from fishlab.art.sprite import sprite
from fishlab.pages import assets

ROUTE = r"/fishlab/\w+/(page\.js|page\.css|art|plotly)"
_MEDIA_TYPES = {"page.js": "text/javascript", "page.css": "text/css"}


def _script() -> str:
    return assets.script(Path(__file__).with_name("socket.js"))


@cache
def release() -> str:
    """In each file's address. A page that was loaded from another release is out of date."""
    return f"{zlib.crc32((_script() + assets.styles() + sprite()).encode()):x}"


@cache
def gzipped(name: str) -> bytes:
    if name in _MEDIA_TYPES:
        return gzip.compress((_script() if name == "page.js" else assets.styles()).encode())
    return assets.compressed_asset(name)


class ClientFile(RequestHandler):
    def get(self, name: str) -> None:
        content = gzipped(name)
        self.set_header("Cache-Control", "max-age=604800")
        if name in _MEDIA_TYPES:
            self.set_header("Content-Type", f"{_MEDIA_TYPES[name]}; charset=utf-8")
            self.set_header("Content-Encoding", "gzip")
        else:
            # The page unzips these itself, as it must where they come from a kernel.
            self.set_header("Content-Type", "application/octet-stream")
        self.write(content)

    def compute_etag(self) -> None:
        """Hashing plotly.js for each of 300 students would hold up the rest."""
