"""Each game of a run has its own seats and luck, whoever plays it and in whatever order."""

from fishlab.engine.chance import Stream
from fishlab.engine.edition import Edition
from fishlab.engine.table import MAX_SEATS


def deal(edition: Edition, seed: int, game: int) -> tuple[list[str], int, Stream]:
    """A game's seating, its seed, and its bots' luck."""
    luck = Stream.named(seed, f"game {game}")
    luck.shuffle(seating := sorted(edition.species))
    return seating[:MAX_SEATS], luck.below(2**63), luck
