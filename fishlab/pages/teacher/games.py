"""The tab for the class's games, and for stepping through one of them."""

from typing import Any

from fishlab.charts.cohort import all_curves
from fishlab.classroom.records.students import Student
from fishlab.classroom.results import games
from fishlab.game.match import Match
from fishlab.game.narration import Narrator
from fishlab.pages.actions import Index, action
from fishlab.pages.game.sight import Sight
from fishlab.pages.shared.charts import charts_shown
from fishlab.pages.teacher.workspace import Workspace


class GamesTab:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._chosen, self._moves = "", 0

    def values(self) -> dict[str, Any]:
        cohort = self._space.cohort
        assert cohort is not None
        played, edition = games.finished_games(cohort), cohort.lesson.edition
        labels = [self._space.label(game.student) for game in played]
        return {
            "played": played,
            "trials": games.trials(cohort),
            "investigations": games.investigations(cohort),
            "by_species": games.by_species(played),
            "events": games.events_met(played),
            "charts": {
                f"all-{measure}": all_curves(played, labels, edition, measure)
                for measure in ("points", "energy")
                if played
            },
        }

    def replay_values(self) -> dict[str, Any]:
        offered = self._offered()
        if not offered:
            return {"offered": []}
        chosen = self._chosen if self._chosen in offered else next(iter(offered))
        student, number = offered[chosen]
        whole, seat = student.attempt.games[number]
        match = Match(whole.setup, whole.choices[: self._moves], whole.edition, whole.stood_in)
        table = match.state.table
        narrator = Narrator(match.edition, [player.name for player in table.players])
        turn_ends = [0, *(n for n, choice in enumerate(whole.choices, 1) if choice == "end-turn")]
        moves, last, history = len(match.steps), len(whole.steps), match.history()
        return {
            "offered": [
                (key, self._space.label(who) + (", second game" if second else ""))
                for key, (who, second) in offered.items()
            ],
            "chosen": chosen,
            "match": match,
            "seat": seat,
            "stood_in": sum(whole.steps[move].seat == seat for move in whole.stood_in),
            "own_moves": sum(step.seat == seat for step in whole.steps),
            "entries": narrator.entries(match.happenings()),
            "narrator": narrator,
            "moves": moves,
            "last": last,
            "stops": {
                "Start": 0,
                "Back a turn": max((end for end in turn_ends if end < moves), default=0),
                "Next move": min(moves + 1, last),
                "Next turn": min((end for end in turn_ends if end > moves), default=last),
                "End": last,
            },
            "charts": charts_shown(history, match.edition, is_live=True),
            "sight": Sight(table, match.setup.seats, table.turn, is_replay=True),
        }

    def _offered(self) -> dict[str, tuple[Student, int]]:
        return {
            f"{student.alias}/{number}": (student, number)
            for student in (self._space.cohort.students if self._space.cohort else ())
            for number in range(len(student.attempt.games))
        }

    @action("replay")
    def _choose(self, game: str) -> None:
        self._chosen, self._moves = game, 0

    @action("seek")
    def _seek(self, moves: Index) -> None:
        self._moves = moves
