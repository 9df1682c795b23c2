"""Two wordings of one lesson meet in a class."""

import json
import shutil

import pytest
from click.testing import CliRunner

import fishlab
from fishlab.classroom.backups import backup
from fishlab.classroom.class_work import ClassWork
from fishlab.classroom.intake.importing import take_in
from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.reading.forms import read_rows
from fishlab.classroom.records.database import FILE_NAME
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import MarkBook
from fishlab.classroom.records.store import Store
from fishlab.classroom.results.report import about_wording, title
from fishlab.cli import main
from fishlab.site.browser.journal import JournaledStore
from harness.classes import form, parsed
from harness.tables import join_by_word, look, play
from tests.own_lesson import QUESTION, Folder
from tests.support import SAMPLES
from tests.teacher import Teacher, join_class

NEW = "Name the worst water."


@pytest.fixture
def mine(tmp_path):
    return Folder.written(tmp_path / "mine")


def add(store, mine, *codes, to="Period 3"):
    (library := Library(store.lessons())).add_folder(mine.path)
    take_in(read_rows([("code.txt", one.encode()) for one in codes]), store, library, to)


def groups(store, name=None):
    return ClassWork(store, Library(store.lessons()), name).cohorts


def sizes(store, name=None):
    return [len(one.students) for one in groups(store, name)]


@pytest.fixture
def store(mine, tmp_path):
    """Two students finished before a rewording, and one after it."""
    add(store := Store(tmp_path), mine, mine.code(), mine.code())
    mine.edit(QUESTION, NEW)
    add(store, mine, mine.code())
    return store


def test_each_wording_is_labeled_and_has_the_text_that_was_read(store):
    old, new = found = groups(store)
    assert [one.lesson.quiz.questions[0].text for one in found] == [QUESTION, NEW]
    assert title(old, found).startswith("6. Our bay, other wording ")
    assert title(new, found) == "6. Our bay, latest wording"
    assert about_wording(new) == (
        "Results are shown apart for 2 students who read other words,"
        f" such as “{QUESTION}” for “{NEW}”."
    )


def test_counting_together_is_undone_and_does_not_cover_a_later_wording(store, mine):
    groups(store)[1].count_together(store)
    [both] = groups(store)
    assert (len(both.matched), title(both, [both])) == (3, "6. Our bay, 2 wordings together")
    mine.edit(NEW, "A third way to ask.")
    add(store, mine, mine.code("play"))
    assert sizes(store) == [3, 1]
    both.show_apart(store)
    assert sizes(store) == [2, 1, 1]


def test_the_choice_goes_with_its_class(store, mine):
    groups(store)[0].count_together(store)
    store.rename_class("Period 3", "Period 5")
    add(store, mine, mine.code("play"), to="Period 6")
    assert (sizes(store, "Period 5"), sizes(store)) == ([3], [3, 1])
    for saved in (
        backup.export_class("Period 5", store, Library()),
        backup.export_classes(store, Library()),
    ):
        backup.restore(saved.encode(), elsewhere := Store(), Library())
        assert sizes(elsewhere, "Period 5") == [3]
    store.rename_class("Period 5", "Period 6")
    assert sizes(store) == [4]


def test_a_reordered_quiz_is_never_counted_with_the_first(mine):
    add(store := Store(), mine, mine.code("play"))
    mine.swap("The bay's water", "Clear water")
    add(store, mine, mine.code("play"))
    groups(store)[0].count_together(store)
    assert sizes(store) == [1, 1]
    assert len({title(one, groups(store)) for one in groups(store)}) == 2


