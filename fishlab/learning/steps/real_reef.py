"""Reading measurements from a real reef."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from fishlab.content.explorer import Reading, Record, records
from fishlab.content.quizzes import Choice
from fishlab.engine.edition import Data, Positive
from fishlab.learning.steps.step import Step


class RealReef(Step):
    kind, usual_title, lead_in = "real-reef", "A real reef", "On to the measurements"
    if_unanswered = "Answer each question about the graph first."

    class Settings(Data, frozen=True):
        record: str
        # Which of the record's questions to ask, counting from 1.
        questions: Annotated[tuple[Positive, ...], Meta(max_length=4)] = ()

    @property
    def record(self) -> Record:
        return records()[self.settings.record]

    @property
    def asked(self) -> list[Reading]:
        record = records().get(self.settings.record)
        known = dict(enumerate(record.questions if record else (), 1))
        return [known[number] for number in self.settings.questions if number in known]

    @property
    def checked(self) -> list[Sequence[Choice]]:
        return [reading.choices for reading in self.asked]

    @property
    def choice_counts(self) -> list[int]:
        return [len(reading.choices) for reading in self.asked]

    def misplaced(self) -> str | None:
        measured = [name for name, one in records().items() if one.table]
        if self.settings.record not in measured:
            return f"its record is not one of {', '.join(measured)}"
        if len(self.asked) < len(self.settings.questions):
            return f"that record has {len(self.record.questions)} questions"
        return None
