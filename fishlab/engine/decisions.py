"""What the game asks of a seat."""

from functools import lru_cache

from msgspec import Struct


class Option(Struct, frozen=True, gc=False, cache_hash=True):
    id: str
    verb: str
    target: str
    # Whatever its label needs that changes during a game, such as a price.
    number: int


Offers = tuple[Option, ...]


class Decision(Struct, frozen=True, gc=False, repr_omit_defaults=True):
    seat: int
    kind: str
    options: Offers
    # The deciding seat's own, which the table does not show.
    private_goals: tuple[str, ...] = ()

    def find(self, verb: str, target: str | None = None) -> Option | None:
        """The first option with this verb, and with this target if one is given."""
        for option in self.options:
            if option.verb == verb and (target is None or option.target == target):
                return option
        return None


@lru_cache(maxsize=4096)
def offer(verb: str, target: str | int = "", number: int = 0) -> Option:
    """Cached, as turns repeat the same options."""
    return Option(verb if target == "" else f"{verb}:{target}", verb, str(target), number)


@lru_cache(maxsize=4096)
def offer_each(verb: str, *targets: str | int) -> Offers:
    return tuple(offer(verb, target) for target in dict.fromkeys(targets))
