"""The one rule for two copies of someone's work, from tabs, reloads, late replies or pasted codes.

Work is made of pieces, such as an answer, a note or a game, and each piece is settled on its own:

1. A piece that is locked in, or a game that is over, beats one that is still open.
2. Otherwise the one changed last wins, by the browser's clock.
3. Where that is not known, as for a pasted code, something beats nothing,
4. and then the copy that is further along wins.
"""

from dataclasses import dataclass, field
from typing import Any, Protocol

import msgspec


class Copy(msgspec.Struct):
    text: str
    # When each piece was last changed or removed, in milliseconds.
    times: dict[str, int] = {}


@dataclass
class Pieces:
    # Without those that are blank.
    values: dict[str, Any]
    how_far: tuple[int, ...] = ()
    # A higher lock beats a lower, and any beats none.
    locks: dict[str, int] = field(default_factory=dict)


class Work(Protocol):
    """How one kind of stored text comes apart. Both methods raise Refusal for a bad text."""

    def split(self, text: str) -> Pieces: ...

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        """A text with these pieces, which is further along than both copies that they came from."""


def newest(work: Work, one: Copy, other: Copy) -> Copy:
    """The same whichever is given first."""
    copies = [(copy, work.split(copy.text)) for copy in (one, other)]
    copies.sort(key=lambda pair: (pair[1].how_far, pair[0].text), reverse=True)
    (ahead, ahead_pieces), (behind, behind_pieces) = copies
    values = {}
    for key in ahead_pieces.values | behind_pieces.values:
        _, winner = max(copies, key=lambda pair: _claim(key, *pair))
        if key in winner.values:
            values[key] = winner.values[key]
    is_ahead = values == ahead_pieces.values
    text = ahead.text if is_ahead else work.join(values, ahead.text, behind.text)
    keys = sorted(one.times | other.times)
    return Copy(text, {key: max(one.times.get(key, 0), other.times.get(key, 0)) for key in keys})


def _claim(key: str, copy: Copy, pieces: Pieces) -> tuple[int, int, bool]:
    return pieces.locks.get(key, 0), copy.times.get(key, 0), key in pieces.values


def changed(work: Work, before: Copy | None, text: str, when: int) -> Copy:
    """The copy after a change that the user made at `when`, which may have been a while ago."""
    if before and before.text == text:
        return before
    old, new = work.split(before.text) if before else Pieces({}), work.split(text)
    if before and old == new:
        return before
    times = before.times if before else {}
    keys = [key for key in old.values | new.values if old.values.get(key) != new.values.get(key)]
    after = Copy(text, dict(sorted((times | dict.fromkeys(keys, when)).items())))
    is_late = any(times.get(key, 0) > when for key in keys)
    return newest(work, before, after) if before and is_late else after
