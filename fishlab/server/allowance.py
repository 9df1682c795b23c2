"""How much one student may ask of the server, over all their tabs."""

import time

# Typing sends five messages a second, and a slider twenty at most.
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 300
# A long message counts as one more for each of these, and a new connection as several.
BYTES_A_MESSAGE, CONNECTION = 25_000, 10
# An edited lesson that they bring, out of an allowance of its own.
UNPACKING = 100


class Allowance:
    def __init__(self) -> None:
        self._left, self._counted_at = float(MESSAGES_AT_ONCE), time.monotonic()

    def spend(self, messages: int) -> bool:
        """False, and nothing is spent, if there is not that much left."""
        earned = ((now := time.monotonic()) - self._counted_at) * MESSAGES_A_SECOND
        self._left, self._counted_at = min(MESSAGES_AT_ONCE, self._left + earned), now
        if is_allowed := messages <= self._left:
            self._left -= messages
        return is_allowed
