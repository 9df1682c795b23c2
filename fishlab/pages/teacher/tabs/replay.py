"""The tab for stepping through one student's game."""

from typing import Any

from fishlab.game.match import Match
from fishlab.game.telling import Narrator
from fishlab.pages.actions import Index, action
from fishlab.pages.game.sight import Sight
from fishlab.pages.shared.charts import charts_shown
from fishlab.pages.teacher.tabs.tab import Tab


class ReplayTab(Tab):
    id, title = "replay", "Replay"

    _chosen, _moves = "", 0

    def values(self) -> dict[str, Any]:
        offered = {
            f"{student.alias}/{number}": (student, number)
            for student in self.cohort.students
            for number in range(len(student.attempt.games))
        }
        if not offered:
            return {"offered": []}
        chosen = self._chosen if self._chosen in offered else next(iter(offered))
        student, number = offered[chosen]
        whole, seat = student.attempt.games[number]
        match = Match(whole.setup, whole.choices[: self._moves], whole.edition, whole.stood_in)
        narrator = Narrator(table := match.state.table)
        turn_ends = [0, *(n for n, choice in enumerate(whole.choices, 1) if choice == "end-turn")]
        moves, last = len(match.steps), len(whole.steps)
        return {
            "offered": [
                (key, self.selection.label(who) + (", second game" if second else ""))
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
            "charts": charts_shown(match.history(), match.edition, is_live=True),
            "sight": Sight(table, match.setup.seats, table.turn, is_replay=True),
        }

    @action("replay")
    def _choose(self, game: str) -> None:
        self._chosen, self._moves = game, 0

    @action("seek")
    def _seek(self, moves: Index) -> None:
        self._moves = moves
