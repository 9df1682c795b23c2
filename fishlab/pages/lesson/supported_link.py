"""The supports in a tab's link. They go to the first student who works there, and nobody after."""

from collections.abc import Iterator
from contextlib import contextmanager

from fishlab.learning.progress import Progress
from fishlab.learning.supported_work import give, in_force, setting_of
from fishlab.learning.supports import LARGER_TEXT, LINK_KEY, TEXT_ZOOM, supports_in
from fishlab.pages import markup
from fishlab.refusal import Refusal

# On a page, it has the browser take the setting out of the address.
USED_MARKER = f'<i hidden data-used-setting="{LINK_KEY}"></i>'


class SupportedLink:
    def __init__(self) -> None:
        self._setting, self._is_used = "", False

    @contextmanager
    def reading(self, link: dict[str, str]) -> Iterator[None]:
        """Takes the setting out of `link`, so that no link on the page passes it on.

        With a damaged one the lesson still opens, and then the student is told.
        """
        self._setting, self._is_used = "", False
        setting = link.pop(LINK_KEY, "").strip().lower()
        try:
            supports_in(setting)
        except Refusal:
            yield
            raise
        self._setting = setting
        yield

    def is_new_to(self, progress: Progress) -> bool:
        return self._setting not in ("", setting_of(progress))

    def give_to(self, progress: Progress) -> None:
        if self._setting:
            give(progress, self._setting)
            self._setting, self._is_used = "", True

    def html(self, progress: Progress | None) -> str:
        """For the end of the page's main part."""
        is_larger = LARGER_TEXT in (in_force(progress) if progress else supports_in(self._setting))
        styles = markup.render("lesson/larger-text", zoom=TEXT_ZOOM) if is_larger else ""
        return USED_MARKER * self._is_used + styles
