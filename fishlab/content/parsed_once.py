"""A cache for slow parsing. A static site comes with it filled in, so its visitors skip that."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

T = TypeVar("T")
Given = ParamSpec("Given")

RESULTS: dict[object, Any] = {}


def parsed_once(parse: Callable[Given, T]) -> Callable[Given, T]:
    """For lessons' and our own text alone, since nothing is ever forgotten."""

    @wraps(parse)
    def remembering(*given: Given.args, **named: Given.kwargs) -> T:
        if (key := (parse.__name__, *given, *named.items())) not in RESULTS:
            RESULTS[key] = parse(*given, **named)
        result: T = RESULTS[key]
        return result

    return remembering
