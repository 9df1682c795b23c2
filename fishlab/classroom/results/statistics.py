"""Before-and-after statistics. Scores are percentages; None means that a value is not defined."""

from collections.abc import Sequence
from math import sqrt
from statistics import StatisticsError, correlation, fmean, pvariance, stdev, variance

from fishlab.lab.student_t import t_for_95_percent

Pairs = Sequence[tuple[float, float]]
# A row for each student, and in it whether each item was right.
Marks = Sequence[Sequence[bool]]


def mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def change_interval(pairs: Pairs) -> tuple[float, float] | None:
    """The paired t interval, at 95%. With no spread it would claim a false certainty."""
    changes = [round(post - pre, 9) for pre, post in pairs]
    if len(set(changes)) < 2:
        return None
    margin = t_for_95_percent(len(changes) - 1) * stdev(changes) / sqrt(len(changes))
    # No average can change by more than 100 points.
    return max(-100, fmean(changes) - margin), min(100, fmean(changes) + margin)


def hake_gain(pairs: Pairs) -> float | None:
    """From the class's means, which is not the mean of each student's gain."""
    room = sum(100 - pre for pre, _ in pairs)
    return sum(post - pre for pre, post in pairs) / room if room else None


def normalized_change(pairs: Pairs) -> float | None:
    """Marx and Cummings's c."""
    return mean(
        [
            (post - pre) / (100 - pre if post > pre else pre)
            for pre, post in pairs
            if not pre == post in (0, 100)
        ]
    )


def cohens_d_pooled(pairs: Pairs) -> float | None:
    if len(pairs) < 2:
        return None
    pre, post = zip(*pairs, strict=True)
    spread = sqrt((variance(pre) + variance(post)) / 2)
    return (fmean(post) - fmean(pre)) / spread if spread else None


def discrimination(marks: Marks, item: int) -> float | None:
    """The item's correlation with the rest of the quiz. Counting the item would inflate it."""
    try:
        return correlation([row[item] for row in marks], [sum(row) - row[item] for row in marks])
    except StatisticsError:
        return None


def kr20(marks: Marks) -> float | None:
    items = list(zip(*marks, strict=True))
    if len(items) < 2 or not (total := pvariance([sum(row) for row in marks])):
        return None
    within = sum(fmean(item) * (1 - fmean(item)) for item in items)
    return len(items) / (len(items) - 1) * (1 - within / total)
