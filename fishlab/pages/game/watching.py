"""The bots' and the reef's turns, shown a beat at a time. The match itself is already ahead."""

from time import monotonic

from fishlab.game.telling import Entry
from fishlab.pages.actions import action

# A beat lasts long enough to read. A card's science stays on show afterwards.
_LEAST_MS, _MOST_MS, _MS_A_WORD, _MS_FOR_A_CARD = 700, 3000, 100, 3000
# A poll that comes sooner than this share of a beat was sent for some other reason.
_DUE = 0.8


def reading_ms(entries: list[Entry], told: str) -> int:
    has_card = any(entry.card for entry in entries)
    return min(_MOST_MS, _LEAST_MS + _MS_A_WORD * len(told.split())) + _MS_FOR_A_CARD * has_card


class Watching:
    def __init__(self) -> None:
        self.begin([], is_paused=False)

    def begin(self, beats: list[range], is_paused: bool) -> None:
        self._beats, self.is_paused, self._shown_at = beats, is_paused, monotonic()
        self.total, self.has_run_out = len(beats), False

    @property
    def beat(self) -> range | None:
        return self._beats[0] if self._beats else None

    @property
    def number(self) -> int:
        return self.total - len(self._beats) + 1

    def poll(self, lasts_ms: int) -> bool:
        if self.is_paused or 1000 * (monotonic() - self._shown_at) < _DUE * lasts_ms:
            return False
        self._next()
        self.has_run_out = not self._beats
        return True

    @action("next-beat")
    def _next(self) -> None:
        self._beats, self._shown_at = self._beats[1:], monotonic()

    @action("pause")
    def _pause(self, is_paused: bool) -> None:
        self.is_paused = is_paused

    @action("skip")
    def skip(self) -> None:
        self._beats = []
