"""Changes to the table, told in as few sentences as they allow."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from fishlab.engine import happenings as h
from fishlab.engine.mechanisms.contests import Threw
from fishlab.engine.mechanisms.market import BankChanged, HandChanged
from fishlab.engine.mechanisms.patches import (
    CoralChanged,
    GrazersChanged,
    MarkerChanged,
    PatchesRolled,
)
from fishlab.game.wording import MARKERS, counted, listed, sentence

Change = h.EnergyChanged | h.FishChanged | HandChanged | BankChanged | CoralChanged | GrazersChanged

# For a change that has a reason of its own. By the thing, its cause and whether it is a gain.
_REASONED = {
    ("coral", "grazing", False): "seaweed outgrew the grazers, so {who} lost {amount} coral.",
    ("fish", "shelter", False): "{who} had too little coral, and lost {amount} fish.",
    ("fish", "upkeep", False): "{who} ran out of energy, and lost {amount} fish.",
    ("energy", "upkeep", False): "{who} burned {amount} energy.",
}


class _Kind(NamedTuple):
    """Shared by changes that can be told in one sentence."""

    thing: str
    amount: int
    cause: h.Cause
    is_the_reefs: bool = False


@lru_cache(maxsize=4096)
def outcomes_in_words(
    outcomes: tuple[h.Happening, ...], names: tuple[str, ...], in_order: bool
) -> str:
    """Unless the order matters, changes that are alike are told together."""
    if not in_order:
        kinds = list(map(_kind, outcomes))
        outcomes = tuple(sorted(outcomes, key=lambda one: kinds.index(_kind(one))))
    sentences: list[str] = []
    is_all_blocked = all(isinstance(one, h.Shielded) for one in outcomes)
    for kind, group in groupby(outcomes, _kind):
        if kind:
            sentences += _changes(kind, list(group), names)
        else:
            sentences += (_other(happening, names, is_all_blocked) for happening in group)
    return " ".join(map(sentence, sentences))


def _changes(kind: _Kind, alike: list[h.Happening], names: tuple[str, ...]) -> Iterator[str]:
    is_gain = kind.amount > 0
    plain = "{who} gained {amount} {thing}." if is_gain else "{who} lost {amount} {thing}."
    # A seat with several species can be hit several times.
    hits = Counter(getattr(change, "seat", 0) for change in alike)
    for count in dict.fromkeys(hits.values()):
        hit = [names[seat] for seat, times in hits.items() if times == count]
        who = "everyone" if len(hit) == len(names) else listed(hit)
        amount = abs(kind.amount) * count
        yield _REASONED.get((kind.thing, kind.cause, is_gain), plain).format(
            who="the reef" if kind.is_the_reefs else who,
            amount=amount,
            thing="grazers" if kind.thing == "grazer" and amount > 1 else kind.thing,
        )


def _other(happening: h.Happening, names: tuple[str, ...], is_all_blocked: bool) -> str:
    match happening:
        case Threw(seat, rival, throws, winner):
            result = "a tie" if winner is None else f"{names[winner]} won"
            if winner is not None and throws[0] == throws[1]:
                result += " on a coin toss"
            return f"{names[seat]} threw {throws[0]}, {names[rival]} threw {throws[1]}: {result}."
        case PatchesRolled(rolls):
            each = (f"{name} {roll}" for name, roll in zip(names, rolls, strict=True))
            return f"Rolls: {', '.join(each)}."
        case h.Shielded(marker):
            blocked = "It" if is_all_blocked else "Part of it"
            return f"{blocked} was blocked, because the reef is {MARKERS[marker]}."
        case MarkerChanged(marker, rounds) if rounds:
            return f"The reef is {MARKERS[marker]} for {counted(rounds, 'round')}."
        case MarkerChanged(marker):
            return f"The reef is no longer {MARKERS[marker]}."
    raise AssertionError(happening)


def _kind(happening: h.Happening) -> _Kind | None:
    match happening:
        case BankChanged(resource, amount, cause):
            return _Kind(resource, amount, cause, is_the_reefs=True)
        case GrazersChanged(amount, cause):
            return _Kind("grazer", amount, cause, is_the_reefs=True)
        case HandChanged(_, resource, amount, cause):
            return _Kind(resource, amount, cause)
        case h.EnergyChanged(_, amount, cause):
            return _Kind("energy", amount, cause)
        case h.FishChanged(_, _, amount, _, cause):
            return _Kind("fish", amount, cause)
        case CoralChanged(_, amount, cause):
            return _Kind("coral", amount, cause)
    return None
