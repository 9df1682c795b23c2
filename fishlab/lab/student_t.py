"""Student's t distribution. SciPy is too heavy for a student's kernel, and absent in a browser."""

from functools import cache
from math import cos, pi, sin, sqrt, tan


@cache
def t_for_95_percent(degrees_of_freedom: int) -> float:
    """How many standard errors a 95% interval reaches on each side."""
    low, high = 0.0, pi / 2
    for _ in range(40):
        angle = (low + high) / 2
        is_short = _chance_within(angle, degrees_of_freedom) < 0.95
        low, high = (angle, high) if is_short else (low, angle)
    return sqrt(degrees_of_freedom) * tan(low)


def _chance_within(angle: float, degrees_of_freedom: int) -> float:
    """Of t lying within ±√df·tan(angle). For a whole df, the integral is a finite series."""
    is_odd = degrees_of_freedom % 2
    term, total, cos_squared = cos(angle) ** is_odd, 0.0, cos(angle) ** 2
    for power in range(is_odd, degrees_of_freedom - 1, 2):
        total += term
        term *= cos_squared * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if is_odd else sin(angle) * total
