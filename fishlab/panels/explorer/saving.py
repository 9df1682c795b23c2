"""The tab for saving a stressed reef on a budget."""

from typing import Any

import msgspec

from fishlab.content.explorer import measures, scenarios
from fishlab.game.wording import listed
from fishlab.lab import rescue
from fishlab.lab.experiment import Experiment
from fishlab.learning.lab_notebook import Finding
from fishlab.panels import running
from fishlab.panels.page import Handlers
from fishlab.refusal import Refusal


class Saving:
    def __init__(self) -> None:
        self._choose_scenario(next(iter(scenarios())))

    def handlers(self) -> Handlers:
        return {"scenario": self._choose_scenario, "measure": self._toggle, "run": self._start}

    def values(self) -> dict[str, Any]:
        effect = self.run and self.run.effect()
        return {
            **running.run_values(self.run),
            "scenarios": scenarios(),
            "scenario": self._scenario,
            "measures": measures(),
            "plan": self._plan,
            "left": self._scenario.budget - rescue.cost(self._plan),
            "saved": effect and rescue.is_saved(self._scenario, effect),
        }

    def finding(self, run: Experiment) -> Finding:
        plan = listed(one.name for key, one in measures().items() if key in self._plan)
        return Finding.of(run, self._scenario.name, plan, target=self._scenario.target)

    def settings(self) -> object:
        return self._name, self._plan

    def resume(self, settings: object) -> None:
        name, plan = msgspec.convert(settings, tuple[str, set[str]])
        self._choose_scenario(name)
        self._plan.update(plan)
        self._start("")

    def _choose_scenario(self, name: str) -> None:
        self._name, self._scenario = name, scenarios()[name]
        self._plan: set[str] = set()
        self.run: Experiment | None = None

    def _toggle(self, measure: str) -> None:
        self._plan, self.run = self._plan ^ {measure}, None

    def _start(self, _: str) -> None:
        if not self._plan:
            raise Refusal("Choose at least one measure first.")
        self.run = running.started(rescue.trial(self._scenario, self._plan))
