"""A lesson's games, and their compact form in a progress code.

The moves make one number, each a digit whose base is how many options there were. Options are
counted in the order of their ids, so the order in which the engine lists them does not matter.
"""

from collections.abc import Collection

from fishlab.content.lessons import Lesson
from fishlab.engine.flow import MAX_SEATS
from fishlab.game.match import HUMAN, Match, Seat, Setup, shuffled
from fishlab.learning.progress import GameRecord
from fishlab.refusal import Refusal

MAX_MOVES = 5000
_BOT = "greedy"


def playable_species(lesson: Lesson) -> list[str]:
    return list(lesson.edition.species)[:MAX_SEATS]


def new_match(lesson: Lesson, seed: int, humans: Collection[str]) -> Match:
    seats = [Seat(name, HUMAN if name in humans else _BOT) for name in playable_species(lesson)]
    return Match(Setup(lesson.edition_ref, seed, shuffled(seats, seed), lesson.overrides))


def pack(match: Match, my_seat: int) -> GameRecord:
    replay, number, place = Match(match.setup, edition=match.edition), 0, 1
    for choice in match.choices:
        options = _option_ids(replay)
        number += options.index(choice) * place
        place *= len(options)
        replay.choose(choice)
    species = [sorted(match.edition.species).index(name) for name in match.seating]
    packed = number.to_bytes((number.bit_length() + 7) // 8, "big")
    return GameRecord(match.setup.seed, species, match.humans, my_seat, len(match.steps), packed)


def unpack(record: GameRecord, lesson: Lesson) -> Match:
    names = dict(enumerate(sorted(lesson.edition.species)))
    seats = tuple(
        Seat(names.get(index, ""), HUMAN if seat in record.human_seats else _BOT)
        for seat, index in enumerate(record.species)
    )
    match = Match(
        Setup(lesson.edition_ref, record.seed, seats, lesson.overrides), edition=lesson.edition
    )
    if record.my_seat not in match.humans or record.moves > MAX_MOVES:
        raise Refusal("The game in this code is not a possible one.")
    number = int.from_bytes(record.packed_moves, "big")
    for _ in range(record.moves):
        options = _option_ids(match)
        number, index = divmod(number, len(options))
        match.choose(options[index])
    return match


def _option_ids(match: Match) -> list[str]:
    if match.state.decision is None:
        raise Refusal("The game in this code goes on past its end.")
    return sorted(option.id for option in match.state.decision.options)
