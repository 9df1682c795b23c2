"""A lesson: its plan with the list of steps, its quiz, its edition and its notebook."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from fishlab.content import house_rules
from fishlab.content.editions import EditionRef, load_edition, merged, shipped_species
from fishlab.content.explorer import Reading
from fishlab.content.files import ContentError, convert
from fishlab.content.glossary import Glossary
from fishlab.content.graphs import Graph
from fishlab.content.identity import Version, Versioned, by_value, numbers_of
from fishlab.content.notebooks import LessonNotebook
from fishlab.content.quizzes import Id, Quiz, Text
from fishlab.content.rubrics import USUAL_RUBRIC, Rubric, Sentence, Starters
from fishlab.engine.edition import Data, Edition, Name, Positive, Prose, Species

FIRST_LESSON = "what-a-reef-needs"
MAX_STEPS = 12

ObservationId = Literal[
    "scarcest-resource",
    "energy-source",
    "biggest-rise",
    "my-best-round",
    "hardest-hit",
    "coral-worst-round",
    "energy-fate",
    "most-uneven-broods",
    "fewest-young",
    "growth-shape",
    "what-ran-out",
    "fish-after-coral-loss",
    "fished-against-unfished",
    "worst-threat",
    "deadly-heat",
    "harm-in-a-reserve",
    "regrowth",
    "shape-of-growth",
    "limit-reached",
    "what-fell",
    "eggs-and-survival",
    "safest-in-storms",
    "sharks-against-fish",
    "first-heat",
    "saved-by-care",
]
Observations = Annotated[tuple[ObservationId, ...], Meta(max_length=4)]
FoodWebChartId = Literal[
    "threats",
    "limits-1",
    "limits-2",
    "limits-3",
    "limits-4",
    "egg-survival",
    "storm-losses",
]
ChartId = Literal[
    "population",
    "energy",
    "reef",
    "ledger",
    "stock",
    "broods",
    "coral",
    "energy-flow",
    FoodWebChartId,
]
DiagramId = Literal[
    "polyp",
    "food-web",
    "energy-pyramid",
    "greenhouse",
    "matter-cycle",
    "kimbe-bay",
    "four-families",
    "white-coral",
    "fakarava",
    "apo-island",
]


class StepPlan(Data, frozen=True):
    id: Id
    kind: str
    # Empty for the kind's own.
    title: Annotated[str, Meta(max_length=24)] = ""
    # The next three are for the kinds that list them in `takes`.
    diagram: DiagramId | None = None
    graph: Graph | None = None
    ask: Annotated[tuple[Reading, ...], Meta(max_length=3)] = ()
    # Whatever else its table holds, which its kind reads.
    settings: dict[str, Any] = msgspec.field(default_factory=dict)

    @property
    def texts(self) -> dict[str, str]:
        """The settings that are wording: a question to write about, and any other sentence."""
        return {
            name: value
            for name, value in self.settings.items()
            if isinstance(value, str)
            and (" " in value or (name == "question" and self.kind != "predict"))
        }

    @property
    def wording(self) -> list[str]:
        asked = ([one.text, *(choice.text for choice in one.choices)] for one in self.ask)
        return [*self.texts.values(), *chain.from_iterable(asked)]

    @property
    def scored(self) -> object:
        """All that is not wording or a picture."""
        keys = [[choice.right for choice in reading.choices] for reading in self.ask]
        plotted = self.graph and [(line.x, line.y) for line in self.graph.lines]
        settings = {name: by_value(one) for name, one in self.settings.items()}
        settings |= dict.fromkeys(self.texts)
        return [self.id, self.kind, settings, *filter(None, (keys, plotted))]

    def mistakes(self) -> Iterator[tuple[str, str]]:
        for place, problem in self.graph.mistakes() if self.graph else ():
            yield f"graph.{place}", problem
        for index, reading in enumerate(self.ask):
            if len(reading.choices) < 2 or sum(one.right for one in reading.choices) != 1:
                yield f"ask[{index}]", "needs two or more choices, and `right = true` on just one"

    @property
    def part(self) -> str:
        """The name of the version that covers its wording, if it has any."""
        is_quiz = self.kind in ("pre-quiz", "post-quiz")
        return "quiz_version" if is_quiz else "plan_version" if self.wording else ""


class Plan(Data, frozen=True, kw_only=True):
    number: Positive
    title: Name
    summary: Prose = ""
    picture: Name = "generic"
    edition: Name
    steps: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_STEPS)] = ()
    # With no `steps`, these four fill in the usual ones. Without a prediction there is no game.
    predict: ObservationId | None = None
    read: Observations = ()
    experiment: bool = False
    explain: Text | None = None
    # Students write code in it, so it is not served as a page.
    needs_jupyterlab: bool = False
    study_species: tuple[str, ...] = ()
    study_cards: tuple[str, ...] = ()
    rules: dict[str, Any] = msgspec.field(default_factory=dict)
    # The bots, which take the free seats in turn.
    opponents: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=3)] = ("greedy",)
    # The next five do not change what an answer means, so they may be edited at any time.
    charts: Annotated[tuple[ChartId, ...], Meta(min_length=1, max_length=6)] = (
        "population",
        "energy",
        "reef",
        "ledger",
    )
    rubric: Rubric = USUAL_RUBRIC
    comments: Annotated[tuple[Sentence, ...], Meta(max_length=20)] = ()
    starters: Starters = Starters()
    extension: Prose = ""
    revision: Positive = 1
    # The revision of our lesson whose files stand in for any that a teacher's folder lacks.
    lesson_revision: Positive | None = None

    def listed_steps(self, origin: str) -> tuple[StepPlan, ...]:
        if self.steps and (self.predict or self.read or self.experiment or self.explain):
            problem = "give either this list, or predict, read, experiment and explain"
            raise ContentError(origin, "steps", problem)
        if not (self.steps or self.explain):
            raise ContentError(origin, "", "missing field `explain`")
        found = []
        for number, table in enumerate(self.steps or self.usual_steps(), 1):
            settings = table.copy()
            fields = "id", "kind", "title", "diagram", "graph", "ask"
            named = {key: settings.pop(key) for key in fields if key in table}
            whole = {"kind": named.get("id", ""), "settings": settings} | named
            found.append(convert(whole, StepPlan, origin, f"step {number}"))
            for place, problem in found[-1].mistakes():
                raise ContentError(origin, f"step {number}, {place}", problem)
        return tuple(found)

    def usual_steps(self) -> Iterator[dict[str, Any]]:
        yield {"id": "pre-quiz"}
        if self.predict:
            yield {"id": "predict", "question": self.predict}
            yield {"id": "play"}
            yield {"id": "curves", "questions": self.read}
        if self.experiment:
            yield {"id": "experiment"}
        yield {"id": "explain", "question": self.explain}
        yield {"id": "post-quiz"}
        yield {"id": "hand-in"}


@dataclass(frozen=True)
class Lesson(Versioned):
    id: str
    plan: Plan
    quiz: Quiz
    edition_ref: EditionRef
    edition: Edition
    house_rules: str = ""
    # A lesson that was kept with a class has none of these.
    notebook: LessonNotebook = field(default_factory=LessonNotebook, compare=False)
    guide: Path | None = field(default=None, compare=False)
    glossary: Glossary = field(default=Glossary(), compare=False)
    # What students may have started under this id before, other than one of ours. Oldest first.
    earlier: tuple["Lesson", ...] = field(default=(), compare=False)
    # In place of the plan's, to show work that was done under another wording than the latest.
    steps_as_read: tuple[StepPlan, ...] = ()
    # For one that came in a link or a file, a digest of all that is in it.
    edit: str = ""

    @cached_property
    def step_plans(self) -> tuple[StepPlan, ...]:
        return self.steps_as_read or self.plan.listed_steps(self.id)

    @cached_property
    def steps(self) -> tuple[str, ...]:
        return tuple(step.id for step in self.step_plans)

    @property
    def has_game(self) -> bool:
        return any(step.kind == "play" for step in self.step_plans)

    @property
    def has_code(self) -> bool:
        """The students' or the teacher's, which only a host with kernels can run."""
        return self.plan.needs_jupyterlab or self.notebook.needs_kernel

    @property
    def notebook_mistakes(self) -> list[str]:
        return list(self.notebook.disagreements(self.id, self.steps))

    @property
    def overrides(self) -> dict[str, Any]:
        chosen = house_rules.parse(self.house_rules)
        return dict(merged(self.plan.rules, house_rules.overrides(chosen, self.edition)))

    def under(self, rules: str) -> "Lesson":
        """The same lesson, with its game played by these house rules."""
        if (rules := house_rules.as_text(house_rules.parse(rules))) == self.house_rules:
            return self
        lesson = replace(self, house_rules=rules)
        return replace(lesson, edition=load_edition(self.edition_ref, lesson.overrides))

    @property
    def species(self) -> dict[str, Species]:
        return shipped_species() | self.edition.species

    @property
    def key(self) -> str:
        return f"{self.id}/{self.identity}"

    @property
    def texts(self) -> list[str]:
        return [*self.quiz.texts(), *self._step_texts]

    @property
    def _step_texts(self) -> list[str]:
        return [text for step in self.step_plans for text in step.wording]

    @cached_property
    def plan_version(self) -> Version:  # type: ignore[override]
        plan, steps = self.plan, self.step_plans
        game = load_edition(self.edition_ref, plan.rules) if self.house_rules else self.edition
        scored = numbers_of(game), [*game.species], plan.opponents, [one.scored for one in steps]
        return Version.of(plan.revision, scored, self._step_texts)

    @cached_property
    def quiz_version(self) -> Version:  # type: ignore[override]
        return Version.of(self.quiz.revision, self.quiz.scored, self.quiz.texts())
