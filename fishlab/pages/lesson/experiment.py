"""A lesson's experiment step: triple one threat, over many games."""

from typing import Literal

from fishlab.charts.experiments import main_charts
from fishlab.content.explorer import threats
from fishlab.lab.experiment import PAGE_GAMES
from fishlab.lab.units import wording_of
from fishlab.learning.progress import Trial
from fishlab.learning.steps.experiment import ExperimentStep
from fishlab.pages.actions import action, one_of
from fishlab.pages.lesson.step_view import StepView, Surroundings, Values
from fishlab.pages.page import Frame
from fishlab.pages.shared.experiment_run import ExperimentRun, FishVerdict
from fishlab.refusal import Refusal


class ExperimentView(StepView):
    _step: ExperimentStep

    def __init__(self, step: ExperimentStep, around: Surroundings) -> None:
        super().__init__(step, around)
        self._edition = step.lesson.edition
        self._threats = {k: one for k, one in threats(self._edition).items() if k != "protection"}
        self._chosen: dict[str, str] = {}
        if trial := step.answers.trial:
            self._chosen = {"family": trial.family, "species": trial.predicted}
        elif plan := step.answers.trial_plan:
            self._chosen["family"], self._chosen["species"] = plan
            self._launch()

    def poll(self) -> bool:
        if not (self._run and self._run.poll()):
            return False
        if (run := self._run.experiment).done and (effect := run.effect()):
            family, species = self._chosen["family"], self._chosen["species"]
            self._step.record_trial(Trial.of(family, species, run.most_changed(), effect))
        return True

    def render(self, values: Values) -> Frame:
        run, trial = self._run, self._step.answers.trial
        charts = main_charts(run.experiment) if run else {}
        frame = self._frame(
            values,
            {},
            charts=charts,
            wide=True,
            run=run and run.experiment,
            threats=self._threats,
            chosen=self._chosen,
            games=PAGE_GAMES,
            wording=wording_of(self._edition),
            verdict=trial and FishVerdict.of(self._edition, trial.predicted, trial.most_changed),
        )
        # With their own keys, which a game's charts leave to the page.
        frame.charts = {name: chart.spec for name, chart in charts.items()}
        return frame

    @action("plan-trial")
    def _plan(self, what: Literal["family", "species"], choice: str) -> None:
        if not (self._run or self._step.answers.trial):
            offered = self._threats if what == "family" else self._edition.species
            self._chosen[what] = one_of(offered, choice)

    @action("run-trial")
    def _start(self) -> None:
        if not {"family", "species"} <= self._chosen.keys():
            raise Refusal("Choose a threat and make a prediction first.")
        if not (self._run or self._step.answers.trial):
            self._step.plan_trial(self._chosen["family"], self._chosen["species"])
            self._launch()

    def _launch(self) -> None:
        experiment = self._step.experiment(self._chosen["family"])
        self._run = ExperimentRun(experiment, self._around.background)
