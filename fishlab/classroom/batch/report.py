"""Files in, results out, with nothing stored: what `fishlab report` does."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from fishlab.classroom.grades.gradebook import Grading
from fishlab.classroom.grades.results_csv import tidy_csv
from fishlab.classroom.intake.importing import take_in
from fishlab.classroom.matching.matches import match_all
from fishlab.classroom.people import Person
from fishlab.classroom.reading.canvas import CanvasExport
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.reading.sheets import not_unicode
from fishlab.classroom.records.library import LESSON_NOT_HERE, Library
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import attempts
from fishlab.classroom.results.cohorts import grouped
from fishlab.classroom.results.form_answers import FormAnswers
from fishlab.classroom.results.report import Report, title

_NOBODY = {"matched": 0, "hake_gain": None, "normalized_change": None, "cohens_d_pooled": None}


class Batch:
    """The `roster` is every class's."""

    def __init__(
        self,
        files: Iterable[tuple[str, bytes]],
        content: Path | None = None,
        roster: Sequence[Person] = (),
        canvas: CanvasExport | None = None,
        count_together: bool = False,
    ) -> None:
        self.store, self.library = store, library = Store(), Library()
        self._has_content = content is not None
        # Mistakes in the teacher's folder, each of which costs only its own lesson.
        self.problems = library.add_folder(content) if content else []
        listed = [*roster, *(canvas.people if canvas else ())]
        self.receipt = take_in(read_rows(files), store, library, gradebook=listed)
        # With nothing stored, no work can wait for its lesson.
        self.needs_content = bool(self.receipt.waiting)
        self.receipt.rejected += [(row, LESSON_NOT_HERE) for row in self.receipt.waiting]
        self.receipt.waiting = []
        for name in store.classes():
            store.set_roster(name, roster)
        self.matches = match_all(attempts(store.hand_ins(), library)[0], store, canvas)
        for cohort in grouped(self.matches, store) if count_together else ():
            cohort.count_together(store)
        self.cohorts = grouped(self.matches, store)

    def as_json(self) -> dict[str, Any]:
        """The figures at the top are the largest group's, since groups are never pooled."""
        receipt, groups = self.receipt, [Report(cohort).as_json() for cohort in self.cohorts]
        return {
            "accepted": len(receipt.accepted),
            "duplicate": len(receipt.duplicate),
            "rejected": len(receipt.rejected),
            **(groups[0] if groups else _NOBODY),
            "groups": groups,
            "notes": self.notes(),
            "rejections": [{"row": row.origin, "reason": why} for row, why in receipt.rejected],
        }

    def notes(self) -> list[str]:
        files = {row.file for row in self.receipt.rows if row.is_guessed_at}
        return list(map(not_unicode, sorted(files)))

    def receipt_lines(self) -> list[str]:
        duplicates = [(row, f"Duplicate. {why}") for row, why in self.receipt.duplicate]
        lines = [str(self.receipt)]
        for row, why in self.receipt.rejected + duplicates:
            where = self.library.listed_under(row) if self.receipt.is_mixed else ""
            who = f" ({row.person})" if row.person else ""
            lines.append(f"  {row.origin}{who}: {why} {where}".rstrip())
        lines += self.notes()
        if self.needs_content:
            lines.append(
                "No lesson in that folder or file is the one that made those codes."
                if self._has_content
                else "Give that lesson’s folder or file with --content."
                " If you have only its link, use the dashboard."
            )
        return lines

    def as_text(self) -> str:
        lines = self.receipt_lines()
        if disputed := [match for match in self.matches if match.is_disputed]:
            lines += [
                "",
                "Counted below, but given no grade until you settle them on the dashboard:",
            ]
            lines += [f"  {one.person} ({one.student.alias}): {one.why}" for one in disputed]
        for cohort in self.cohorts:
            lines += ["", title(cohort, self.cohorts), Report(cohort).as_text()]
        if any(cohort.apart for cohort in self.cohorts):
            lines += ["", "To count the wordings together, add --count-together."]
        return "\n".join(lines)

    def as_csv(self) -> str:
        return tidy_csv(self.cohorts, Grading(), FormAnswers(self.store, None))
