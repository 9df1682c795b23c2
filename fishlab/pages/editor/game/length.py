"""A game of another length, with its scripted cards and their strengths moved to fit."""

from itertools import pairwise
from math import ceil
from typing import Any

from fishlab.engine.edition import Edition

_SHORTEST = 3


def threats_by_round(edition: Edition) -> dict[int, set[str]]:
    """The families that the script deals, in order. Nature's cards are no threat."""
    dealt = (
        (number, {edition.cards[key].family for key in cards} - {"nature"})
        for number, cards in sorted(edition.scheduled_cards.items())
    )
    return {n: {*families} for n, families in dealt if families and n <= edition.end.rounds}


def shortest(edition: Edition) -> int:
    """Each scripted threat keeps a round of its own."""
    return min(max(_SHORTEST, len(threats_by_round(edition))), edition.end.rounds)


def moved_rounds(edition: Edition, rounds: int) -> dict[int, int]:
    """Where each scripted round goes, unless it is cut. A threat's never is."""
    played = enumerate(_rounds_played(edition, rounds), 1)
    return {old: new for new, old in played if old in edition.scheduled_cards}


def _rounds_played(edition: Edition, rounds: int) -> list[int]:
    """For each round, the one of the usual game that it is like."""
    usual = range(1, edition.end.rounds + 1)
    kept = _rounds_kept(edition, rounds) if rounds < len(usual) else usual
    extra = rounds - len(kept)
    # Only unscripted rounds are repeated, so two heat waves in a row stay in a row.
    if not (free := [number for number in kept if number not in edition.scheduled_cards]):
        return [*kept, *range(len(usual) + 1, len(usual) + 1 + extra)]
    return sorted([*kept, *(free[(2 * n + 1) * len(free) // (2 * extra)] for n in range(extra))])


def _rounds_kept(edition: Edition, most: int) -> list[int]:
    """Threats, a round of rest between two of a kind, and then the calm that leads up to them.

    Shrinking the script evenly would leave populations no time to grow before the first threat.
    """
    threats = threats_by_round(edition)
    rests = {one + 1 for one, later in pairwise(threats) if threats[one] & threats[later]}
    last = max(threats, default=0)
    usual = range(1, edition.end.rounds + 1)
    kept = {*sorted(usual, key=lambda n: (n not in threats, n not in rests, n > last))[:most]}
    for one, later in pairwise(threats):
        # With only part of their time to recover, populations would never seem to level off.
        if one + 1 not in rests and not kept.issuperset(between := range(one + 1, later)):
            kept.difference_update(between)
    return sorted(kept)


def length_overrides(edition: Edition, rounds: int) -> dict[str, Any]:
    """For at least `shortest(edition)` rounds. They name only what changes."""
    if rounds == (usual := edition.end.rounds):
        return {}
    moved, cards = moved_rounds(edition, rounds), dict[str, Any]()
    for key, card in edition.cards.items():
        if (dealt_in := {moved[n] for n in card.dealt_in if n in moved}) != card.dealt_in:
            # A card that names no round would go into the deck.
            cards[key] = {"dealt_in": sorted(dealt_in)} | ({} if dealt_in else {"copies": 0})
        elif (joins := min(1 + ceil((card.joins - 1) * rounds / usual), rounds)) != card.joins:
            cards[key] = {"joins": joins}
    table = {"end": {"rounds": rounds}, "cards": cards, "forecast": _strengths(edition, rounds)}
    return {name: part for name, part in table.items() if part}


def _strengths(edition: Edition, rounds: int) -> dict[str, list[int]]:
    if not (forecast := edition.part("forecast")):
        return {}
    now = [*map(forecast.in_round, _rounds_played(edition, rounds))]
    if now == [forecast.in_round(n) for n in range(1, rounds + 1)]:
        return {}
    strongest = {"strongest": _without_repeats([one[-1] for one in now])}
    weakest = {"weakest": _without_repeats([one[0] for one in now])}
    return strongest if forecast.weakest == 1 else strongest | weakest


def _without_repeats(strengths: list[int]) -> list[int]:
    """The last holds for any later rounds."""
    while strengths[-2:-1] == strengths[-1:]:
        strengths = strengths[:-1]
    return strengths
