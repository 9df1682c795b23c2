"""A game of another length, with its scripted cards and their strengths moved to fit."""

from typing import Any

from fishlab.engine.edition import Edition

_SHORTEST = 3


def threat_rounds(edition: Edition) -> list[int]:
    """Those in which the script deals anything but nature's good news."""
    return [
        number
        for number, cards in sorted(edition.scheduled_cards.items())
        if number <= edition.end.rounds and any(edition.cards[c].family != "nature" for c in cards)
    ]


def shortest(edition: Edition) -> int:
    """Each scripted threat keeps a round of its own."""
    return min(max(_SHORTEST, len(threat_rounds(edition))), edition.end.rounds)


def moved_rounds(edition: Edition, rounds: int) -> dict[int, int]:
    """Where each scripted round goes. Only the calm between them shrinks or grows.

    So two heat waves in a row stay in a row. Where room runs out, the latest good news is lost.
    """
    usual, threats = edition.end.rounds, threat_rounds(edition)
    others = sorted(n for n in edition.scheduled_cards if n <= usual and n not in threats)
    kept = sorted(threats + others[: rounds - len(threats)])
    calm, calm_now = max(usual - len(kept), 1), rounds - len(kept)
    return {
        number: place + (2 * (number - place) * calm_now + calm) // (2 * calm)
        for place, number in enumerate(kept, 1)
    }


def length_overrides(edition: Edition, rounds: int) -> dict[str, Any]:
    """For at least `shortest(edition)` rounds. They name only what changes."""
    if rounds == (usual := edition.end.rounds):
        return {}
    moved, cards = moved_rounds(edition, rounds), dict[str, Any]()
    for key, card in edition.cards.items():
        if (dealt_in := {moved[n] for n in card.dealt_in if n in moved}) != card.dealt_in:
            # A card that names no round would go into the deck.
            cards[key] = {"dealt_in": sorted(dealt_in)} | ({} if dealt_in else {"copies": 0})
        elif (joins := min(1 + (card.joins - 1) * rounds // usual, 99)) != card.joins:
            cards[key] = {"joins": max(joins, 2)}
    table = {"end": {"rounds": rounds}, "cards": cards, "forecast": _strengths(edition, rounds)}
    return {name: part for name, part in table.items() if part}


def _strengths(edition: Edition, rounds: int) -> dict[str, list[int]]:
    if not (forecast := edition.part("forecast")):
        return {}
    usual = edition.end.rounds
    came_from = {new: old for old, new in moved_rounds(edition, rounds).items()}
    unscripted = [n for n in range(1, usual + 1) if n not in edition.scheduled_cards] or [1]

    def like(number: int) -> int:
        return min(unscripted, key=lambda old: abs(old * rounds - number * usual))

    now = [forecast.in_round(came_from.get(n) or like(n)) for n in range(1, rounds + 1)]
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
