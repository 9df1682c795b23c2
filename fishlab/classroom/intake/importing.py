"""Putting rows into the store, and accounting for every one of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from fishlab.classroom.intake.columns import judge
from fishlab.classroom.intake.filing import UNLABELLED, Filing, filings, open_all
from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.matching.matches import class_list, match_all
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import FormRow
from fishlab.classroom.reading.roles import Role, with_choices
from fishlab.classroom.reading.times import timestamp_in
from fishlab.classroom.records.kept_forms import Form, KeptForms, Titles
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import HandIn, Store, Unread
from fishlab.classroom.records.students import Student, attempts
from fishlab.content.lessons import Lesson
from fishlab.learning.attempt import Attempt
from fishlab.words import english


@dataclass
class Receipt:
    """Each row is in exactly one of the four lists."""

    accepted: list[FormRow] = field(default_factory=list)
    duplicate: list[tuple[FormRow, str]] = field(default_factory=list)
    rejected: list[tuple[FormRow, str]] = field(default_factory=list)
    # Kept, to be graded once their lesson is here.
    waiting: list[FormRow] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)

    @property
    def is_mixed(self) -> bool:
        """Whether it is worth saying where each rejected row went."""
        return len(self.classes) > 1 or len({lesson.id for lesson in self.lessons}) > 1

    @property
    def rows(self) -> list[FormRow]:
        return [*self.accepted, *self.waiting, *(row for row, _ in self.duplicate + self.rejected)]

    def __add__(self, other: "Receipt") -> "Receipt":
        return Receipt(
            self.accepted + other.accepted,
            self.duplicate + other.duplicate,
            self.rejected + other.rejected,
            self.waiting + other.waiting,
            list(dict.fromkeys(self.classes + other.classes)),
            self.lessons + other.lessons,
        )

    def __str__(self) -> str:
        counts = [len(rows) for rows in (self.accepted, self.duplicate, self.rejected)]
        text = "{}: {} accepted, {} duplicate, {} rejected".format(
            english.counted(len(self.rows), "row"), *counts
        )
        return text + f", {len(self.waiting)} waiting" * bool(self.waiting)


def take_in(
    rows: list[FormRow],
    store: Store,
    library: Library,
    class_name: str = "",
    gradebook: Sequence[Person] = (),
) -> Receipt:
    """Without a class name, each code goes to the class on its label.

    Columns are judged against every roster, and against the people in `gradebook`.
    """
    receipt = Receipt()
    library.catch_up(store)
    # Replaying the games takes the longest, so it is done before students' saves are held up.
    for row in rows:
        open_all(row.codes or row.cells, library)
    with store.transaction():
        earlier = store.hand_ins()
        roles = _roles_for(rows, store, gradebook)
        for titles, theirs in roles.items():
            give_roles(titles, theirs, store, library)
        given = _file(_read(rows, roles), store, library, class_name, receipt)
        left = _bring_marks(given, store)
        for name in {UNLABELLED, *left}.intersection(store.classes()):
            if store.is_empty(name):
                store.db.execute("DELETE FROM classes WHERE name = ?", [name])
        KeptForms(store).forget_unused()
        now = store.hand_ins()
    before, after = (_counting(group, store, library, receipt.classes) for group in (earlier, now))
    opened = [(row, theirs) for row, theirs in given if not all(one.has_waited for one in theirs)]
    _sort_out(opened, after, after.keys() - before.keys(), receipt)
    return receipt


def as_they_would_be_read(
    rows: list[FormRow], store: Store, gradebook: Sequence[Person]
) -> list[FormRow]:
    """With their senders and codes, as `take_in` would find them. Nothing is stored."""
    return _read(rows, _roles_for(rows, store, gradebook))


def judge_again(store: Store, library: Library, gradebook: Sequence[Person] = ()) -> None:
    """After a list of students has arrived, or the teacher has given a column a role."""
    everyone = class_list(store.roster(None), gradebook)
    with store.transaction():
        for form in KeptForms(store).of_class(None):
            give_roles(form.titles, _judged(form.titles, [], store, everyone), store, library)


def give_roles(titles: Titles, roles: tuple[Role, ...], store: Store, library: Library) -> None:
    """If that changes them, the form's rows are read again."""
    kept = KeptForms(store)
    if roles != (form := kept.get(titles)).roles:
        kept.keep(Form(titles, roles, form.chosen))
        old = kept.rows(titles).values()
        for name in {name for name, _ in old}:
            again = [row.read_as(roles) for theirs, row in old if theirs == name]
            _file(again, store, library, name, Receipt())


def _roles_for(
    rows: list[FormRow], store: Store, gradebook: Sequence[Person]
) -> dict[Titles, tuple[Role, ...]]:
    by_form: dict[Titles, list[FormRow]] = defaultdict(list)
    for row in rows:
        by_form[row.titles].append(row)
    everyone = class_list(store.roster(None), gradebook)
    return {one: _judged(one, new, store, everyone) for one, new in by_form.items() if one}


def _judged(
    titles: Titles, new: list[FormRow], store: Store, everyone: Directory
) -> tuple[Role, ...]:
    """From all of a form's rows, old and new."""
    kept = KeptForms(store)
    old = (row for _, row in kept.rows(titles).values())
    cells = list(dict.fromkeys(row.cells for row in [*old, *new]))
    return with_choices(judge(titles, cells, everyone), kept.get(titles).chosen)


