"""`fishlab.results`."""

import warnings
from contextlib import nullcontext
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from fishlab.classroom.batch.report import Batch
from fishlab.classroom.reading.sheets import MAX_UPLOAD_BYTES
from fishlab.learning.sent.sealing import as_a_folder
from fishlab.refusal import Refusal

if TYPE_CHECKING:
    import pandas as pd


def read_results(files: tuple[object, ...], content: object) -> "pd.DataFrame":
    import pandas as pd

    # No code runs here from a folder either, so there is nothing to warn of.
    unzipped = nullcontext() if content is None else as_a_folder(_path(content), lambda _: None)
    with unzipped as folder:
        batch = Batch((_read(_path(file)) for file in files), folder)
    if problems := batch.problems + (batch.receipt_lines() if batch.receipt.rejected else []):
        warnings.warn("\n".join(problems), stacklevel=3)
    # Only an empty cell is missing: a student may well write "None".
    return pd.read_csv(StringIO(batch.as_csv()), keep_default_na=False, na_values=[""])


def _path(given: object) -> Path:
    if not isinstance(given, str | PathLike):
        raise Refusal(f"results takes the paths of files, not a {type(given).__name__}.")
    return Path(given)


def _read(path: Path) -> tuple[str, bytes]:
    try:
        with path.open("rb") as file:
            return path.name, file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read ({error.strerror}).") from None
