"""Putting rows into the store, and accounting for every one of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mode

from fishlab.classroom.columns import judge
from fishlab.classroom.forms import FormRow
from fishlab.classroom.kept_forms import Form, KeptForms, Titles
from fishlab.classroom.library import ContentNeededError, Library
from fishlab.classroom.matching.directory import Directory
from fishlab.classroom.matching.matches import class_list, match_all
from fishlab.classroom.people import Person, tidy
from fishlab.classroom.roles import Role, with_choices
from fishlab.classroom.store import HandIn, Store, Unread
from fishlab.classroom.students import SIMULATED, Student, attempts, is_simulated
from fishlab.classroom.times import timestamp_in
from fishlab.content.lessons import Lesson
from fishlab.game import wording
from fishlab.learning import code
from fishlab.learning.attempt import Attempt
from fishlab.refusal import Refusal

UNLABELLED = "My class"


@dataclass
class Receipt:
    """Each row is in exactly one of the three lists."""

    accepted: list[FormRow] = field(default_factory=list)
    duplicate: list[tuple[FormRow, str]] = field(default_factory=list)
    rejected: list[tuple[FormRow, str]] = field(default_factory=list)
    needs_content: bool = False
    classes: list[str] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)

    @property
    def rows(self) -> list[FormRow]:
        return [*self.accepted, *(row for row, _ in self.duplicate + self.rejected)]

    def __add__(self, other: "Receipt") -> "Receipt":
        return Receipt(
            self.accepted + other.accepted,
            self.duplicate + other.duplicate,
            self.rejected + other.rejected,
            self.needs_content or other.needs_content,
            list(dict.fromkeys(self.classes + other.classes)),
            self.lessons + other.lessons,
        )

    def __str__(self) -> str:
        counts = [len(rows) for rows in (self.accepted, self.duplicate, self.rejected)]
        return "{}: {} accepted, {} duplicate, {} rejected".format(
            wording.counted(sum(counts), "row"), *counts
        )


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
    # Replaying the games takes the longest, so it is done before students' saves are held up.
    for row in rows:
        _open_all(row.codes or row.cells, library)
    with store.transaction():
        earlier = store.hand_ins()
        by_form: dict[Titles, list[FormRow]] = defaultdict(list)
        for row in rows:
            by_form[row.titles].append(row)
        everyone = class_list(store.roster(None), gradebook)
        roles = {t: _judge(t, new, store, library, everyone) for t, new in by_form.items() if t}
        read = [row.read_as(roles[row.titles]) if row.titles else row for row in rows]
        given = _file(read, store, library, class_name, receipt)
        if UNLABELLED in store.classes() and store.is_empty(UNLABELLED):
            store.db.execute("DELETE FROM classes WHERE name = ?", [UNLABELLED])
        now = store.hand_ins()
    before, after = (_counting(group, store, library, receipt.classes) for group in (earlier, now))
    _sort_out(given, after, after.keys() - before.keys(), receipt)
    return receipt


def judge_again(store: Store, library: Library, gradebook: Sequence[Person] = ()) -> None:
    """After a list of students has arrived, or the teacher has given a column a role."""
    everyone = class_list(store.roster(None), gradebook)
    with store.transaction():
        for form in KeptForms(store).of_class(None):
            _judge(form.titles, [], store, library, everyone)


def _judge(
    titles: Titles, new: list[FormRow], store: Store, library: Library, everyone: Directory
) -> tuple[Role, ...]:
    """From all of a form's rows. If the roles change, those already kept are read again."""
    kept = KeptForms(store)
    form, old = kept.get(titles), kept.rows(titles).values()
    cells = list(dict.fromkeys(row.cells for row in [*(row for _, row in old), *new]))
    roles = with_choices(judge(titles, cells, everyone), form.chosen)
    if roles != form.roles:
        kept.keep(Form(titles, roles, form.chosen))
        for name in {name for name, _ in old}:
            again = [row.read_as(roles) for theirs, row in old if theirs == name]
            _file(again, store, library, name, Receipt())
    return roles


