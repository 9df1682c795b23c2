"""A step on the page. Most kinds need no more than their template."""

from typing import Any

from fishlab.charts.curves import CHARTS
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.step import Step
from fishlab.pages import markup
from fishlab.pages.actions import Actions, action, actions_of
from fishlab.pages.page import Frame
from fishlab.pages.shared.charts import specs_of


class StepView:
    is_running = False

    def __init__(self, step: Step) -> None:
        self._step = step

    def actions(self) -> Actions:
        return actions_of(self)

    def poll(self) -> bool:
        return False

    def render(self, values: dict[str, Any]) -> Frame:
        charts, game = {}, None
        if shown := self._step.game_shown:
            match, seat = shown
            history = match.history()
            charts = {name: draw(history, match.edition) for name, draw in CHARTS.items()}
            game = {"match": match, "seat": seat, "charts": charts, "events": history.events}
        html = markup.render(f"lesson/{self._step.kind}", **values, game=game)
        return Frame(html, specs_of(charts))


class CurvesView(StepView):
    _step: Curves

    @action("read-game")
    def _read_game(self, game: int) -> None:
        self._step.read_game(game)
