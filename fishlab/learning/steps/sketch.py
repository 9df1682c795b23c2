"""A prediction that is drawn on a graph. Each point's height is a choice, counted in notches."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, takewhile
from math import ceil, floor, log10
from typing import Annotated, NamedTuple

from msgspec import Meta

from fishlab.content.graphs import GraphLine
from fishlab.content.lessons import StepPlan
from fishlab.content.quizzes import Text
from fishlab.engine.edition import Data
from fishlab.game.match import Match
from fishlab.learning import games
from fishlab.learning.game_lines import LINES, GameLine, LineId
from fishlab.learning.progress import UNANSWERED
from fishlab.learning.steps.step import Step
from fishlab.refusal import Refusal
from fishlab.words import _

_MOST_NOTCHES, _MOST_TICKS = 100, 10
# The axis goes well above the answer, so that its top is no hint.
_HEADROOM = 1.5
_LEAST_RANGE = 1e-6

_Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Point = tuple[float, float]


def round_step(least: float) -> float:
    """The next of 1, 2 and 5, times a power of ten."""
    power = 10.0 ** floor(log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least * (1 - 1e-9))


class Scale(NamedTuple):
    """The upright axis."""

    bottom: float
    notch: float
    notches: int

    @classmethod
    def between(cls, bottom: float, top: float, least_notch: float = 0) -> "Scale":
        notch = max(round_step((top - bottom) / _MOST_NOTCHES), least_notch)
        return cls(bottom, notch, ceil((top - bottom) / notch - 1e-9))

    @property
    def top(self) -> float:
        return self.value(self.notches)

    def value(self, notch: int) -> float:
        return float(f"{self.bottom + notch * self.notch:.10g}")


class Sketch(Step):
    kind, usual_title, lead_in = "sketch", "Predict", "On to your prediction"
    takes = ("graph",)

    class Settings(Data, frozen=True):
        question: Text
        line: LineId | None = None
        shown_until: _Number | None = None
        bottom: _Number = 0
        top: _Number | None = None

    @property
    def choice_counts(self) -> list[int]:
        """The points, and then the species."""
        if self._wrong_settings():
            return []
        species = [len(self.offered_species)] if self.offered_species else []
        return [self.scale.notches + 1] * len(self.places) + species

    @property
    def offered_species(self) -> list[str]:
        """Every one is in the game, so the drawing can be checked whichever seat is taken."""
        return games.playable_species(self.lesson) if self.settings.line == "my-population" else []

    @property
    def species(self) -> str:
        if self.offered_species and (chosen := self.answers.choices[-1]) != UNANSWERED:
            return self.offered_species[chosen]
        return games.usual_species(self.lesson, self.progress.alias)

    @property
    def line(self) -> GameLine:
        return LINES[self.settings.line](self.lesson.edition, self.species)

    @property
    def titles(self) -> tuple[str, str, str]:
        """Of the graph, and of its axes across and up."""
        graph = self.plan.graph
        return (graph.title, graph.across, graph.up) if graph else self.line.titles

    @property
    def labels(self) -> dict[float, str]:
        """For places along the graph that have names."""
        return {} if self.plan.graph else dict(enumerate(map(str, self.line.labels)))

    @cached_property
    def places(self) -> Sequence[float]:
        """Along the graph, of the points to draw."""
        if graph := self.plan.graph:
            return [x for x in graph.lines[0].x if x > self._shown_until]
        return self._lines[0].places

    @cached_property
    def scale(self) -> Scale:
        top = self._usual_top() if self.settings.top is None else self.settings.top
        return Scale.between(self.settings.bottom, top, least_notch=0 if self.plan.graph else 1)

    @property
    def given(self) -> list[GraphLine]:
        """What is on the graph already. The drawing carries on from the first."""
        if not (graph := self.plan.graph):
            return [GraphLine(self.titles[0], (0,), (self.line.start(self._new_game),))]
        counts = (sum(x <= self._shown_until for x in line.x) for line in graph.lines)
        cut = zip(graph.lines, counts, strict=True)
        return [GraphLine(line.name, line.x[:n], line.y[:n]) for line, n in cut if n]

    @property
    def notches(self) -> list[int]:
        """Of the points that have been drawn, which are always the first."""
        return list(takewhile(UNANSWERED.__ne__, self.answers.choices[: len(self.places)]))

    @property
    def drawn(self) -> list[Point]:
        """From the last point that was given."""
        start, heights = self.given[0], map(self.scale.value, self.notches)
        return [(start.x[-1], start.y[-1]), *zip(self.places, heights, strict=False)]

    def draw(self, notches: Sequence[int]) -> None:
        if len(notches) > len(self.places) or not all(
            0 <= n <= self.scale.notches for n in notches
        ):
            raise Refusal(_("That line does not fit on the graph. Nothing was changed."))
        self.editing()
        undrawn = [UNANSWERED] * (len(self.places) - len(notches))
        species = [self.offered_species.index(self.species)] if self.offered_species else []
        self.answers.choices = [*notches, *undrawn, *species]

    def lacking(self) -> str | None:
        if not self.notches:
            return _("Draw your prediction on the graph first. It is not graded.")
        if UNANSWERED in self.answers.choices:
            return _("Keep drawing until your line reaches the right side of the graph.")
        return None

    def misplaced(self) -> str | None:
        return self._wrong_settings() or self._off_the_axis() or self._never_revealed()

    @property
    def _shown_until(self) -> float:
        assert self.plan.graph is not None
        until: float | None = self.settings.shown_until
        return self.plan.graph.lines[0].x[0] if until is None else until

    @cached_property
    def _lines(self) -> list[GameLine]:
        """As it would be for each species. They differ only in their heights and titles."""
        line, edition = LINES[self.settings.line], self.lesson.edition
        return [line(edition, species) for species in games.playable_species(self.lesson)]

    @cached_property
    def _new_game(self) -> Match:
        return games.new_match(self.lesson, 0, ())

    def _usual_top(self) -> float:
        bottom = self.settings.bottom
        if graph := self.plan.graph:
            highest = max(y for line in graph.lines for y in line.y)
        elif fixed := self._lines[0].top:
            return fixed
        else:
            highest = self._lines[0].ceiling
        reach = (highest - bottom) * _HEADROOM if highest - bottom >= _LEAST_RANGE else 1
        tick = round_step(reach / _MOST_TICKS)
        return float(bottom + tick * ceil(reach / tick))

    def _wrong_settings(self) -> str | None:
        """Those with which there is no graph to draw on."""
        settings, graph, edition = self.settings, self.plan.graph, self.lesson.edition
        if bool(settings.line) == bool(graph):
            return "give either `line` or `graph`"
        if settings.top is not None and settings.top - settings.bottom < _LEAST_RANGE:
            return "`top` must be more than `bottom`, which is 0 unless given"
        if graph:
            first, last = graph.lines[0].x[0], graph.lines[0].x[-1]
            if not first <= self._shown_until < last:
                return f"`shown_until` must be at least {first:.10g}, and less than {last:.10g}"
            if (lowest := min(y for line in graph.lines for y in line.y)) < settings.bottom:
                return f"give a `bottom` of {lowest:.10g} or less, so that the graph fits"
        elif settings.shown_until is not None or settings.bottom:
            return "`shown_until` and `bottom` go with `graph`, and not with `line`"
        elif not self._lines[0].exists:
            return f"this edition has no {settings.line!r} to draw"
        elif settings.top is None and not edition.part("web"):
            return "give `top`, the highest number on the graph. Only a food web has its own"
        return None

    def _off_the_axis(self) -> str | None:
        if self.settings.top is None:
            return None
        if graph := self.plan.graph:
            needed = max(y for line in graph.lines for y in line.y)
        else:
            needed = max(line.start(self._new_game) for line in self._lines)
        is_low = self.settings.top < needed
        return f"`top` must be at least {needed:.10g}, so that the graph fits" if is_low else None

    def _never_revealed(self) -> str | None:
        if self.shown_in:
            return None
        writing = self.named(lambda step: step.kind == "explain", "")
        if self.plan.graph:
            showing = self.named(self._reveals, writing or "a step that reveals its graph")
            return f"{showing} must come after “{self.title}”, to show what really happened"
        showing = self.named(self._shows_line, writing or "a step with graphs or writing")
        return (
            f"“{self.title}” must come before {self.the_game},"
            f" and {showing} after that, to show what really happened"
        )

    def _reveals(self, step: StepPlan) -> bool:
        return bool(step.settings.get("reveals") == self.id)

    def _shows_line(self, step: StepPlan) -> bool:
        return step.kind in self._lines[0].shown_in

    @cached_property
    def shown_in(self) -> StepPlan | None:
        """Without a step that is meant for it, it is among the evidence for the next writing."""
        later = self.lesson.step_plans[self.number :]
        shows = self._reveals if self.plan.graph else self._shows_line
        if not self.plan.graph:
            game = next((place for place, step in enumerate(later) if _is_play(step)), len(later))
            later = () if any(map(shows, later[:game])) else later[game:]
        writing = (step for step in later if step.kind == "explain")
        return next(chain(filter(shows, later), writing), None)


def _is_play(step: StepPlan) -> bool:
    return step.kind == "play"
