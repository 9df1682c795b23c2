"""What the browser needs to show a page: its code, its styles and two large shared assets."""

import json
import re
import zlib
from functools import cache
from gzip import GzipFile
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj

from fishlab.art.sprite import sprite

_PAGES = Path(__file__).parent
# Later ones override earlier.
_STYLES = (
    "shared/base",
    "shared/cards",
    "shared/experiments",
    "shared/live_graphs",
    "game/game",
    "game/living_reef",
    "../art/ocean/scenery",
    "../art/ocean/animals",
    "../art/ocean/weather",
    "../art/diagrams",
    "game/watching",
    "game/food_web",
    "shared/forms",
    "lesson/lesson",
    "lesson/investigate",
    "lesson/look",
    "lesson/design",
    "lesson/sketch",
    "lesson/pyramid",
    "lesson/jar",
    "shared/tiles",
    "shared/picking",
    "home/home",
    "game/result",
    "table/table",
    "shared/tabs",
    "teacher/teacher",
    "teacher/marking",
    "teacher/tables",
    "teacher/keeping",
    "explorer/explorer",
    "explorer/sandbox",
)


@cache
def styles(among: str | tuple[str, ...] = "") -> str:
    """`among` is how the names of the sheets that are wanted begin."""
    wanted = (name for name in _STYLES if name.startswith(among))
    return "\n".join((_PAGES / f"{name}.css").read_text("utf-8") for name in wanted)


@cache
def script(host: Path) -> str:
    """A host's module with all that it imports. Its `linked` promises the default export."""
    sources: dict[str, str] = {}
    waiting = [host]
    while waiting:
        if (path := waiting.pop()).name not in sources:
            sources[path.name] = path.read_text("utf-8")
            imported = re.findall(r'^import .* from "(.+)";$', sources[path.name], re.MULTILINE)
            waiting += [path.parent / name for name in imported]
    given = json.dumps([zlib.crc32(repr(sources).encode()), host.name, sources])
    linker = (_PAGES / "client" / "linker.js").read_text("utf-8")
    return f"{linker}\nconst linked = link(...{given});\n"


def compressed_asset(name: str) -> bytes:
    """The drawings, or plotly.js. Each is sent once a page, however many screens are on it."""
    packed = BytesIO()
    # Streamed, because memory that held the whole of plotly.js would stay with the kernel.
    with (
        _plotly_js().open("rb") if name == "plotly" else BytesIO(sprite().encode()) as source,
        GzipFile(fileobj=packed, mode="wb", compresslevel=4, mtime=0) as target,
    ):
        copyfileobj(source, target)
    return packed.getvalue()


def _plotly_js() -> Path:
    # Found without importing Plotly, which would double the kernel's size.
    spec = find_spec("plotly")
    assert spec is not None and spec.origin is not None  # noqa: PT018
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"