def test_who_answered_under_both_is_with_neither_and_who_had_not_begun_takes_the_new(mine):
    old, half, blank = mine.code(), mine.code("play"), mine.code("pre-quiz")
    mine.edit(QUESTION, NEW)
    mine.edit("What did dredging do?", "Explain the mud.")
    assert mine.groups(old, mine.code("explain", kept=half)) == [2]
    new = mine.code()
    assert mine.groups(new, mine.code("play", kept=blank)) == [2]
    found = mine.batch(old, new, mine.code(kept=half)).cohorts
    [mixed] = [one for one in found if "mixed wording" in title(one, found)]
    assert (len(found), mixed.students[0].percent("post")) == (3, 100)
    assert {NEW, QUESTION}.isdisjoint(mixed.lesson.texts)
    assert "Explain the mud." in mixed.lesson.texts


def test_a_question_that_was_reworded_before_a_student_reached_it_splits_nothing(mine):
    half = mine.code("play")
    mine.edit("What did dredging do?", "Explain the mud.")
    assert mine.groups(mine.code(kept=half), mine.code()) == [2]


def test_work_from_two_devices_is_joined_with_both_wordings(mine):
    laptop = mine.student().work_until("pre-quiz")
    blank = laptop.kept
    laptop.press("answer", "pre-quiz:0:1")
    mine.edit(QUESTION, NEW)
    (phone := mine.student(kept=blank)).press("answer", "pre-quiz:1:0")
    assert not phone.progress.is_mixed
    phone.act("paste", laptop.kept)
    assert (phone.answers["pre-quiz"].choices, phone.progress.is_mixed) == ([1, 0], True)


def test_a_code_is_scored_without_its_text_and_none_is_put_in_its_place(mine):
    old = mine.code()
    mine.edit(QUESTION, NEW)
    add(store := Store(), mine, old)
    [cohort] = groups(store)
    assert (cohort.students[0].percent("post"), NEW in cohort.lesson.texts) == (100, False)
    assert "not shown" in about_wording(cohort)
    assert [NEW in one.texts for one in store.lessons()] == [True]


def test_two_codes_from_one_student_are_one_attempt(mine):
    half = mine.code("play")
    mine.edit(QUESTION, NEW)
    [cohort] = mine.batch(half, mine.code(kept=half)).cohorts
    assert [one.finished for one in cohort.students] == [True]


def test_an_edited_rubric_is_used_for_every_wording(store, mine):
    mine.edit(
        "number = 6", 'number = 6\nrubric = [{ id = "a", name = "A", levels = ["No", "Yes"] }]'
    )
    (library := Library(store.lessons())).add_folder(mine.path)
    assert [len(one.lesson.plan.rubric) for one in ClassWork(store, library, None).cohorts] == [
        1,
        1,
    ]


def test_a_table_on_the_class_server_plays_on_through_a_rewording(mine, tmp_path):
    LiveClass(Store(tmp_path)).assign("Period 3", mine.lesson)
    ana = join_by_word(join_class(tmp_path, "Ana", lesson=mine.lesson).work_until("play"), "kelp")
    mine.edit(QUESTION, NEW)
    mine.edit('"Dredging"', '"Digging"')
    ben = join_by_word(join_class(tmp_path, "Ben", lesson=mine.lesson).work_until("play"), "kelp")
    ana = join_class(tmp_path, "Ana", member=ana.member, lesson=mine.lesson)
    ana.press("start-table")
    play([ana, ben])
    for student in look([ana, ben]):
        student.press("next", "play")
        assert NEW in student.work_until("post-quiz").text
    assert (len(Store(tmp_path).hand_ins()), sizes(Store(tmp_path))) == (2, [1, 1])


def test_the_dashboard_counts_them_together_with_one_button_and_takes_it_back(store, mine):
    teacher = Teacher(store.folder, content=mine.path)
    teacher.act("tab", "questions")
    assert "Count them together" in teacher.text
    assert (teacher.text.count(QUESTION) > 1, teacher.text.count(NEW)) == (True, 1)
    teacher.press("count-together")
    assert "2 wordings together" in Teacher(store.folder).text
    teacher.press("show-apart")
    assert sizes(store) == [2, 1]


