"""Whether a lesson's game still shows its pattern after a teacher has changed it."""

from collections.abc import Callable, Mapping
from functools import partial
from statistics import fmean

from fishlab.content.lessons import Lesson
from fishlab.lab.experiment import coral, page_experiment, scaled
from fishlab.learning.sent.source import LessonSource, lesson_from, source_of
from fishlab.pages.editor.game.edits import tested_threats, with_length, with_threat
from fishlab.pages.editor.game.rules import game_of
from harness.fishing_plans import design_of, tried
from harness.pyramid_checks import pyramid_shares
from harness.student import UNIT
from harness.unit_checks import TO_NOTICE, shares_noticed

# No lesson was tuned on these.
_SEEDS = range(20_000, 20_300)
_EXPERIMENTS = 10


def fishing_clearly_costs_coral(lesson: Lesson, seed: int) -> bool:
    edition = lesson.edition
    (run := page_experiment(edition, scaled(edition, {"overfishing": 3}), seed=seed)).advance()
    effect = run.effect(coral)
    return effect is not None and effect.direction == "fall"


def _in_games(
    measure: Callable[[Lesson, str, range], Mapping[str, float]], lesson: Lesson
) -> float:
    return min(measure(lesson, bot, _SEEDS)["all"] for bot in ("random", "short-sighted"))


def _in_experiments(lesson: Lesson) -> float:
    return fmean(fishing_clearly_costs_coral(lesson, seed) for seed in _SEEDS[:_EXPERIMENTS])


def _needs_a_reserve(lesson: Lesson) -> float:
    """Catching just what is needed passes, but only with some reef closed. Every student's test
    meets the same futures, so this is 0 or 1."""
    step = design_of(lesson)
    passes = (
        step.verdict(tried(lesson, step.settings.need, closed)).passes
        for closed in step.settings.closed
    )
    return not next(passes) and any(passes)


PATTERNS: dict[str, Callable[[Lesson], float]] = {
    **dict.fromkeys(TO_NOTICE, partial(_in_games, shares_noticed)),
    "how-many-sharks": partial(_in_games, pyramid_shares),
    "can-a-reef-come-back": _in_experiments,
    "village-catch": _needs_a_reserve,
}


def share_showing(source: LessonSource) -> float:
    return PATTERNS[source.id](lesson_from(source))


def edits_of(name: str) -> dict[int | str, LessonSource]:
    """Each makes one change: a length, or a threat's level as in "heat off"."""
    usual, _ = game_of(source := source_of(UNIT[name]))
    edits: dict[int | str, LessonSource] = {n: with_length(source, n) for n in usual.lengths}
    for family in usual.families:
        for level in usual.levels(family):
            if level == "more" or (level == "off" and family not in tested_threats(source)):
                edits[f"{family} {level}"] = with_threat(source, family, level)
    return edits
