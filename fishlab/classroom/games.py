"""What happened in a cohort's games. Each student counts once, by their first game."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from fishlab.classroom.cohorts import Cohort
from fishlab.classroom.students import Student
from fishlab.game.history import History
from fishlab.learning.progress import Trial


@dataclass
class Played:
    student: Student
    seat: int
    species: str
    history: History

    def curve(self, measure: Literal["points", "energy"]) -> list[int]:
        return self.history.curve(self.seat, measure)


@dataclass
class SpeciesResult:
    students: int
    mean: float
    lowest: int
    highest: int


def finished_games(cohort: Cohort) -> list[Played]:
    return [
        Played(student, record.my_seat, match.seating[record.my_seat], match.history())
        for student in cohort.students
        for match, record in zip(
            student.attempt.matches[:1], student.attempt.progress.games, strict=False
        )
        if match.state.decision is None
    ]


def by_species(games: list[Played]) -> dict[str, SpeciesResult]:
    points: dict[str, list[int]] = defaultdict(list)
    for game in games:
        points[game.species].append(game.curve("points")[-1])
    return {
        species: SpeciesResult(len(ends), fmean(ends), min(ends), max(ends))
        for species, ends in sorted(points.items())
    }


def events_met(games: list[Played]) -> list[tuple[str, int]]:
    """Each card with how many students saw it, the commonest first."""
    seen = (sorted({event["card"] for event in game.history.events}) for game in games)
    return Counter(card for cards in seen for card in cards).most_common()


def trials(cohort: Cohort) -> dict[str, list[Trial]]:
    """The lesson's experiments, by the threat that was tripled."""
    found: dict[str, list[Trial]] = defaultdict(list)
    for student in cohort.students:
        if trial := student.attempt.progress.trial:
            found[trial.family].append(trial)
    return dict(sorted(found.items()))
