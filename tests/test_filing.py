"""Work goes to the class that the page showed, and the last import can be taken back."""

import html
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fishlab.classroom.batch.report import Batch
from fishlab.classroom.demo import demo_attempts
from fishlab.classroom.intake.importing import judge_again, take_in
from fishlab.classroom.intake.last_import import LastImport
from fishlab.classroom.people import Person
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import Mark, MarkBook
from fishlab.classroom.records.store import Store
from fishlab.content.copies import copy_lessons
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue
from harness.classes import as_csv, code_of, finished, form
from harness.student import FIRST, UNIT
from tests.gradebooks import NAMES, ROSTER, canvas_rows, form_of, grades
from tests.later_release import ask_another_question
from tests.teacher import Teacher

SECOND = "is-the-game-fair"
IN_SECOND = [one.progress for one in demo_attempts(UNIT[SECOND], 6, seed=8)]
TABLES = "classes", "unread", "form_rows", "forms", "rosters", "pairings", "marks"


def second_code(number, label="Period 3"):
    IN_SECOND[number].class_label = label
    return code.encode(IN_SECOND[number])


def fifth(number):
    return code_of(number, class_label="Period 5")


def store_of(teacher):
    return teacher.page.classes.store


def contents(store):
    """Without the ids of hand-ins, which only give their order."""
    rows = {name: sorted(store.db.execute(f"SELECT * FROM {name}"), key=repr) for name in TABLES}
    return rows | {"hand_ins": sorted(store.hand_ins(), key=repr)}


def sizes(teacher):
    store = store_of(teacher)
    return {name: len(store.hand_ins(name)) for name in store.classes()}


def listed(teacher):
    store = store_of(teacher)
    return {(one.person.name, c, one.lesson) for c in store.classes() for one in store.unread(c)}


def undo(teacher):
    teacher.act("tab", "adding")
    teacher.press("undo-import", re.search(r'undo-import" data-value="(\d+)', teacher.html)[1])
    assert not teacher.notice


@pytest.fixture
def teacher():
    """One who has to confirm each import."""
    (teacher := Teacher(None)).act("tab", "adding")
    teacher.confirms = False
    return teacher


def add(teacher, content, purpose="work", into=""):
    teacher.act("tab", "adding")
    teacher.upload("file.csv", content.encode() if isinstance(content, str) else content, purpose)
    if into:
        teacher.press("type", "into", typed=into)
    teacher.press("confirm-import")
    assert not teacher.notice


def test_the_class_is_shown_before_anything_is_stored(teacher):
    teacher.upload("form.csv", form([code_of(0), code_of(1), fifth(2), "oops"]), "work")
    assert "2 rows for Period 3 , a new class. 1 row for Period 5 , a new class" in teacher.text
    teacher.press("type", "into", typed="Biology")
    assert "1 row for Biology , a new class. Their link says “Period 5”" in teacher.text
    assert "Add to Biology" in teacher.text
    teacher.act("tab", "summary")
    assert "not added yet" in teacher.text
    teacher.act("tab", "adding")
    teacher.press("cancel-import")
    assert not any(contents(store_of(teacher)).values())


def test_the_class_box_is_for_one_import(teacher):
    teacher.press("type", "into", typed="Biology")
    add(teacher, form([code_of(0)]))
    add(teacher, form([fifth(1)]))
    assert sizes(teacher) == {"Biology": 1, "Period 5": 1}
    teacher.upload("form.csv", form([code_of(0)]), "work")
    assert "1 row for Biology . Work from that student is there already" in teacher.text


@pytest.mark.parametrize("tab", ["adding", "grades"])
@pytest.mark.parametrize(("name", "label"), [("period 3", "Period 3"), ("Bio", "P3"), ("", "")])
def test_a_roster_before_any_work_is_kept_for_its_class(tmp_path, tab, name, label):
    (first := Teacher(tmp_path)).act("tab", tab)
    first.confirms = False
    first.upload("roster.csv", ROSTER.encode(), "roster")
    assert "A roster of 3 students" in first.text
    first.press("type", "into", typed=name)
    first.press("confirm-import")
    later = Teacher(tmp_path)
    assert "The roster has 3 students" in later.text
    later.act("tab", "adding")
    codes = [code_of(n, class_label=label) for n in range(2)]
    later.upload("form.csv", form_of(Name=NAMES, Code=codes).encode(), "work")
    assert sizes(later) == {name or "My class": 2}
    later.act("tab", "grades")
    later.act("names")
    assert "maya@school.example" in later.text


def test_a_namesake_on_another_classs_roster_does_not_draw_work_there(teacher):
    add(teacher, form([code_of(0)]))
    add(teacher, ROSTER, "roster")
    add(teacher, form_of(Name=NAMES[:1], Code=[fifth(1)]))
    assert sizes(teacher) == {"Period 3": 1, "Period 5": 1}


