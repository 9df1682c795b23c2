"""A page's work as the browser stores it, kept in step with other tabs by the rule in `newest`."""

from collections.abc import Mapping
from contextlib import suppress

from fishlab.learning.newest import Copy, Work, changed, newest


class StoredWork:
    """Holds the newest copy of each owner's work. `client/storage.js` is its other half."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self.copies: dict[str, Copy] = {}
        self._in_browser: dict[str, Copy] = {}

    @property
    def texts(self) -> dict[str, str]:
        return {owner: copy.text for owner, copy in self.copies.items()}

    @property
    def not_in_browser(self) -> dict[str, Copy]:
        return {o: copy for o, copy in self.copies.items() if copy != self._in_browser.get(o)}

    def take_from_browser(self, stored: Mapping[str, Copy]) -> None:
        """What the browser has found in its storage, by owner."""
        self._in_browser |= stored
        for owner, copy in stored.items():
            self.take(owner, copy)

    def take(self, owner: str, copy: Copy) -> None:
        """A copy that cannot be read is held as it is, but never in place of one that can."""
        if (ours := self.copies.setdefault(owner, copy)) is copy:
            return
        try:
            self.copies[owner] = newest(self._work, ours, copy)
        except ValueError:
            with suppress(ValueError):
                self._work.split(copy.text)
                self.copies[owner] = copy

    def note(self, owner: str, text: str, when: int) -> Copy:
        """After anything that the user did."""
        try:
            self.copies[owner] = changed(self._work, self.copies.get(owner), text, when)
        except ValueError:
            self.copies[owner] = changed(self._work, None, text, when)
        return self.copies[owner]