def _read(rows: list[FormRow], roles: dict[Titles, tuple[Role, ...]]) -> list[FormRow]:
    return [row.read_as(roles[row.titles]) if row.titles else row for row in rows]


def _file(
    rows: list[FormRow], store: Store, library: Library, class_name: str, receipt: Receipt
) -> list[tuple[FormRow, list[HandIn]]]:
    """Stores what each row holds. Returns the rows that had a code that is kept."""
    found = filings(rows, store, library, class_name)
    given = [(one.row, _keep_codes(one, store)) for one in found if one.codes]
    rejected = [one for one in found if not one.codes]
    receipt.lessons = keep_lessons((a for one in found for a in one.attempts), store, library)
    receipt.waiting = [one.row for one in found if one.awaiting and not one.attempts]
    receipt.rejected = [
        (replace(one.row, places=tuple(one.places)), one.why_rejected) for one in rejected
    ]
    classes = {one.class_name for _, hand_ins in given for one in hand_ins}
    receipt.classes = sorted(classes | _keep_unread(rejected, store))
    return given


def keep_lessons(opened: Iterable[Attempt], store: Store, library: Library) -> list[Lesson]:
    """Those that the attempts need. Returns each that they were made in."""
    examples = {(one.lesson.key, one.lesson.edit): one for one in opened}
    for attempt in examples.values():
        for lesson in library.needed_by(attempt):
            store.keep_lesson(lesson)
    return [attempt.lesson for attempt in examples.values()]


def _keep_codes(filing: Filing, store: Store) -> list[HandIn]:
    row, sent_at = filing.row, timestamp_in(filing.row.cells)
    codes = {
        text: (place.class_name, progress.alias)
        for (text, progress), place in zip(filing.codes, filing.places, strict=True)
    }
    awaiting = dict(filing.awaiting)
    row_id = _keep_row(filing, store, list(codes))
    hand_ins = [
        HandIn(class_name, alias, text, sender, row_id, reading, sent_at, text in awaiting)
        for reading, sender in enumerate([row.person, *filter(None, [row.second_sender])])
        for text, (class_name, alias) in codes.items()
    ]
    for hand_in in hand_ins:
        store.add(hand_in)
    return hand_ins


def _keep_row(filing: Filing, store: Store, codes: list[str]) -> int | None:
    for place in filing.places:
        store.add_class(place.class_name)
    if not filing.row.titles:
        return None
    row_id = KeptForms(store).add_row(filing.places[0].class_name, filing.row)
    store.forget_reading(row_id, codes)
    return row_id


def _keep_unread(rejected: list[Filing], store: Store) -> set[str]:
    """Returns the classes that list them. A row that names nobody starts no class."""
    listed_in = {place.class_name for one in rejected if one.row.person for place in one.places}
    classes = listed_in.union(store.classes())
    for one in rejected:
        if classes.issuperset(place.class_name for place in one.places):
            row, row_id = one.row, _keep_row(one, store, [])
            for name, lesson in one.places if row.person else ():
                unread = Unread(row.origin, one.why_rejected, row.person, lesson)
                store.add_unread(name, unread, row_id)
    return listed_in


def _bring_marks(given: list[tuple[FormRow, list[HandIn]]], store: Store) -> set[str]:
    """Those that were left behind when this work's import was undone. Returns where they were."""
    class_of = {one.alias: one.class_name for _, hand_ins in given for one in hand_ins}
    astray = store.db.execute(
        "SELECT class, alias FROM marks EXCEPT SELECT class, alias FROM hand_ins"
    ).fetchall()
    moves = [(class_of[alias], name, alias) for name, alias in astray if alias in class_of]
    for move in moves:
        store.db.execute("UPDATE OR IGNORE marks SET class = ? WHERE class = ? AND alias = ?", move)
    return {name for _, name, _ in moves}


def _counting(
    hand_ins: list[HandIn], store: Store, library: Library, classes: list[str]
) -> dict[str, Student]:
    """The codes that count in each of these classes, with their students."""
    by_class: dict[str, list[HandIn]] = defaultdict(list)
    for one in hand_ins:
        by_class[one.class_name].append(one)
    return {
        match.student.hand_in.code: match.student
        for name in classes
        for match in match_all(attempts(by_class[name], library)[0], store)
        if match.verdict != "replaced"
    }


def _sort_out(
    given: list[tuple[FormRow, list[HandIn]]],
    counting: dict[str, Student],
    new: set[str],
    receipt: Receipt,
) -> None:
    for row, hand_ins in given:
        ours = [one for one in hand_ins if one.code in counting]
        # Of two who sent one code, the accepted row is that of the person whom it counts for.
        owned = [one for one in ours if row.person not in counting[one.code].also_from]
        if first_sight := new & {one.code for one in owned}:
            new -= first_sight
            receipt.accepted.append(row)
        elif owned and (not row.person or row.person == counting[owned[0].code].person):
            receipt.duplicate.append((row, f"This code is already in {owned[0].class_name}."))
        elif ours:
            receipt.duplicate.append((row, "Someone else turned in this same code."))
        else:
            receipt.duplicate.append((row, "Another code from this student counts."))
