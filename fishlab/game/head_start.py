"""A game whose first half a bot plays in a person's seat."""

from collections.abc import Callable

from fishlab.game.bots import BOTS, advisor
from fishlab.game.match import Match


def play_first_half(match: Match, play_bots: Callable[[Match], None]) -> None:
    """If the game ends within those rounds, the person takes over halfway to where it ended."""
    bot, table = BOTS[advisor(match.edition)], match.state.table
    # By round, how many choices came before the person's first.
    starts: dict[int, int] = {}
    while (decision := match.state.decision) and table.round <= match.edition.end.rounds // 2:
        starts.setdefault(table.round, len(match.steps))
        match.stood_in.add(len(match.steps))
        match.choose(bot.choose(decision, table, match.bot_luck()).id)
        play_bots(match)
    if starts and not match.state.decision:
        match.rewind([*starts.values()][len(starts) // 2])
