"""The forecast: a round's card is shown before anyone moves, and its strength only afterward.

Both come from the seed alone, so the same seed brings the same weather however it is played.
"""

from typing import Annotated, Any

from msgspec import Meta

from fishlab.engine.deck import Deck
from fishlab.engine.edition import Data, Edition, Few
from fishlab.engine.happenings import Reveal
from fishlab.engine.mechanism import Mechanism, Mistakes
from fishlab.engine.state import State
from fishlab.engine.table import Table

_MOST_ROUNDS = 99
# The last holds for any later rounds.
ByRound = Annotated[tuple[Few, ...], Meta(min_length=1, max_length=_MOST_ROUNDS)]


class Strengths(Data, frozen=True):
    """Each strength from the weakest to the strongest is as likely as the next."""

    strongest: ByRound
    weakest: Few | ByRound = 1
    # One of these that comes up in the last round is passed over, so luck cannot spoil an ending.
    never_last: frozenset[str] = frozenset()

    def in_round(self, number: int) -> range:
        return range(_in_round(self.weakest, number), _in_round(self.strongest, number) + 1)


def _in_round(strength: int | ByRound, number: int) -> int:
    if isinstance(strength, int):
        return strength
    return strength[number - 1 if number < len(strength) else -1]


class ForecastShown(Reveal, frozen=True):
    cards: tuple[str, ...]

    def show(self, table: Table) -> None:
        table.pieces["forecast"] = self.cards


def forecast(table: Table) -> tuple[str, ...]:
    """One card, but none in a calm round and more in an experiment."""
    cards: tuple[str, ...] = table.pieces["forecast"]
    return cards


def strengths(table: Table) -> range:
    """Those that this round's cards may turn out to have."""
    rules: Strengths = table.edition.added["forecast"]
    return rules.in_round(table.round)


def with_strengths(state: State) -> list[tuple[str, int]]:
    """The forecast's cards, for the mechanism that carries them out."""
    dealt: list[tuple[str, int]] | None = state.hidden.get("strengths")
    if dealt is None:
        # A bot is imagining this game, from a table that does not show them.
        possible, luck = strengths(state.table), state.luck["weather"]
        return [(card, possible[luck.below(len(possible))]) for card in forecast(state.table)]
    return dealt


def _turned_over(deck: Deck, table: Table) -> list[str]:
    """A card, unless the deck has none that may be dealt."""
    if table.round != table.edition.end.rounds:
        return [deck.turn_over()] if deck.pile or deck.discards else []
    barred = table.edition.added["forecast"].never_last
    if barred.issuperset(deck.pile) and barred.issuperset(deck.discards):
        return []
    while (card := deck.turn_over()) in barred:
        pass
    return [card]


class Forecast(Mechanism):
    name = "forecast"
    tables = {"forecast": Strengths}
    needs = ("forecast",)
    adopts = ("dealt_in",)

    def mistakes(self, edition: Edition) -> Mistakes:
        rules = edition.part("forecast")
        for number in range(1, _MOST_ROUNDS + 1):
            if not (possible := rules.in_round(number)):
                problem = f"is more than the strongest of {possible.stop - 1} in round {number}"
                yield "forecast.weakest", problem
                break
        if unknown := rules.never_last - set(edition.cards):
            yield "forecast.never_last", f"there is no card {min(unknown)!r}"
        for key, card in edition.cards.items():
            if card.joins > 1:
                yield f"cards.{key}.joins", "must be 1, as a forecast's deck does not grow"

    def set_up(self, state: State) -> None:
        # Now, or the first cards would be discarded in time to be shuffled in again.
        for deck in state.deck, *(spare.deck for spare in state.spare_decks):
            deck.shuffle_under()

    def begin_round(self, state: State) -> None:
        table, deck = state.table, state.deck
        possible = strengths(table)
        # Drawn even in a calm round, so that one round's cards never shift the next one's strength.
        strength = possible[state.luck["weather"].below(len(possible))]
        scheduled = table.edition.scheduled_cards.get(table.round)
        cards = scheduled or _turned_over(deck, table)
        dealt = [(card, strength) for card in cards]
        for spare in state.spare_decks:
            strength = possible[spare.dice.below(len(possible))]
            extras = scheduled or ([spare.deck.turn_over()] if cards else [])
            dealt += [(card, strength) for card in extras if card in spare.counted]
        state.hidden["strengths"] = dealt
        state.record(ForecastShown(tuple([card for card, _ in dealt])))

    def snapshot(self, table: Table, seen: dict[str, Any]) -> None:
        seen["forecast"] = [] if table.ending else list(forecast(table))

    def position(self, state: State) -> list[object]:
        return [state.hidden["strengths"]]


def forecasts_to_come(state: State) -> list[tuple[str, ...]]:
    """This round's and each later one's. It deals them all, so the state is of no more use."""
    table, dealer = state.table, Forecast()
    dealt = [forecast(table)]
    while table.round < table.edition.end.rounds:
        table.round += 1
        dealer.begin_round(state)
        dealt.append(forecast(table))
    return dealt
