"""Designing fair tests of a reef, each over many pairs of games."""

from typing import Any, Literal, NamedTuple

from fishlab.content.explorer import threats
from fishlab.engine.edition import Data, Family
from fishlab.game.telling import signed
from fishlab.lab.experiment import Experiment, caution_about, has_coral, page_experiment, scaled
from fishlab.learning.findings import KEPT_SERIES, MeanCurves
from fishlab.learning.progress import UNANSWERED, Investigation, Outcome, in_tenths
from fishlab.learning.steps.step import Step
from fishlab.refusal import Refusal

MAX_INVESTIGATIONS = 3
_TIMES = {0: "Never", 3: "3 times as often", 5: "5 times as often"}
_BACKDROP_TIMES = 3
_MEASURES = {"coral": "Coral", "population": "Fish"}
ENDINGS = {"fall": "Lower", "unclear": "About the same", "rise": "Higher"}
_VERDICTS = {
    "fall": "The test reef is clearly lower.",
    "unclear": "That difference could be just luck.",
    "rise": "The test reef is clearly higher.",
}


class DesignChoice(NamedTuple):
    # Of an Investigation.
    field: str
    question: str
    # The words for each value.
    offered: dict[Any, str]


class Investigate(Step):
    """Its choices are the design of the next test."""

    kind, usual_title, lead_in = "investigate", "Investigate", "On to your investigation"

    class Settings(Data, frozen=True):
        # At least one test must change this.
        must_change: Family | None = None
        # Whether that test must add more of it, so that "Never" does not count.
        must_increase: bool = False
        # What every test measures. Otherwise the student chooses.
        measure: Literal["coral", "population"] | None = None

    @property
    def threat_names(self) -> dict[str, str]:
        """In the order of their ids, since stored choices are places in this list."""
        return {key: one.name for key, one in sorted(threats(self.lesson.edition).items())}

    @property
    def design(self) -> list[DesignChoice]:
        names, measure = self.threat_names, self.settings.measure
        measured = _MEASURES[measure].lower() if measure else "result"
        asked = [
            DesignChoice("changed", "What will you change on the test reef?", names),
            DesignChoice("times", "How often will it happen there?", _TIMES),
            DesignChoice(
                "backdrop",
                f"Should both reefs get {_BACKDROP_TIMES} times as much of another threat?",
                {"": "No"} | names,
            ),
            DesignChoice("measure", "What will you measure?", _MEASURES),
            DesignChoice(
                "predicted", f"Predict how the test reef’s {measured} will end up.", ENDINGS
            ),
        ]
        return [one for one in asked if not (measure and one.field == "measure")]

    @property
    def choice_counts(self) -> list[int]:
        return [len(choice.offered) for choice in self.design]

    @property
    def running(self) -> Investigation | None:
        return next((one for one in self.answers.investigations if not one.outcome), None)

    @property
    def finished(self) -> list[Investigation]:
        return [one for one in self.answers.investigations if one.outcome]

    @property
    def tests_left(self) -> int:
        return MAX_INVESTIGATIONS - len(self.answers.investigations)

    def misplaced(self) -> str | None:
        if not has_coral(self.lesson.edition):
            return "it needs an edition with a living reef or a food web"
        if (family := self.settings.must_change) and family not in self.threat_names:
            return (
                f"students must test {family!r} (`must_change`), but this game has only"
                f" {', '.join(self.threat_names) or 'calm rounds'}"
            )
        if not self.threat_names:
            return f"“{self.title}” needs a game with at least one threat to test"
        if self.settings.must_increase and not family:
            return "must_increase needs must_change, to say which threat"
        return None

    def lacking(self) -> str | None:
        if self.running:
            return "Wait for your test to finish."
        if task := self._still_to_do(self.finished):
            return f"At least one of your tests must {task}."
        return None if self.finished else "Run a test first."

    def is_possible(self) -> bool:
        return (
            super().is_possible()
            and self.tests_left >= 0
            and all(map(self._could_be_ours, self.answers.investigations))
        )

    def start_test(self) -> None:
        """The prediction is fixed before any result is seen."""
        if self.running or not self.tests_left:
            raise Refusal("Another test cannot be started now.")
        if UNANSWERED in (choices := self.answers.choices):
            raise Refusal(f"Still to choose: {self.design[choices.index(UNANSWERED)].question}")
        chosen = {one.field: [*one.offered][n] for one, n in zip(self.design, choices, strict=True)}
        test = Investigation(**{"measure": self.settings.measure, **chosen})
        if test.changed == test.backdrop:
            raise Refusal("Both reefs cannot get more of the threat that you are testing.")
        if self.tests_left == 1 and (task := self._still_to_do([*self.finished, test])):
            raise Refusal(f"This is your last test, so {task}.")
        self.editing()
        self.answers.investigations.append(test)

    def experiment(self, test: Investigation) -> Experiment:
        """The very one that the explorer would run."""
        edition = self.lesson.edition
        both = {test.backdrop: _BACKDROP_TIMES} if test.backdrop else {}
        treated = scaled(edition, both | {test.changed: test.times})
        return page_experiment(edition, treated, scaled(edition, both))

    def record(self, run: Experiment) -> None:
        """The running test's outcome. The next needs a prediction of its own."""
        test = self.running
        assert test is not None
        series = KEPT_SERIES[test.measure].series
        effect, curves = run.effect(series), MeanCurves.of(run, series)
        assert effect is not None
        arms = ([round(10 * mean) for mean in arm] for arm in (curves.control, curves.treated))
        self.editing()
        test.outcome = Outcome(in_tenths(effect), *arms)
        self.answers.choices[-1] = UNANSWERED

    def design_in_words(self, test: Investigation) -> str:
        names = self.threat_names
        words = f"{names[test.changed]} ×{test.times}"
        if test.backdrop:
            words += f", with {names[test.backdrop].lower()} ×{_BACKDROP_TIMES} on both reefs"
        return words

    def result_in_words(self, test: Investigation) -> str:
        """For a student who has not met intervals."""
        effect = test.effect
        assert effect is not None
        assert test.outcome is not None
        # The last points of its graph.
        treated, control = test.outcome.treated[-1] / 10, test.outcome.control[-1] / 10
        return (
            f"{_MEASURES[test.measure]} ended at {treated:.1f} on the test reef and {control:.1f}"
            f" on the control reef. {_VERDICTS[effect.direction]}"
        )

    def interval_in_words(self, test: Investigation) -> str:
        effect = test.effect
        assert effect is not None
        assert test.outcome is not None
        return (
            f"The difference is about {signed(effect.change, 1)} ({signed(effect.percent)}%),"
            f" with a 95% interval of {effect.interval}. {caution_about(test.outcome.method)}"
        ).strip()

    def outcome_in_words(self, test: Investigation) -> str:
        return f"{self.result_in_words(test)} {self.interval_in_words(test)}"

    def _still_to_do(self, tests: list[Investigation]) -> str | None:
        family, more = self.settings.must_change, self.settings.must_increase
        if not family or any(one.changed == family and (one.times or not more) for one in tests):
            return None
        name = self.threat_names[family].lower()
        return f"add more {name}" if more else f"change {name}"

    def _could_be_ours(self, test: Investigation) -> bool:
        return (
            test.changed in self.threat_names
            and test.backdrop in ("", *self.threat_names)
            and self.settings.measure in (None, test.measure)
            and test.times in _TIMES
            and not (test.outcome and len(test.outcome.control) != len(test.outcome.treated))
        )
