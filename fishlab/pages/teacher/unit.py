"""The tab that shows students by lessons."""

from collections import Counter
from itertools import groupby
from typing import Any

from fishlab.classroom.grades.unit import UnitRow, lessons_taken
from fishlab.pages.teacher.workspace import Workspace


def grid_values(space: Workspace) -> dict[str, Any]:
    rows = space.unit_rows()
    if not space.names_shown:
        # The roster's order would spell the names out.
        rows.sort(key=lambda row: (row.class_name, not row.work, row.alias))
    taken = lessons_taken(match for row in rows for match in row.work.values())
    lessons = {one.id: one for one in (*taken, *space.all_lessons)}
    by_class: list[tuple[str, list[UnitRow]]] = [
        (name, list(group)) for name, group in groupby(rows, lambda row: row.class_name)
    ]
    return {
        "by_class": by_class,
        "lessons": sorted(lessons.values(), key=lambda lesson: lesson.plan.number),
        "marks": space.marks,
        "finished": Counter(
            (row.class_name, lesson)
            for row in rows
            for lesson, match in row.work.items()
            if match.student.finished
        ),
    }
