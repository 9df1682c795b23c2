"""Everything that is said about a game, with a file for each mechanism."""

from fishlab.game.telling.moves import label
from fishlab.game.telling.names import (
    amount,
    capitalized,
    name_of,
    seat_name,
    seat_names,
    signed,
    species_name,
    title_of,
)

__all__ = [
    "amount",
    "capitalized",
    "label",
    "name_of",
    "seat_name",
    "seat_names",
    "signed",
    "species_name",
    "title_of",
]
