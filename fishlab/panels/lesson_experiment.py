"""A lesson's experiment step: triple one threat, over many games."""

from typing import Any

from fishlab.content.explorer import threats
from fishlab.lab.experiment import PAGE_GAMES, Experiment, scaled
from fishlab.learning.attempt import Attempt
from fishlab.learning.progress import Trial
from fishlab.panels import running
from fishlab.panels.page import Handlers
from fishlab.refusal import Refusal

_TIMES = 3


class LessonExperiment:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._edition = attempt, attempt.lesson.edition
        self._threats = {k: one for k, one in threats(self._edition).items() if k != "protection"}
        self._chosen: dict[str, str] = {}
        self.run: Experiment | None = None
        if plan := attempt.progress.trial_plan:
            self._chosen["family"], self._chosen["species"] = plan
            self._launch()

    def handlers(self) -> Handlers:
        return {"plan-trial": self._plan, "run-trial": self._start}

    def poll(self) -> bool:
        if not (running.advanced(run := self.run) and run):
            return False
        if run.done and (effect := run.effect()):
            chosen = self._chosen
            self._attempt.record_trial(
                Trial.of(chosen["family"], chosen["species"], run.most_changed(), effect)
            )
        return True

    def values(self) -> dict[str, Any]:
        values = running.run_values(self.run)
        charts = {
            name: chart for name, chart in values["charts"].items() if name in ("total", "change")
        }
        return values | {
            "charts": charts,
            "threats": self._threats,
            "chosen": self._chosen,
            "games": PAGE_GAMES,
        }

    def _plan(self, value: str) -> None:
        what, choice = value.split(":")
        if not self.run and choice in (
            self._threats if what == "family" else self._edition.species
        ):
            self._chosen[what] = choice

    def _start(self, _: str) -> None:
        if not {"family", "species"} <= self._chosen.keys():
            raise Refusal("Choose a threat and make a prediction first.")
        if not (self.run or self._attempt.progress.trial):
            self._attempt.plan_trial(self._chosen["family"], self._chosen["species"])
            self._launch()

    def _launch(self) -> None:
        mix = scaled(self._edition, {self._chosen["family"]: _TIMES})
        seed, rounds = self._attempt.progress.seed, self._edition.end.rounds
        self.run = running.started(Experiment(self._edition, mix, None, PAGE_GAMES, seed, rounds))
