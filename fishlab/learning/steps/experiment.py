"""Tripling one threat, over many games."""

from fishlab.content.explorer import threats
from fishlab.game.bots import advisor
from fishlab.lab.experiment import MAX_ROUNDS, PAGE_GAMES, Experiment, scaled
from fishlab.learning.progress import Trial
from fishlab.learning.steps.step import Step

_TIMES = 3


class ExperimentStep(Step):
    kind, usual_title, lead_in = "experiment", "Experiment", "On to the experiment"

    def misplaced(self) -> str | None:
        if not threats(self.lesson.edition):
            return f"“{self.title}” needs a game with at least one threat to test"
        return None

    def lacking(self) -> str | None:
        return None if self.answers.trial else "Run your experiment first."

    def is_possible(self) -> bool:
        trial, plan = self.answers.trial, self.answers.trial_plan
        return (
            super().is_possible()
            and (not trial or self._could_try(trial.family, trial.predicted, *trial.most_changed))
            and (not plan or self._could_try(*plan))
        )

    def plan_trial(self, family: str, predicted: str) -> None:
        """The prediction is fixed before any result is seen."""
        self.editing()
        self.answers.trial_plan = self.answers.trial_plan or (family, predicted)

    def experiment(self, family: str) -> Experiment:
        edition = self.lesson.edition
        mix = scaled(edition, {family: _TIMES})
        seed, rounds = self.progress.seed, min(edition.end.rounds, MAX_ROUNDS)
        return Experiment(edition, mix, None, PAGE_GAMES, seed, rounds, advisor(edition))

    def record_trial(self, trial: Trial) -> None:
        self.editing()
        self.answers.trial, self.answers.trial_plan = trial, None

    def _could_try(self, family: str, *species: str) -> bool:
        edition = self.lesson.edition
        return family in threats(edition) and set(species) <= edition.species.keys()
