"""How often each lesson shows its pattern on fresh seeds, its reading, and its quiz's cues."""

from collections.abc import Iterator, Mapping
from statistics import fmean

import pandas as pd

import fishlab
from harness.common_sense import common_sense_scores
from harness.edited_games import fishing_clearly_costs_coral
from harness.fair_game import readings
from harness.fishing_plans import shares_holding
from harness.pyramid_checks import pyramid_shares
from harness.student import UNIT
from harness.unit_checks import (
    CUES,
    TO_NOTICE,
    cue_score,
    grades_of,
    required_reading,
    shares_noticed,
)

# No lesson was tuned on these.
_SEEDS = range(10_000, 11_000)
_WEAK_PLAYERS = "random", "short-sighted"
# For the lessons whose evidence is hundreds of games at once.
_REPEATS = 30


def _patterns() -> Iterator[tuple[str, Mapping[str, float]]]:
    played = dict.fromkeys(TO_NOTICE, shares_noticed) | {"how-many-sharks": pyramid_shares}
    for name, measure in played.items():
        for bot in _WEAK_PLAYERS:
            yield f"{name}, {bot}", measure(UNIT[name], bot, _SEEDS)
    seeds = _SEEDS[:_REPEATS]
    found = pd.DataFrame(readings(fishlab.simulate("indonesia", 4000, seed=seed)) for seed in seeds)
    shares = found.assign(all=found.all(axis="columns")).mean()
    yield "is-the-game-fair", {str(name): share for name, share in shares.items()}
    damaged = UNIT["can-a-reef-come-back"]
    yield damaged.id, {"all": fmean(fishing_clearly_costs_coral(damaged, seed) for seed in seeds)}
    yield "village-catch", shares_holding(UNIT["village-catch"], _REPEATS)


def _print_texts() -> None:
    print("| Lesson | Words | Prose grade | All sentences | Best cue | Common sense | From play |")
    print("|---|---|---|---|---|---|---|")
    for name, lesson in UNIT.items():
        grades, questions = grades_of(lesson), lesson.quiz.questions
        print(
            f"| {name} | {sum(required_reading(lesson).values()):,}"
            f" | {grades['prose']:.1f} | {grades['all']:.1f}"
            f" | {max(cue_score(rules, questions) for rules in CUES.values()):.0%}"
            f" | {fmean(common_sense_scores(lesson)):.0%}"
            f" | {sum(bool(q.play) for q in questions)} |"
        )
    every = [question for lesson in UNIT.values() for question in lesson.quiz.questions]
    cue = max(cue_score(rules, every) for rules in CUES.values())
    guessed = fmean(score for lesson in UNIT.values() for score in common_sense_scores(lesson))
    print(f"| All | | | | {cue:.0%} | {guessed:.0%} | {sum(bool(q.play) for q in every)} |")


if __name__ == "__main__":
    _print_texts()
    print("\n| Lesson | Pattern | Seen |\n|---|---|---|")
    for title, shares in _patterns():
        for pattern, share in shares.items():
            print(f"| {title} | {pattern} | {share:.1%} |", flush=True)
