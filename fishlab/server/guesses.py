"""Keeps guessing a code slow, and lets the right one in."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TypeVar

from fishlab.classroom.live.class_session import MAX_MEMBERS
from fishlab.refusal import Refusal

T = TypeVar("T")


class TooManyTriesError(Refusal):
    """The try was not judged."""


class Guesses:
    """A whole school may share one address, so its tries wait in line instead of being refused.

    A right one waits too. Otherwise a guesser would take any wait for a no, and try the next.
    """

    def __init__(self, at_once: int, seconds_each: float) -> None:
        self._grace, self._seconds_each = (at_once - 1) * seconds_each, seconds_each
        # By address: when its wrong tries so far will all be forgiven.
        self._clear_at: dict[str, float] = defaultdict(time.monotonic)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._in_line = Counter[str]()

    def wait_for(self, address: str) -> float:
        """Seconds until its next try can be judged."""
        return max(0, self._clear_at[address] - self._grace - time.monotonic())

    async def judge(self, address: str, check: Callable[[], T]) -> T:
        """What `check` returns, which is false for a wrong try."""
        if self._in_line[address] >= MAX_MEMBERS:
            raise TooManyTriesError("Too many wrong tries. Wait a minute, then try again.")
        self._in_line[address] += 1
        try:
            async with self._turns[address]:
                await asyncio.sleep(self.wait_for(address))
                if not (result := check()):
                    owed_from = max(self._clear_at[address], time.monotonic())
                    self._clear_at[address] = owed_from + self._seconds_each
                return result
        finally:
            self._in_line[address] -= 1