def test_the_dashboard_grades_everyone_in_one_file_and_misses_nobody(mine, tmp_path):
    old = mine.code()
    mine.edit(QUESTION, NEW)
    teacher = Teacher(tmp_path, content=mine.path)
    teacher.upload("form.csv", form([old, mine.code()]), "work")
    teacher.upload("roster.csv", b"Email\ns0@school.example\ns1@school.example\n", "roster")
    teacher.everything()
    teacher.act("tab", "grades")
    teacher.press("names")
    for kind in "moodle", "results":
        text = teacher.download("download-grades", kind)
        assert [text.count(f"s{n}@school.example") for n in (0, 1)] == [1, 1]


def test_a_mark_and_the_live_view_follow_a_student_through_a_rewording(mine, tmp_path):
    LiveClass(store := Store(tmp_path)).assign("Period 3", mine.lesson)
    ana = join_class(tmp_path, "Ana", lesson=mine.lesson).work_until("post-quiz")
    Teacher(tmp_path, content=mine.path, kept='["marking", "", ""]').press("score-key", 2)
    mine.edit(QUESTION, NEW)
    again = join_class(tmp_path, "Ana", member=ana.member, lesson=mine.lesson)
    again.work_until("hand-in")
    [student], [mark] = groups(store)[0].students, MarkBook(store).of_class(None).values()
    assert (student.attempt.progress.is_mixed, mark.is_outdated(student)) == (True, False)
    teacher = Teacher(tmp_path, "http://192.0.2.1/", mine.path)
    teacher.act("tab", "live")
    assert teacher.text.count(student.alias) == 1


def test_the_site_keeps_the_choice_in_its_journal(mine):
    add(kept := JournaledStore(), mine, mine.code("play"))
    mine.edit(QUESTION, NEW)
    add(kept, mine, mine.code("play"))
    kept.must_start_afresh = True
    entries = kept.next_entries(False)
    kept.settle()
    groups(kept)[0].count_together(kept)
    (reloaded := JournaledStore()).load(entries + kept.next_entries(False))
    assert sizes(reloaded) == [2]


def test_the_commands_keep_wordings_apart_in_results_and_together_in_grades(mine, tmp_path):
    old = mine.code()
    mine.edit(QUESTION, NEW)
    (sent := tmp_path / "form.csv").write_bytes(form([old, mine.code()]))

    def run(command, *options):
        given = [command, sent, "--content", mine.path, *options]
        return CliRunner().invoke(main, [*map(str, given)], catch_exceptions=False).output

    assert "add --count-together" in run("report")
    for options, matched in ([], [1, 1]), (["--count-together"], [2]):
        found = json.loads(run("report", "--json", *options))["groups"]
        assert [one["matched"] for one in found] == matched
    assert fishlab.results(sent, content=mine.path)["wording"].nunique() == 2
    run("grades", "--moodle", "--out", out := tmp_path / "grades.csv")
    assert [row[1] for row in parsed(out.read_text("utf-8"))[1:]] == ["100", "100"]


@pytest.mark.parametrize("sample", ["classes-v6.sqlite3", "class-v5.json", "all-classes-v3.json"])
def test_the_samples_with_wordings_counted_together_open_whole(tmp_path, sample):
    if sample.endswith("json"):
        backup.restore((SAMPLES / sample).read_bytes(), Store(tmp_path), Library())
    else:
        shutil.copy(SAMPLES / sample, tmp_path / FILE_NAME)
    [cohort] = groups(Store(tmp_path))
    assert (sorted(cohort.wordings.values()), len(cohort.matched)) == ([1, 1, 2], 4)
    assert QUESTION in cohort.lesson.texts


def test_the_version_5_code_opens_whole(mine):
    student = mine.student(kept=(SAMPLES / "reworded-code-v5.txt").read_text("utf-8").strip())
    assert (student.notice, student.progress.is_mixed) == ("", True)
    assert student.answers["explain"].written[2] == "Part 2: because"