def test_a_waiting_rosters_columns_can_be_changed(teacher):
    teacher.upload("roster.csv", b"A,B\n1 2,70001\n3 4,70002", "roster")
    sheet = re.search(r'column-role" data-value="(\d+):0', teacher.html)[1]
    teacher.press("column-role", f"{sheet}:1", typed="login")
    assert sizes(teacher) == {}
    teacher.press("confirm-import")
    assert store_of(teacher).roster("My class") == [Person(login="70001"), Person(login="70002")]


def sheet(*rows):
    """Each row is a code, or a name and what was sent in place of one, and any other cells."""
    rows = [[f"Pat Number{n}", r] if isinstance(r, str) else r for n, r in enumerate(rows)]
    return as_csv([["Name", "Code", "Group"], *rows])


def test_rejected_rows_go_with_their_neighbors(teacher):
    add(
        teacher,
        sheet(
            *(["Al First", "oops"], code_of(0), code_of(1), code_of(2)),
            *(fifth(3), ["Bo Fifth", fifth(9)[:200]], fifth(4)),
            *(second_code(0), ["Cy Second", ""], second_code(1), ["Al First", "again"]),
        ),
    )
    assert listed(teacher) == {
        ("Al First", "Period 3", FIRST),
        ("Bo Fifth", "Period 5", FIRST),
        ("Cy Second", "Period 3", SECOND),
        ("Al First", "Period 3", SECOND),
    }
    teacher.act("names")
    teacher.act("class", "Period 3")
    teacher.act("tab", "grades")
    for lesson, is_shown in (FIRST, False), (SECOND, True):
        teacher.act("cohort", lesson)
        assert ("Cy Second" in teacher.text, "Al First" in teacher.text) == (is_shown, True)


def test_each_file_has_its_own_neighbors_and_the_command_says_where_a_row_went():
    files = [sheet(code_of(0), code_of(1), ["Al Third", "x"]), sheet(["Bo Fifth", "x"], fifth(2))]
    said = Batch([(f"{n}.csv", one.encode()) for n, one in enumerate(files)]).as_text()
    assert re.search(r"\(Al Third\).*Listed under Period 3", said)
    assert re.search(r"\(Bo Fifth\).*Listed under Period 5", said)


def test_a_roster_or_an_answer_in_the_form_outweighs_the_neighbors(teacher):
    add(teacher, "Al Listed\nDi Other", "roster", into="Period 5")
    third, five = ([[f"P{n} Q", make(n), group] for n in numbers] for make, numbers, group in (
        (code_of, range(3), "Third"), (fifth, range(3, 6), "Fifth")
    ))  # fmt: skip
    add(teacher, sheet(third[0], ["Al Listed", "x"], ["Bo Said", "x", "Fifth"], *third[1:], *five))
    assert listed(teacher) == {("Al Listed", "Period 5", FIRST), ("Bo Said", "Period 5", FIRST)}


def test_a_row_between_two_classes_is_asked_about(teacher):
    content = sheet(code_of(0), ["Al Asked", "x"], ["Bo Unsure", "x"], fifth(1)).encode()
    teacher.upload("form.csv", content, "work")
    assert "Al Asked" not in teacher.html
    chosen = re.search(r'value="(\d)">Period 5: ', html.unescape(teacher.html))[1]
    teacher.press("place-row", 1, typed=chosen)
    teacher.press("confirm-import")
    answered = {("Al Asked", "Period 5", FIRST)}
    answered |= {("Bo Unsure", name, FIRST) for name in ("Period 3", "Period 5")}
    assert listed(teacher) == answered
    add(teacher, content)
    add(teacher, "Name,Email\nAl Asked,al@school.example", "roster", into="Period 5")
    assert listed(teacher) == answered


def test_classes_that_handed_in_together_are_asked_about(teacher):
    mixed = sheet(code_of(0), fifth(1), code_of(2), ["Al Asked", "x"], code_of(3), fifth(4))
    teacher.upload("form.csv", mixed.encode(), "work")
    assert "Where do these rows belong?" in teacher.text


def test_a_code_that_needs_content_goes_by_its_label_and_is_undone_with_the_rest(teacher, tmp_path):
    list(copy_lessons(folder := tmp_path / "content"))
    ask_another_question(folder)
    [own] = demo_attempts(Catalogue(folder).lesson(FIRST), 1, seed=9)
    own.progress.class_label = "Period 5"
    add(teacher, sheet(code_of(0), ["Al Own", code.encode(own.progress)], code_of(1)))
    teacher.press("class", typed="")
    assert "1 student in Period 5 did an edited version" in teacher.text
    teacher.press("type", "content", typed=folder)
    teacher.press("use-content")
    shutil.rmtree(folder)
    assert (sizes(teacher), listed(teacher)) == ({"Period 3": 2, "Period 5": 1}, set())
    undo(teacher)
    assert not any(contents(store_of(teacher)).values())


