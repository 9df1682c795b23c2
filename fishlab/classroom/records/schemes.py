"""What a grade counts. The teacher says so once, for every class."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from fishlab.classroom.records.store import Store
from fishlab.words import listed

Credit = Literal["completion", "post-quiz"]
MOST_POINTS = 10_000


class Scheme(Struct, frozen=True, forbid_unknown_fields=True):
    """None is for what the teacher has not said."""

    credit: Credit = "completion"
    points: Annotated[float, Meta(gt=0, le=MOST_POINTS)] | None = None
    # How much of the grade is the teacher's mark for the writing. The rest is for `credit`.
    writing_percent: Annotated[int, Meta(ge=0, le=100)] | None = None

    def __str__(self) -> str:
        credit = "finishing" if self.credit == "completion" else "the second quiz"
        writing = self.writing_percent or 0
        parts = {credit: 100 - writing, "the writing": writing}
        return listed(f"{percent}% for {part}" for part, percent in parts.items() if percent)


class Schemes:
    """A restored class has a scheme of its own if the usual one would change its grades."""

    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db

    def usual(self) -> Scheme:
        query = "SELECT credit, points, writing_percent FROM usual_scheme"
        return Scheme(*self._db.execute(query).fetchone() or ())

    def own(self) -> dict[str, Scheme]:
        """By class."""
        rows = self._db.execute("SELECT class, credit, points, writing_percent FROM class_schemes")
        return {name: Scheme(*rest) for name, *rest in rows}

    def of_class(self, class_name: str) -> Scheme:
        return self.own().get(class_name) or self.usual()

    def keep_usual(self, scheme: Scheme) -> None:
        self._db.execute("REPLACE INTO usual_scheme VALUES (1, ?, ?, ?)", astuple(scheme))

    def keep_own(self, class_name: str, scheme: Scheme) -> None:
        row = [class_name, *astuple(scheme)]
        self._db.execute("REPLACE INTO class_schemes VALUES (?, ?, ?, ?)", row)

    def forget_own(self, class_name: str) -> None:
        self._db.execute("DELETE FROM class_schemes WHERE class = ?", [class_name])

    def restore(self, class_name: str, scheme: Scheme, had_work: bool) -> None:
        """It changes no other class's grades, nor what was chosen for work that was here."""
        current = self.of_class(class_name)
        if scheme == current or (had_work and current != Scheme()):
            return
        if self._store.classes() == [class_name] and not self.own():
            self.keep_usual(scheme)
        else:
            self.keep_own(class_name, scheme)
