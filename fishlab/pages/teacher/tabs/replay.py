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
        # A bot's moves would give away a shorter game, and a replay is often shown to the class.
        is_private = student.attempt.progress.supports and not self.selection.names_shown
        stood_in = set() if is_private else whole.stood_in
        match = Match(whole.setup, whole.choices[: self._moves], whole.edition, stood_in)
        table = match.state.table
        moves, last = len(match.steps), len(whole.steps)
        return _story(match) | {
            "offered": [
                (key, self.selection.label(who) + (", second game" if second else ""))
                for key, (who, second) in offered.items()
            ],
            "chosen": chosen,
            "match": match,
            "seat": seat,
            "stood_in": sum(whole.steps[move].seat == seat for move in stood_in),
            "own_moves": sum(step.seat == seat for step in whole.steps),
            "moves": moves,
            "last": last,
            "stops": _stops(whole, moves),
            "charts": charts_shown(match.history(), match.edition, is_live=True, you=seat),
            "sight": Sight(table, match.setup.seats, table.turn, is_replay=True),
        }

    @action("replay")
    def _choose(self, game: str) -> None:
        self._chosen, self._moves = game, 0

    @action("seek")
    def _seek(self, moves: Index) -> None:
        self._moves = moves


def _story(match: Match) -> dict[str, Any]:
    if match.edition.part("web"):
        return {"rounds": match.rounds()}
    narrator = Narrator(match.state.table)
    return {"narrator": narrator, "entries": narrator.entries(match.happenings())}


def _stops(whole: Match, moves: int) -> dict[str, int]:
    """Where each button leads. In a food web nothing happens until everyone has moved."""
    last, by_round = len(whole.steps), bool(whole.edition.part("web"))
    ends = [
        number
        for number, step in enumerate(whole.steps, 1)
        if (step.happenings if by_round else step.choice == "end-turn")
    ]
    back = max((end for end in ends if end < moves), default=0)
    on = min((end for end in ends if end > moves), default=last)
    if by_round:
        between = {"Back a round": back, "Next round": on}
    else:
        between = {"Back a turn": back, "Next move": min(moves + 1, last), "Next turn": on}
    return {"Start": 0, **between, "End": last}
