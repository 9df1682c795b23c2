"""The explorer in a notebook."""

from typing import Any

import traitlets

from fishlab.pages.explorer.page import ExplorerPage
from fishlab.panels.screen import Panel


class ExplorerPanel(Panel):
    findings: Any = traitlets.List(read_only=True, help="The lab notebook's, oldest first.")

    def __init__(self) -> None:
        self._page = ExplorerPage()
        super().__init__(self._page)

    def _update_traits(self) -> None:
        self.set_trait("findings", [one.as_dict() for one in self._page.notebook.findings])
