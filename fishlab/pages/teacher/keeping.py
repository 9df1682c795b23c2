"""Where the classes are kept, which decides what the teacher must be told about them."""

from dataclasses import dataclass
from typing import Literal

from fishlab.pages.actions import action

Trouble = Literal["", "forbidden", "full", "overtaken", "unreadable"]


@dataclass
class InBrowser:
    """For a dashboard with no disk. The host that stores the classes keeps this up to date."""

    # Whether other pages could read what this page stores.
    is_exposed: bool = False
    # The teacher's answer to that.
    may_expose: bool = False
    # The store's stamp when the teacher last backed it up.
    backed_up_at: tuple[int, int] | None = None
    # Why the browser does not hold the classes as they are now.
    trouble: Trouble = ""

    @property
    def may_store(self) -> bool:
        return self.may_expose or not self.is_exposed

    @action("keep-in-browser")
    def _answer(self, may_expose: bool) -> None:
        self.may_expose = may_expose

    @action("replace-unreadable")
    def _replace_unreadable(self) -> None:
        if self.trouble == "unreadable":
            self.trouble = ""