ROWS = [
    *([f"Pat Number{n}", code_of(n), "a" * 200 + "1"] for n in range(3)),
    ["Pat Number0", code_of(0), "a" * 200 + "2"],
    ["Pat Number0", code_of(0, at="play")],
    ["Someone Else", code_of(1)],
    *([f"Pat Number{n}", fifth(n)] for n in (3, 4)),
    ["Pat Number1", second_code(1), "Pat Number2"],
    ["Pat Number2", "oops"],
    ["Pat Number5", fifth(5)[:99]],
    ["", "nobody"],
]
HEADERS = [["Name", "Code", "Why"], ["Kdo", "Code", "Why"]]
_some_rows = st.lists(st.sampled_from(ROWS), min_size=1, max_size=5)
_files = st.one_of(
    st.builds(lambda h, rows: (as_csv([h, *rows]), "work"), st.sampled_from(HEADERS), _some_rows),
    _some_rows.map(lambda rows: ("\n".join(row[1] for row in rows), "work")),
    _some_rows.map(lambda rows: ("\n".join(row[0] or "Di Other" for row in rows), "roster")),
)


_imports = st.tuples(_files, st.sampled_from(["", "Period 3", "Bio"]))
LIBRARY = Library()


@settings(max_examples=100, deadline=None)
@given(st.lists(_imports, min_size=1, max_size=4))
def test_undo_leaves_exactly_what_was_there_before_the_last_change(imports):
    last, states = LastImport(store := Store()), []
    for (content, purpose), into in imports:
        before = contents(store)
        with last.recording():
            if purpose == "work":
                take_in(read_rows([("file.csv", content.encode())]), store, LIBRARY, into)
            else:
                store.add_class(into or "Period 5")
                store.set_roster(into or "Period 5", map(Person, content.splitlines()))
                judge_again(store, LIBRARY)
        states += [before] * (contents(store) != before)
    if states:
        last.undo(last.token, LIBRARY)
        assert contents(store) == states[-1]
    assert not last.token


def test_undo_outlasts_a_restart_a_rename_and_a_second_try_and_spares_later_marks(tmp_path):
    first, book = Teacher(tmp_path), MarkBook(Store(tmp_path))
    first.confirms = False
    add(first, form([code_of(0)]))
    add(first, wrong := form([fifth(1), fifth(2)]), into="Period 3")
    add(first, wrong, into="Period 5")
    marks = {(FIRST, finished(n).alias): Mark(comment=f"Good {n}") for n in (0, 1)}
    for key, mark in marks.items():
        book.keep("Period 3", key, mark)
    Store(tmp_path).rename_class("Period 3", "Third")
    (later := Teacher(tmp_path)).confirms = False
    undo(later)
    assert "Your scores are kept" in later.text
    assert sizes(later) == {"Third": 1}
    add(later, wrong)
    assert sizes(later) == {"Third": 1, "Period 5": 2}
    assert [list(book.of_class(name).values()) for name in ("Third", "Period 5")] == [
        [mark] for mark in marks.values()
    ]


def test_undo_takes_back_no_other_windows_import_and_leaves_no_names(tmp_path):
    first, second = Teacher(tmp_path), Teacher(tmp_path)
    first.confirms = second.confirms = False
    add(first, form([code_of(0)]))
    add(second, form([fifth(1)]))
    first.act("undo-import", re.search(r'undo-import" data-value="(\d+)', first.html)[1])
    assert "no longer the last import" in first.notice
    add(second, ROSTER, "roster", into="Period 5")
    add(second, "Di Other", "roster", into="Period 5")
    store_of(second).delete_class("Period 5")
    assert not any(b"Ortiz" in path.read_bytes() for path in tmp_path.iterdir())
    assert sizes(first) == {"Period 3": 1}


@pytest.mark.parametrize("purpose", ["work", "roster"])
@pytest.mark.parametrize(("encoding", "is_said"), [("cp1250", True), ("utf-16", False)])
def test_a_file_that_is_not_unicode_is_said_to_be(teacher, purpose, encoding, is_said):
    names = ["Łucja Wiśniewska", "Paweł Żółć", "Maya Ortiz"]
    content = form_of(Name=names) if purpose == "work" else "\n".join(names)
    teacher.upload("file.csv", content.encode(encoding), purpose)
    assert ("CSV UTF-8" in teacher.text) == is_said
    teacher.press("confirm-import")
    assert ("CSV UTF-8" in teacher.text) == is_said


@pytest.mark.parametrize("kind", ["form", "roster", "canvas"])
@pytest.mark.parametrize("name", ["Łucja", "Maya"])
def test_the_command_says_so_too_unless_the_file_is_plain_ascii(kind, name):
    files = {"form": form_of(Name=NAMES), "roster": ROSTER, "canvas": as_csv(canvas_rows())}
    files[kind] = files[kind].replace("Maya", name).encode("cp1250")
    said = grades(**files).said
    assert (f"{kind}.csv is not Unicode" in said and "CSV UTF-8" in said) == (name != "Maya")


def test_a_canvas_export_that_is_not_unicode_is_said_to_be(teacher):
    add(teacher, form_of(Name=NAMES))
    teacher.act("tab", "grades")
    export = as_csv(canvas_rows()).replace("Maya", "Łucja").encode("cp1250")
    teacher.upload("canvas.csv", export, "canvas")
    assert "CSV UTF-8" in teacher.text
