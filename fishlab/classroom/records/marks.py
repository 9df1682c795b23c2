"""A teacher's marks for writing. Each holds the rubric that it was given by, so outlasts edits."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import Student
from fishlab.content.rubrics import Criterion, Rubric
from fishlab.refusal import Refusal

MAX_COMMENT = 2000
_MAX_KEPT_COMMENTS, _MAX_KEPT_COMMENT = 30, 300

# A lesson's id, and the alias under which it was taken.
MarkKey = tuple[str, str]


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    criterion: Criterion
    points: Annotated[int, Meta(ge=0)] | None = None

    def __post_init__(self) -> None:
        if self.points is not None and self.points > self.most:
            raise ValueError("a score is over the most that its criterion gives")

    @property
    def most(self) -> int:
        return len(self.criterion.levels) - 1


class Mark(Struct, frozen=True, forbid_unknown_fields=True):
    scores: Annotated[tuple[Score, ...], Meta(max_length=8)] = ()
    comment: Annotated[str, Meta(max_length=MAX_COMMENT)] = ""
    # Of the writing as it was when last scored.
    checksum: int = 0
    # Whether the student can see it on the class server.
    is_returned: bool = False
    # Whether the teacher said that it counts, though a form's code cut this writing short.
    accepts_cut: bool = False

    @property
    def is_complete(self) -> bool:
        return bool(self.scores) and all(score.points is not None for score in self.scores)

    @property
    def has_feedback(self) -> bool:
        return self.is_complete or bool(self.comment.strip())

    @property
    def points(self) -> int:
        return sum(score.points or 0 for score in self.scores)

    @property
    def most(self) -> int:
        return sum(score.most for score in self.scores)

    def scores_by(self, rubric: Rubric) -> tuple[Score, ...]:
        """A score carries over to a criterion with the same id and as many levels."""
        given = {(one.criterion.id, len(one.criterion.levels)): one.points for one in self.scores}
        return tuple(Score(one, given.get((one.id, len(one.levels)))) for one in rubric)

    def is_by_another(self, rubric: Rubric) -> bool:
        """New words count, since an editor keeps a criterion's id whatever it comes to mean."""
        return bool(self.scores) and {one.criterion for one in self.scores} != {*rubric}

    def scored(self, student: Student, place: int, points: int) -> "Mark":
        """By the lesson's rubric as it is now."""
        scores = list(self.scores_by(student.attempt.lesson.plan.rubric))
        if points > (score := scores[place]).most:
            raise Refusal(f"{score.criterion.name} goes from 0 to {score.most}.")
        scores[place] = Score(score.criterion, points)
        accepts_cut = self.accepts_cut and not self.is_outdated(student)
        return replace(
            self, scores=tuple(scores), checksum=_checksum(student), accepts_cut=accepts_cut
        )

    def doubt(self, student: Student) -> str:
        """Why it may not be the mark for all that the student wrote."""
        if self.is_outdated(student):
            return "The writing has changed since you graded it."
        if self.is_complete and _is_cut(student) and not self.accepts_cut:
            return "You graded writing that was cut short in their code."
        return ""

    def confirmed(self, student: Student) -> "Mark":
        """For the writing as it is now."""
        return replace(self, checksum=_checksum(student), accepts_cut=_is_cut(student))

    def is_settled(self, student: Student) -> bool:
        return self.is_complete and not self.is_outdated(student)

    def is_outdated(self, student: Student) -> bool:
        """Whether more or other writing has come in since."""
        return bool(self.scores) and self.checksum != _checksum(student)


def key_of(student: Student) -> MarkKey:
    return student.attempt.lesson.id, student.alias


def mark_in(marks: Mapping[MarkKey, Mark], student: Student) -> Mark:
    return marks.get(key_of(student), Mark())


def _is_cut(student: Student) -> bool:
    steps = student.attempt.graded_steps
    return any(step.answers.cut_from(box) for step in steps for box in range(len(step.boxes)))


def _checksum(student: Student) -> int:
    written = [step.answers.written for step in student.attempt.graded_steps]
    return zlib.crc32(msgspec.json.encode(written))


class MarkBook:
    def __init__(self, store: Store) -> None:
        self._db = store.db

    def of_class(self, class_name: str | None) -> dict[MarkKey, Mark]:
        """Of one class or, for None, of them all. A damaged one costs only itself."""
        query = (
            "SELECT lesson, alias, CAST(mark AS TEXT) FROM marks WHERE class = coalesce(?, class)"
        )
        marks = {}
        for lesson, alias, text in self._db.execute(query, [class_name]).fetchall():
            with suppress(ValueError):
                marks[lesson, alias] = msgspec.json.decode(text, type=Mark)
        return marks

    def keep(self, class_name: str, key: MarkKey, mark: Mark) -> None:
        row = [class_name, *key, msgspec.json.encode(mark).decode()]
        self._db.execute("REPLACE INTO marks VALUES (?, ?, ?, ?)", row)

    def comments(self, lesson_id: str) -> list[str]:
        query = "SELECT text FROM comments WHERE lesson = ? ORDER BY rowid"
        return [text for (text,) in self._db.execute(query, [lesson_id])]

    def keep_comment(self, lesson_id: str, text: str) -> None:
        if not 0 < len(text := " ".join(text.split())) <= _MAX_KEPT_COMMENT:
            raise Refusal(f"To keep a comment, write one of up to {_MAX_KEPT_COMMENT} characters.")
        if len(self.comments(lesson_id)) >= _MAX_KEPT_COMMENTS:
            raise Refusal(f"A lesson keeps {_MAX_KEPT_COMMENTS} comments. Remove one first.")
        self._db.execute("INSERT OR IGNORE INTO comments VALUES (?, ?)", [lesson_id, text])

    def forget_comment(self, lesson_id: str, text: str) -> None:
        self._db.execute("DELETE FROM comments WHERE lesson = ? AND text = ?", [lesson_id, text])
