"""Counts that come from a student's cell or a command line."""

import operator
from typing import Any

from fishlab.refusal import Refusal


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not lowest <= value <= highest:
        raise Refusal(f"{name} must be a whole number from {lowest} to {highest:,}, not {value!r}.")
    return operator.index(value)
