"""A question about a student's own game: a prediction before it, or a reading after."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from fishlab.engine.edition import Edition
from fishlab.game.match import Match
from fishlab.words import listed


@dataclass(frozen=True)
class Observation:
    """`measure` scores the choices for a match and the student's seat; the highest is right."""

    before: str
    after: str
    choices: Callable[[Edition], list[str]]
    measure: Callable[[Match, int], Mapping[str, float]]

    def answers(self, match: Match, seat: int) -> list[str]:
        scores = self.measure(match, seat)
        return [choice for choice, score in scores.items() if score == max(scores.values())]

    def answer_in_words(self, match: Match, seat: int) -> str:
        answers = self.answers(match, seat)
        if not answers:
            return "nothing to go on"
        return listed(answers) + (" (a tie)" if len(answers) > 1 else "")


def species_names(edition: Edition) -> list[str]:
    return list(map(edition.seat_name, edition.species))
