"""The packages that a site is made from: pinned, fetched by npm and pip, checked and cached."""

import hashlib
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from fishlab.refusal import Refusal

_SECONDS_A_COMMAND = 300


class UnavailableError(Refusal):
    """A program or the network is missing, through no fault in fishlab."""


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    def fetching(self) -> list[str]:
        """The command that puts its one file in the current folder."""
        return [node_program("npm"), "pack", f"{self.name}@{self.version}", "--fetch-retries=0"]


@dataclass(frozen=True)
class Wheel(Package):
    platform: str = "any"

    def fetching(self) -> list[str]:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--retries=1"]
        target = ["--only-binary=:all:", "--python-version=3.14", f"--platform={self.platform}"]
        return [*pip, *target, f"{self.name}=={self.version}"]


PYODIDE = Package(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
# Under a third of the size of the whole, with only scatter, bar and pie traces.
PLOTLY = Package(
    "plotly.js-basic-dist-min",
    "4.2.0",
    "58567c92c45bea6c7813c9b43defa118baec278f7abba56ab5d67e6be81b672c",
)
# Its platform belongs to one series of Pyodide, so the two change together.
MSGSPEC = Wheel(
    "msgspec",
    "0.23.0",
    "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    "pyemscripten_2026_0_wasm32",
)
PURE_PYTHON = (
    Wheel("chardet", "7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    Wheel("docx2txt", "0.9", "e3718c0653fd6f2fcf4b51b02a61452ad1c38a4c163bcf0a6fd9486cd38f529a"),
    Wheel(
        "et_xmlfile", "2.0.0", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"
    ),
    Wheel("jinja2", "3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    # It has no wheel without compiled code, but does without that code when it is left out.
    Wheel(
        "markupsafe",
        "3.0.4",
        "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
        "manylinux2014_x86_64",
    ),
    Wheel("mistune", "3.4.0", "d03cec4c8620f21517a996d82d14f3b59c30d79bda2cc6c56bd32b839f18ce6b"),
    Wheel("openpyxl", "3.1.5", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"),
    Wheel("segno", "1.6.6", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"),
    Wheel("tomli-w", "1.2.0", "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90"),
)
WHEELS = MSGSPEC, *PURE_PYTHON


def fetched(package: Package) -> bytes:
    """A cached copy that has been damaged is fetched again."""
    cache = user_cache_path("fishlab", appauthor=False, ensure_exists=True)
    kept = cache / f"{package.name}-{package.version}"
    if kept.is_file() and _digest(content := kept.read_bytes()) == package.sha256:
        return content
    with TemporaryDirectory(dir=cache) as folder:
        command = package.fetching()
        if complaint := run(command, Path(folder)):
            raise UnavailableError(
                f"{package} could not be downloaded. The first build needs the network, so check"
                f" your connection and any proxy. The download said:\n{complaint}"
            )
        arrived = next(Path(folder).iterdir(), None)
        content = arrived.read_bytes() if arrived else b""
        if not arrived or _digest(content) != package.sha256:
            raise Refusal(
                f"{package} has the wrong hash, and was not used: its SHA-256 is {_digest(content)}"
                f" in place of {package.sha256}. A proxy or mirror may have altered it."
            )
        arrived.replace(kept)
    return content


def node_program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise UnavailableError(
            f"There is no {name} on this computer. Install Node.js 20 or later, which brings npm."
        )
    return path


def run(command: list[str], folder: Path) -> str:
    """Empty if it succeeds, and otherwise what it complained of."""
    try:
        ended = subprocess.run(command, cwd=folder, capture_output=True, timeout=_SECONDS_A_COMMAND)
    except subprocess.TimeoutExpired:
        return f"(nothing, for {_SECONDS_A_COMMAND // 60} minutes)"
    lines = ended.stderr.decode(errors="replace").strip().splitlines() or ["(nothing)"]
    # npm gives the cause first, and Python gives it last.
    telling = lines[:3] + lines[3:][-2:]
    return "\n".join(line[:300] for line in telling) if ended.returncode else ""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
