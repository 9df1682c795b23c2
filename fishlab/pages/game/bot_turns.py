"""The bots' turns, which are taken in the background wherever they may be long."""

import time

from fishlab.game.match import Match, Setup, check_length
from fishlab.pages.background import Background

# Then the job gives way to other students'.
_SECONDS_A_JOB = 1


def play_bots(match: Match, background: Background) -> None:
    setup = match.setup
    has_hard_bot = any(seat.player == "search" for seat in setup.seats)
    if not (has_hard_bot or _may_be_endless(setup)):
        match.play_bots()
    while match.is_bot_to_move:
        choices = background.run(next_choices, setup, match.choices)
        check_length(len(match.steps) + len(choices), background.most_moves)
        for choice in choices:
            match.choose(choice)


def next_choices(setup: Setup, so_far: list[str]) -> list[str]:
    match = Match(setup, so_far)
    deadline = time.perf_counter() + _SECONDS_A_JOB
    while match.is_bot_to_move and time.perf_counter() < deadline:
        match.play_bot()
    return match.choices[len(so_far) :]


def _may_be_endless(setup: Setup) -> bool:
    """Someone's own edition or save can allow any number of moves in a turn."""
    return setup.edition.text is not None or "actions" in setup.overrides
