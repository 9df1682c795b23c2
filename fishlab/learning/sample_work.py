"""Made-up work for any step, for the demo class and a teacher's preview.

Its choices are random. Its games and tests are really played, as many as a student's are.
"""

from collections.abc import Iterator
from itertools import product

from fishlab.content.explorer import threats
from fishlab.engine.chance import Stream
from fishlab.game.bots import BOTS, advisor
from fishlab.lab import fishery
from fishlab.lab.experiment import Experiment, play_pairs
from fishlab.lab.sweep import TOP_NOTCH
from fishlab.learning.attempt import Attempt
from fishlab.learning.games import playable_species
from fishlab.learning.progress import Trial
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.design import Design
from fishlab.learning.steps.experiment import ExperimentStep
from fishlab.learning.steps.investigate import Investigate
from fishlab.learning.steps.model import ModelStep
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.steps.step import Step

SAMPLE_WRITING = "(A sample answer. A student’s own words go here.)"
# Each plays hundreds of games.
SLOW_STEPS = Design, ExperimentStep, Investigate
_ROUNDS_IN_A_SLICE = 1000


def fill_in(attempt: Attempt, step: Step, luck: Stream) -> None:
    """All that the step needs before it can be finished."""
    match step:
        case Sketch():
            _draw(step, luck)
        case Play():
            _play(step, luck)
        case Curves():
            _read(step)
        case ModelStep():
            step.record(step.sweep.moved_to(TOP_NOTCH).moved_to(0))
        case _ if isinstance(step, SLOW_STEPS):
            list(run_tests(step))
        case _:
            answer_at_random(step, luck)
            for box in range(len(step.boxes)):
                attempt.write(step, box, SAMPLE_WRITING)


def run_tests(step: Step) -> Iterator[int]:
    """Fills in one of the slow steps, and after each slice gives how many games it had."""
    match step:
        case Design():
            yield from _design(step)
        case ExperimentStep():
            yield from _experiment(step)
        case Investigate():
            yield from _investigate(step)


def answer_at_random(step: Step, luck: Stream) -> None:
    for question, count in enumerate(step.choice_counts):
        step.answer(question, luck.below(count))


def _draw(step: Sketch, luck: Stream) -> None:
    """A line that heads for one height, and then for another."""
    scale, count = step.scale, len(step.places)
    height, turn, notches = (step.drawn[0][1] - scale.bottom) / scale.notch, luck.below(count), []
    for stretch in turn, count - turn:
        rise = (luck.below(scale.notches + 1) - height) / max(stretch, count / 2)
        for _ in range(stretch):
            notches.append(round(height := height + rise))
    step.draw(notches)


def _play(step: Play, luck: Stream) -> None:
    species = playable_species(step.lesson)
    step.start_game(species[luck.below(len(species))], set())
    match = step.matches[0]
    while decision := match.state.decision:
        player = BOTS[advisor(match.edition) if luck.below(8) else "random"]
        match.choose(player.choose(decision, match.state.table, luck).id)
        match.play_bots()
    step.record_move()


def _read(step: Curves) -> None:
    """Rightly, unless the game never did what a question asks about."""
    for index, asked in enumerate(step.asked):
        right = asked.answers(*step.game_shown)
        step.answer(index, asked.choices(step.lesson.edition).index(right[0]) if right else 0)


def _design(step: Design) -> Iterator[int]:
    """The plan that the sliders start at, and then just enough fish with some reef closed."""
    offered, edition = step.settings, step.lesson.edition
    enough = next(catch for catch in offered.catches if catch >= offered.need)
    careful = enough, offered.closed[len(offered.closed) // 2]
    size = _ROUNDS_IN_A_SLICE // edition.end.rounds
    for plan in dict.fromkeys([step.draft, careful, *product(offered.catches, offered.closed)]):
        fished = fishery.fished(edition, *plan)
        futures: list[fishery.Future] = []
        while seeds := fishery.FUTURES[len(futures) :][:size]:
            futures += fishery.play_futures(fished, seeds)
            yield len(seeds)
        step.record(fishery.summed_up(fished, futures, offered.need))
        if not step.lacking():
            break
    step.choose(len(step.plans) - 1)


def _experiment(step: ExperimentStep) -> Iterator[int]:
    edition = step.lesson.edition
    family = next(name for name in threats(edition) if name != "protection")
    yield from _in_slices(run := step.experiment(family))
    effect = run.effect()
    assert effect is not None
    step.record_trial(Trial.of(family, next(iter(edition.species)), run.most_changed(), effect))


def _investigate(step: Investigate) -> Iterator[int]:
    wanted = {"changed": step.settings.must_change, "times": 3}
    for question, one in enumerate(step.design):
        value = wanted.get(one.field)
        step.answer(question, [*one.offered].index(value) if value else 0)
    step.start_test()
    yield from _in_slices(run := step.experiment(step.answers.investigations[0]))
    step.record(run)


def _in_slices(run: Experiment) -> Iterator[int]:
    arms = len(run.arms)
    while games := run.next_games(_ROUNDS_IN_A_SLICE // (arms * run.rounds)):
        run.record(play_pairs(run.arms, run.bot, run.seed, run.rounds, games))
        yield arms * len(games)
