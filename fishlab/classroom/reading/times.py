"""Which of two rows was handed in first, by a form's timestamps."""

import re
from collections.abc import Iterable

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIMESTAMP = re.compile(
    r"(?:[a-z]+, )?(\d{1,4})[-/. ]{1,2}(\d{1,2}|[a-z]{3})[a-z]{0,6}[-/. ]{1,2}(\d{1,4})[ ,t]{1,3}"
    r"(\d{1,2}):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m)?",
    re.IGNORECASE,
)

Moment = tuple[int, ...]


def timestamp_in(cells: Iterable[str]) -> str:
    return next((cell for cell in cells if _TIMESTAMP.match(cell)), "")


def is_earlier(one: str, other: str) -> bool:
    """Only if it is so whichever of day and month comes first."""
    ours, theirs = _readings(one), _readings(other)
    orders = ours.keys() & theirs.keys()
    return bool(orders) and all(ours[order] < theirs[order] for order in orders)


def _readings(text: str) -> dict[str, Moment]:
    if not (found := _TIMESTAMP.match(text.lower())):
        return {}
    first, middle, last, hour, minute, second, half = found.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    month = (
        int(middle) if middle.isdigit() else _MONTHS.index(middle) + 1 if middle in _MONTHS else 99
    )
    if len(first) == 4:
        dates = dict.fromkeys(["day first", "month first"], (int(first), month, int(last)))
    else:
        dates = {"day first": (int(last), month, int(first))}
        if middle.isdigit():
            dates["month first"] = int(last), int(first), month
    time = hours, int(minute), int(second or 0)
    return {order: (*date, *time) for order, date in dates.items() if date[1] <= 12}
