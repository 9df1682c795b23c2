"""The teacher's answers about what a grade counts."""

import re
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from fishlab.classroom.records.schemes import Credit, Scheme, Schemes
from fishlab.pages.actions import action
from fishlab.pages.teacher.selection import Selection


class Counting:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        # What is in the box for points, and the class and points that went with it.
        self._typed: tuple[str, tuple[str | None, float | None]] | None = None

    @property
    def with_own_scheme(self) -> list[str]:
        return sorted(
            name for name in self._schemes.own() if self._selection.one_class in (name, None)
        )

    @property
    def is_mistyped(self) -> bool:
        return bool(self.points_typed.strip()) and not _points_in(self.points_typed)

    @property
    def points_typed(self) -> str:
        points = self.scheme.points
        if self._typed and self._typed[1] == (self._selection.one_class, points):
            return self._typed[0]
        return f"{points:g}" if points else ""

    @property
    def _schemes(self) -> Schemes:
        return Schemes(self._selection.classes.shown_store)

    @property
    def scheme(self) -> Scheme:
        name = self._selection.one_class
        return self._schemes.of_class(name) if name else self._schemes.usual()

    def _change(self, **changes: Any) -> None:
        schemes, name = self._schemes, self._selection.one_class
        if name and name in schemes.own():
            schemes.keep_own(name, replace(self.scheme, **changes))
        else:
            schemes.keep_usual(replace(self.scheme, **changes))

    @action("writing-share")
    def _count_writing(self, percent: Annotated[int, Meta(ge=0, le=100)]) -> None:
        grading = self._selection.work.grading
        self._change(writing_percent=percent)
        for name in filter(grading.is_undecided, grading.own):
            self._schemes.keep_own(name, replace(grading.own[name], writing_percent=percent))

    @action("credit")
    def _give_credit_for(self, credit: Credit) -> None:
        self._change(credit=credit)

    @action("points")
    def _give_points(self, typed: str) -> None:
        if (points := _points_in(typed)) or not typed.strip():
            self._change(points=points)
        self._typed = typed, (self._selection.one_class, self.scheme.points)

    @action("usual-scheme")
    def _count_as_usual(self, class_name: str) -> None:
        self._schemes.forget_own(class_name)


def _points_in(typed: str) -> float | None:
    text = typed.strip().replace(",", ".")
    return (float(text) or None) if re.fullmatch(r"\d{1,4}(\.\d{0,2})?", text) else None
