"""How a server tells its kernels about itself. Only hosts read this; a page is told."""

import os
from pathlib import Path

CONTENT_VARIABLE = "FISHLAB_CONTENT"
DATA_VARIABLE = "FISHLAB_DATA"
# Set for the teacher's kernel, to the address that students join at.
SHARED_AT_VARIABLE = "FISHLAB_SHARED_AT"
# Set for the kernel of a student who has joined.
IN_CLASS_VARIABLE = "FISHLAB_IN_CLASS"


def content_folder() -> Path:
    """Where a teacher's own files are looked for: beside the notebook, unless a server says."""
    return Path(os.environ.get(CONTENT_VARIABLE, "."))


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("fishlab", appauthor=False))


def shared_at() -> str:
    return os.environ.get(SHARED_AT_VARIABLE, "")


def kernel_in_class() -> str:
    """This kernel's id, by which the class knows its student. Empty outside a class."""
    return os.environ["VOILA_KERNEL_ID"] if IN_CLASS_VARIABLE in os.environ else ""


def is_on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)
