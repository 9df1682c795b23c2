"""What `notebooks/prepare.ipynb` shows."""

from fishlab import environment
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.prepare.page import PreparePage
from fishlab.panels.screen import Panel, kernel_host


def prepare() -> Panel:
    catalogue = Catalogue(environment.content_folder())
    return Panel(PreparePage(catalogue, kernel_host()))