def _file(
    rows: list[FormRow], store: Store, library: Library, class_name: str, receipt: Receipt
) -> list[tuple[FormRow, list[HandIn]]]:
    """Stores what each row holds. Returns the rows that had a code that opens."""
    # A student stays in one class, so that importing again under another name adds nobody.
    class_of = {one.alias: one.class_name for one in store.hand_ins()}
    given = []
    lessons: dict[str, Lesson] = {}
    for row in rows:
        opened, problems = _open_all(row.codes, library)
        receipt.needs_content |= any(isinstance(one, ContentNeededError) for one in problems)
        if not opened:
            why = row.problem or (str(problems[0]) if problems else "There is no code in this row.")
            receipt.rejected.append((row, why))
            continue
        lessons |= {attempt.lesson.key: attempt.lesson for attempt in opened}
        for attempt in opened:
            if attempt.progress.alias not in class_of:
                class_of[attempt.progress.alias] = store.class_like(_class_for(attempt, class_name))
        aliases = {code.encode(attempt.progress): attempt.progress.alias for attempt in opened}
        row_id, _ = _keep_row(row, store, class_of[opened[0].progress.alias], list(aliases))
        sent_at = timestamp_in(row.cells)
        hand_ins = [
            HandIn(class_of[alias], alias, text, sender, row_id, reading, sent_at)
            for reading, sender in enumerate([row.person, *filter(None, [row.second_sender])])
            for text, alias in aliases.items()
        ]
        for hand_in in hand_ins:
            store.add(hand_in)
        given.append((row, hand_ins))
    receipt.lessons = list(lessons.values())
    for lesson in receipt.lessons:
        store.keep_lesson(lesson)
    classes = [one.class_name for _, hand_ins in given for one in hand_ins]
    receipt.classes = sorted({*classes, *_keep_unread(receipt, store, classes, class_name)})
    return given


def _keep_row(
    row: FormRow, store: Store, class_name: str, codes: list[str]
) -> tuple[int | None, str]:
    store.add_class(class_name)
    if not row.titles:
        return None, class_name
    row_id, name = KeptForms(store).add_row(class_name, row, may_move=bool(codes))
    store.forget_reading(row_id, codes)
    return row_id, name


def _open_all(cells: Sequence[str], library: Library) -> tuple[list[Attempt], list[Refusal]]:
    opened, problems = [], []
    for cell in filter(code.resembles_one, cells):
        try:
            opened.append(library.open(cell))
        except Refusal as error:
            problems.append(error)
    return opened, problems


def _keep_unread(receipt: Receipt, store: Store, neighbours: list[str], chosen: str) -> set[str]:
    """Such a row has no label of its own, so it goes where most of its neighbours went."""
    classes = [name for name in neighbours if name != SIMULATED]
    name = mode(classes) if classes else store.class_like(_own_name(chosen))
    if not (name in store.classes() or any(row.person for row, _ in receipt.rejected)):
        return set()
    filed_under = set()
    for row, reason in receipt.rejected:
        row_id, theirs = _keep_row(row, store, name, [])
        if row.person:
            store.add_unread(theirs, Unread(row.origin, reason, row.person), row_id)
            filed_under.add(theirs)
    return filed_under


def _class_for(attempt: Attempt, chosen: str) -> str:
    return SIMULATED if is_simulated(attempt) else _own_name(chosen, attempt.progress.class_label)


def _own_name(*wanted: str) -> str:
    names = *map(tidy, wanted), UNLABELLED
    return next(name for name in names if name and name.casefold() != SIMULATED.casefold())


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
            receipt.duplicate.append((row, "Someone else handed in this same code."))
        else:
            receipt.duplicate.append((row, "Another code from this student counts."))
