"""A game in which a bot plays up to half of the rounds in a person's seat."""

from collections.abc import Callable

from fishlab.engine import flow
from fishlab.engine.edition import Card
from fishlab.engine.mechanisms.forecast import forecasts_to_come
from fishlab.game.bots import BOTS, advisor
from fishlab.game.match import Match


def spare_rounds(match: Match) -> set[int]:
    """Those of a food web that its player can best do without: calm ones, and then repeats.

    They keep the first round, the last, and the first with each kind of event.
    """
    edition = match.edition
    weather = forecasts_to_come(flow.start(edition, match.seating, match.setup.seed))
    met: set[str] = set()
    spare = []
    for number, cards in enumerate(weather, 1):
        events = {kind for card in cards if (kind := _kind(card, edition.cards[card]))}
        if events <= met and 1 < number < len(weather):
            spare.append((bool(events), number))
        met |= events
    return {number for _, number in sorted(spare)[: len(weather) // 2]}


def play_spare_rounds(match: Match, play_bots: Callable[[Match], None]) -> None:
    """Until the person's next round. One that would end the game is left to them."""
    spare, most = spare_rounds(match), match.edition.end.rounds // 2
    while match.state.decision and match.state.table.round in spare and len(match.stood_in) < most:
        start = len(match.steps)
        _stand_in(match, play_bots)
        if not match.state.decision:
            match.rewind(start)
            return


def play_first_half(match: Match, play_bots: Callable[[Match], None]) -> None:
    """For a game of turns. If it ends in that half, the person takes over halfway to its end."""
    table = match.state.table
    # By round, how many choices came before the person's first.
    starts: dict[int, int] = {}
    while match.state.decision and table.round <= match.edition.end.rounds // 2:
        starts.setdefault(table.round, len(match.steps))
        _stand_in(match, play_bots)
    if starts and not match.state.decision:
        match.rewind([*starts.values()][len(starts) // 2])


def _kind(key: str, card: Card) -> str | None:
    """A lesson is about the events that it deals on purpose. Any others are much alike to it."""
    if card.effects and card.dealt_in:
        return key
    return None if card.family == "nature" else "a threat by chance"


def _stand_in(match: Match, play_bots: Callable[[Match], None]) -> None:
    bot, decision = BOTS[advisor(match.edition)], match.state.decision
    assert decision is not None
    match.stood_in.add(len(match.steps))
    match.choose(bot.choose(decision, match.state.table, match.bot_luck()).id)
    play_bots(match)
