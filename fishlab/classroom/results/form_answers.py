"""What students answered in the teacher's own form, beside their name and their code."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import FormRow
from fishlab.classroom.reading.submissions import FILE_TITLES
from fishlab.classroom.reading.times import is_earlier, timestamp_in
from fishlab.classroom.reading.titles import hint
from fishlab.classroom.records.kept_forms import Form, KeptForms, Titles
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import Student
from fishlab.classroom.results.anonymous import NameHider
from fishlab.learning import code

_WORDS_IN_A_NAME = 6
_ASKS_WHO = re.compile(r"(?i)name|called|\bsign|initials|\bwho\b")
_LONGEST_TIMESTAMP = 40


class FormAnswer(NamedTuple):
    question: str
    text: str

    def without_names(self, hider: NameHider) -> "FormAnswer | None":
        """As far as can be told. None if it seems to be nothing but names."""
        said, asked = self.text.split(), hint(self.question)
        asks_who = asked.part or asked.is_someone_elses or _ASKS_WHO.search(self.question)
        if asks_who and (
            len(said) <= _WORDS_IN_A_NAME or all(w[0].isupper() for w in said if w != "and")
        ):
            return None
        return self._replace(text=hider.hide(self.text))


class FormAnswers:
    def __init__(self, store: Store, class_name: str | None) -> None:
        self._kept, self._class_name = KeptForms(store), class_name

    @cached_property
    def _rows(self) -> dict[int, tuple[Form, FormRow]]:
        return {
            row_id: (form, row)
            for form in self._kept.of_class(self._class_name)
            if form.titles != FILE_TITLES
            for row_id, (_, row) in self._kept.rows(form.titles).items()
        }

    @cached_property
    def _by_sender(self) -> dict[tuple[Titles, Person], dict[int, bool]]:
        """Whether each row has a code, for those who gave more than a name."""
        found: dict[tuple[Titles, Person], dict[int, bool]] = defaultdict(dict)
        for row_id, (form, row) in self._rows.items():
            if (read := row.read_as(form.roles)).person.details or read.person.email:
                found[form.titles, read.person][row_id] = bool(read.codes)
        return found

    def _with_resent(self, own: Sequence[tuple[Person, int]]) -> list[int]:
        """A row with no code counts too, if all of that sender's codes in the form are these."""
        row_ids = {row_id for _, row_id in own if row_id in self._rows}
        for key in {
            (self._rows[row_id][0].titles, sender) for sender, row_id in own if row_id in row_ids
        }:
            sent = self._by_sender.get(key, {})
            if all(row_id in row_ids for row_id, has_code in sent.items() if has_code):
                row_ids |= sent.keys()
        return sorted(row_ids)

    def of(self, student: Student) -> list[FormAnswer]:
        """Of two answers to one question, the later. Never those of another who sent the code."""
        own = student.form_rows
        if len(student.senders) > 1:
            theirs = Directory([student.person])
            own = tuple(one for one in own if theirs.place_of(one[0]) is not None)
        latest: dict[str, tuple[str, FormAnswer]] = {}
        for form, row in map(self._rows.__getitem__, self._with_resent(own)):
            sent_at = timestamp_in(row.cells)
            for answer in _answers(form, row):
                if not (
                    answer.question in latest and is_earlier(sent_at, latest[answer.question][0])
                ):
                    latest[answer.question] = sent_at, answer
        return [answer for _, answer in latest.values()]


def _answers(form: Form, row: FormRow) -> Iterator[FormAnswer]:
    seen: Counter[str] = Counter()
    for place, (title, role, cell) in enumerate(
        zip(form.titles, form.roles, row.cells, strict=False)
    ):
        seen[title] += 1
        if role != "ignored" or not cell or _is_bookkeeping(title, cell):
            continue
        question = (title or f"Column {place + 1}") + f" ({seen[title]})" * (seen[title] > 1)
        yield FormAnswer(question, row.long_cells.get(place, cell))


def _is_bookkeeping(title: str, cell: str) -> bool:
    is_a_time = len(cell) <= _LONGEST_TIMESTAMP and timestamp_in([cell])
    return bool(is_a_time) or hint(title).is_bare_id or code.resembles_one(cell)
