"""Run by JupyterHub in place of `jupyterhub-singleuser`: a server that shows fishlab's pages."""

import os
import shutil
import sys
from pathlib import Path

from fishlab import paths
from fishlab.content.copies import copy_file
from fishlab.content.notebooks import read_notebook
from fishlab.content.shipped import was_shipped

_SETTINGS = """\
from fishlab.server.settings import configure_jupyter_server

configure_jupyter_server(get_config(), compress_socket=False)
"""


def copy_notebooks(root: Path) -> None:
    """The pages follow each upgrade, and so does a lesson unless the student has edited it."""
    essay = root / "notebooks" / paths.ECOLOGY_NOTEBOOK.name
    theirs = shutil.ignore_patterns(essay.name) if essay.exists() else None
    shutil.copytree(paths.NOTEBOOKS, root / "notebooks", ignore=theirs, dirs_exist_ok=True)
    for lesson in paths.LESSONS.glob("*.ipynb"):
        copy = root / "lessons" / lesson.name
        if not copy.exists() or was_shipped(lesson.name, read_notebook(copy).digest):
            copy_file(lesson, copy)


def main() -> None:
    root = Path.home() / "fishlab"
    copy_notebooks(root)
    (settings := root / ".jupyter_server_config.py").write_text(_SETTINGS)
    os.chdir(root)
    command = [sys.executable, "-m", "jupyterhub.singleuser", f"--config={settings}", *sys.argv[1:]]
    os.execv(sys.executable, command)


if __name__ == "__main__":
    main()
