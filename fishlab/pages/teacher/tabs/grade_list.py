"""Grades to print and type into a gradebook that imports nothing."""

from typing import Any

from fishlab.classroom.grades.unit import Order, lessons_taken, to_type
from fishlab.pages.actions import action
from fishlab.pages.teacher.tabs.tab import Tab


class GradeListTab(Tab):
    id, title = "list", "Grades to type in"
    is_in_row = False

    def values(self) -> dict[str, Any]:
        work, simulated = self.selection.work, self.cohort.simulated
        rows = work.unit_rows(simulated, self.classes.canvas)
        return {
            "rows": (listed := to_type(rows, self.selection.list_order)),
            "left_out": len(rows) - len(listed),
            "lessons": lessons_taken(work.to_grade(simulated, None)),
            "grading": work.grading,
        }

    @action("list-order")
    def _sort(self, order: Order) -> None:
        self.selection.list_order = order
