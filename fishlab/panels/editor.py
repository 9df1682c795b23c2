"""What `notebooks/edit.ipynb` shows. The page learns which lesson from the browser's address."""

from fishlab import environment
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.editor.page import EditorPage
from fishlab.panels.screen import Panel, kernel_host


def editor() -> Panel:
    return Panel(EditorPage(Catalogue(environment.content_folder()), kernel_host()))
