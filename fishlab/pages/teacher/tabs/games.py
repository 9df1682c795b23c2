"""The tab for the class's games and experiments."""

from typing import Any

from fishlab.charts.cohort import all_curves
from fishlab.charts.sketches import whole_class
from fishlab.classroom.results import games
from fishlab.learning.supports import SHORTER_GAME
from fishlab.pages.teacher.tabs.tab import Tab


class GamesTab(Tab):
    id, title = "games", "Games"
    affected_by = (SHORTER_GAME,)

    def values(self) -> dict[str, Any]:
        cohort = self.cohort
        played, edition = games.finished_games(cohort), cohort.lesson.edition
        labels = [self.selection.label(game.student) for game in played]
        drawn = {
            f"drawn-{step}": whole_class(drawings, reveals=True)
            for step, drawings in games.drawings(cohort).items()
        }
        return {
            "played": played,
            "trials": games.trials(cohort),
            "investigations": games.investigations(cohort),
            "fishing_plans": games.fishing_plans(cohort),
            "by_species": games.by_species(played),
            "events": games.events_met(played),
            "drawn": drawn,
            "charts": drawn
            | {
                f"all-{measure}": all_curves(played, labels, edition, measure)
                for measure in ("points", "energy")
                if played
            },
        }
