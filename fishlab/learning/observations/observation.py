"""A question about a student's own game: a prediction before it, or a reading after."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from fishlab.engine.edition import Edition
from fishlab.game.match import Match
from fishlab.game.telling import seat_name
from fishlab.words import ENGLISH, listed, speaking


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


def species_names(edition: Edition, species: Iterable[str] = ()) -> list[str]:
    """Those, or all. A choice is stored by its English, whatever language the game is in."""
    with speaking(ENGLISH):
        return [seat_name(edition, one) for one in species or edition.species]
