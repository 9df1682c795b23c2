"""The dashboard grades work from an edited lesson once it has that link or file."""

import shutil

import pytest
from msgspec.structs import replace

from fishlab.classroom.backups import backup
from fishlab.classroom.batch.report import Batch
from fishlab.classroom.class_work import ClassWork
from fishlab.classroom.records.database import FILE_NAME
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import pack
from fishlab.learning.sent.source import lesson_from
from fishlab.learning.sent.writing import files_of, lesson_file
from fishlab.pages.teacher.keeping import InBrowser
from fishlab.pages.teacher.page import TeacherPage
from harness.classes import as_csv, code_of, finished, parsed, zipped
from harness.student import FIRST
from harness.visitor import Visitor
from tests.edited import edited, link_to, with_picture, work_in
from tests.support import SAMPLES
from tests.teacher import Teacher

MINE, OTHER = edited("Vocabulary"), edited("Neatness")
REKEYED = edited("Vocabulary", moves_key=True)
WAITING = "did an edited version of “What a reef needs”"


def form(*codes):
    people = [(code.decode(one).alias.split()[-1], one) for one in codes]
    rows = [[f"{tag}@school.example", f"Pat {tag}", one] for tag, one in people]
    return as_csv([["Email", "Name", "Code"], *rows]).encode()


def add(teacher, *codes):
    teacher.upload("form.csv", form(*codes), "work")


def paste(teacher, source):
    teacher.act("paste-lesson", link_to(source))
    assert not teacher.notice


def graded(store):
    """By class, each student's first criterion and their score in the second quiz."""
    store, found = store if isinstance(store, Store) else Store(store), {}
    for one in ClassWork(store, Library(store.lessons()), None).attempts:
        first = one.attempt.lesson.plan.rubric[0].name
        found.setdefault(one.hand_in.class_name, []).append((first, one.percent("post")))
    return found


def arriving(folder, source, **given):
    return Teacher(folder, link={"edit": pack(source)}, is_return=False, **given)


@pytest.fixture
def teacher(tmp_path):
    (teacher := Teacher(tmp_path)).press("tab", "adding")
    return teacher


@pytest.mark.parametrize("source", [MINE, REKEYED, edited("Vocabulary", id="pier", revision=0)])
@pytest.mark.parametrize("way", ["link", "file", "among work", "address"])
def test_work_waits_and_is_graded_as_soon_as_its_lesson_comes(teacher, tmp_path, source, way):
    add(teacher, work_in(source, 0), work_in(source, 1))
    assert ("0 rejected, 2 waiting" in teacher.text, graded(tmp_path)) == (True, {})
    (teacher := Teacher(tmp_path)).press("tab", "marking")
    assert teacher.text.count("2 students in Period 3 did an edited version") == 1
    if way == "link":
        teacher.press("paste-lesson", typed=link_to(source))
    elif way == "address":
        (teacher := arriving(tmp_path, source)).press("add-linked-lesson")
    else:
        teacher.confirms = False
        teacher.upload("mine.zip", lesson_file(source), "lesson" if way == "file" else "work")
    assert "It grades the work of 2 students" in teacher.text
    assert "did an edited version" not in teacher.everything()
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)] * 2}


def test_from_the_address_it_takes_a_file_and_one_click_to_reach_grading(tmp_path):
    teacher = arriving(tmp_path, REKEYED)
    teacher.confirms = False
    assert ("Add your students’ codes" in teacher.text, Store(tmp_path).sent_lessons.listed()) == (
        True,
        [],
    )
    add(teacher, *(work_in(REKEYED, n) for n in range(3)))
    assert "changes to the quiz and the rubric" in teacher.text
    teacher.press("confirm-and-grade")
    assert ("Vocabulary" in teacher.text, "1 of 3" in teacher.text) == (True, True)
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)] * 3}


def test_the_address_changes_no_work_without_a_click_that_says_so(teacher, tmp_path):
    paste(teacher, MINE)
    add(teacher, work_in(OTHER, 0), code_of(1, post=0, class_label="Period 4"))
    before = graded(tmp_path)
    add(teacher := arriving(tmp_path, OTHER), work_in(OTHER, 0))
    assert (
        graded(tmp_path)
        == before
        == {"Period 3": [("Vocabulary", 100)], "Period 4": [("Claim", 0)]}
    )
    assert "replaces the lesson and rubric that now grade 1 student in Period 3" in teacher.text
    teacher.press("add-linked-lesson")
    assert graded(tmp_path) == before | {"Period 3": [("Neatness", 100)]}


def test_the_address_rides_on_no_import_that_does_not_need_it(tmp_path):
    add(arriving(tmp_path, MINE), code_of(0))
    assert Store(tmp_path).sent_lessons.listed() == []


def test_a_damaged_address_or_link_is_refused_and_the_dashboard_works(tmp_path):
    teacher = Teacher(tmp_path, link={"edit": pack(MINE)[:-9]})
    assert ("cut short" in teacher.notice, "Class results" in teacher.text) == (True, True)
    teacher.act("paste-lesson", "https://school.example/lesson/what-a-reef-needs/")
    assert "no edited lesson in it" in teacher.notice


def test_a_lesson_file_among_the_work_is_added_with_it_unless_a_student_sent_it(teacher, tmp_path):
    file, work = lesson_file(with_picture(REKEYED)), form(work_in(REKEYED, 0))
    teacher.send(file, work, type="upload", purpose="work", names=["pat_101_77_x.zip", "f.csv"])
    teacher.upload("all.zip", zipped({"f.csv": work, "lesson.zip": file}), "work")
    assert graded(tmp_path) == {}
    teacher.send(file, work, type="upload", purpose="work", names=["mine.zip", "f.csv"])
    assert "1 row: " in teacher.text
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)]}


@pytest.mark.parametrize("order", [1, -1])
def test_each_class_has_its_own_rubric_questions_and_key(teacher, tmp_path, order):
    third = edited("Effort", moves_key=True, question="What does our pier need?")
    sources = {"A": MINE, "B": OTHER, "C": third}
    for source in [*sources.values()][::order]:
        paste(teacher, source)
    codes = [work_in(source, n, name) for n, (name, source) in enumerate(sources.items())]
    add(teacher, *codes, code_of(3, post=0, class_label="D"))
    expected = {"A": "Vocabulary", "B": "Neatness", "C": "Effort", "D": "Claim"}
    assert graded(tmp_path) == {k: [(v, 100 * (k != "D"))] for k, v in expected.items()}
    for name, criterion in expected.items():
        teacher.act("class", name)
        seen = teacher.everything()
        assert [one for one in expected.values() if f'aria-label="{one}"' in seen] == [criterion]
        assert ("our pier" in seen) == (name == "C")
        exported = backup.export_class(name, Store(tmp_path), Library())
        backup.restore(exported.encode(), elsewhere := Store(), Library())
        assert graded(elsewhere) == {name: graded(tmp_path)[name]}
        assert len(elsewhere.sent_lessons.listed()) == (name != "D")


def test_a_version_that_fits_is_good_enough_and_the_teacher_is_told(teacher, tmp_path):
    paste(teacher, edited("Vocabulary", prose="With the typo fixed."))
    add(teacher, work_in(MINE, 0))
    paste(teacher, OTHER)
    teacher.press("tab", "marking")
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)]}
    assert "1 student used a version of this lesson that you have not added" in teacher.text
    teacher.press("accept-version")
    assert "you have not added" not in teacher.text
    paste(teacher, MINE)
    assert teacher.page.selection.cohort.lesson.edit == lesson_from(MINE).edit


def test_a_new_rubric_can_be_chosen_and_scores_keep_their_meaning(teacher, tmp_path):
    paste(teacher, MINE)
    add(teacher, work_in(MINE, 0))
    teacher.act("score", "0:2")
    paste(teacher, OTHER)
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)]}
    teacher.press("grade-as", f"{lesson_from(OTHER).edit}:{lesson_from(MINE).edit}")
    teacher.press("tab", "marking")
    assert 'aria-label="Neatness"' in teacher.html
    assert "Scored with an earlier rubric: Vocabulary 2/2." in teacher.text
    for source in OTHER, MINE:
        teacher.act("remove-lesson", lesson_from(source).edit)
    assert (WAITING in teacher.text, graded(tmp_path)) == (True, {})
    paste(teacher, MINE)
    assert ("1 graded" in teacher.text, "earlier rubric" in teacher.text) == (True, False)


@pytest.mark.parametrize("claimed", ["its own", "the teacher's", "none"])
def test_a_student_who_moves_the_key_gets_no_grade(teacher, tmp_path, claimed):
    edit = {"its own": lesson_from(REKEYED).edit, "the teacher's": lesson_from(MINE).edit}
    paste(teacher, MINE)
    add(teacher, work_in(MINE, 0), work_in(REKEYED, 1, edit=edit.get(claimed, "")))
    teacher.act("grade-as-original")
    teacher.act("grade-as", f"{lesson_from(MINE).edit}:{edit['its own']}")
    assert (len(graded(tmp_path)["Period 3"]), WAITING in teacher.text) == (1, True)
    redone = work_in(MINE, 1, alias=finished(1).alias.replace(" ", " New ", 1))
    add(teacher, redone)
    assert (len(graded(tmp_path)["Period 3"]), WAITING in teacher.text) == (2, False)


def test_a_lost_link_can_give_way_to_the_original_until_it_is_found(teacher, tmp_path):
    add(teacher, work_in(MINE, 0))
    teacher.press("grade-as-original")
    paste(teacher, OTHER)
    assert graded(tmp_path) == {"Period 3": [("Claim", 100)]}
    paste(teacher, MINE)
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)]}


def test_work_that_waited_has_its_games_checked(teacher, tmp_path):
    answers = finished(0).answers
    answers["play"].games[0] = replace(answers["play"].games[0], moves=1, packed_moves=b"")
    add(teacher, work_in(MINE, 0, answers=answers), work_in(MINE, 1))
    paste(teacher, MINE)
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)]}
    assert "1 turned in something that could not be read" in teacher.everything()


def test_waiting_work_is_backed_up_and_can_be_undone(teacher, tmp_path):
    add(teacher, work_in(MINE, 0))
    saved = backup.export_classes(Store(tmp_path), Library()).encode()
    teacher.press("undo-import", teacher.page._tabs["adding"].last_import.token)
    assert Store(tmp_path).classes() == []
    teacher.upload("backup.json", saved, "class")
    paste(teacher, MINE)
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)]}


def test_a_damaged_lesson_leaves_its_work_waiting_until_it_is_added_again(teacher, tmp_path):
    paste(teacher, MINE)
    add(teacher, work_in(MINE, 0))
    Store(tmp_path).db.execute("UPDATE sent_lessons SET source = substr(source, 1, 99)")
    teacher = Teacher(tmp_path)
    assert WAITING in teacher.text
    paste(teacher, MINE)
    assert ("It grades the work of 1" in teacher.text, WAITING in teacher.text) == (True, False)


def test_a_link_that_was_made_from_a_folder_is_graded_by_it(tmp_path):
    for place, text in files_of(REKEYED).items():
        (path := tmp_path / "mine" / place).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    files = [("form.csv", form(work_in(REKEYED, 0)))]
    assert "folder or file with --content" in Batch(files).as_text()
    assert Batch(files).as_json()["rejected"] == 1
    assert Batch(files, tmp_path / "mine").as_json()["mean_post"] == 100
    add(Teacher(tmp_path, content=tmp_path / "mine"), work_in(REKEYED, 0))
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100)]}


def test_a_sent_lessons_text_stays_text(tmp_path):
    evil = "=1+<img src=x onerror=go()>"
    source = edited(evil, question=evil, prose=evil, title=evil)
    source.plan["comments"], source.plan["summary"] = [evil], evil
    for question in source.quiz["questions"]:
        question["choices"][0]["text"] = evil
    source.quiz["written"] = [evil] * len(source.quiz["written"])
    teacher = arriving(tmp_path, source, shared_at="http://127.0.0.1:1/")
    seen = teacher.html
    add(teacher, work_in(source, 0), work_in(source, 1))
    teacher.act("score", "0:1")
    for tab in teacher.page._tabs:
        teacher.act("tab", tab)
        seen += teacher.html
    assert ("&lt;img src=x" in seen, "<img src=x" in seen) == (True, False)
    teacher.act("writing-share", 50)
    for kind in "moodle", "results":
        teacher.act("download-grades", kind)
    cells = [cell for text in teacher.downloads for row in parsed(text) for cell in row]
    assert any(evil in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("sample", ["classes-v7.sqlite3", "class-v6.json", "all-classes-v4.json"])
def test_the_samples_with_sent_lessons_open_whole(tmp_path, sample):
    if sample.endswith("json"):
        backup.restore((SAMPLES / sample).read_bytes(), Store(tmp_path), Library())
    else:
        shutil.copy(SAMPLES / sample, tmp_path / FILE_NAME)
    assert graded(tmp_path) == {"Period 3": [("Vocabulary", 100), ("Claim", 100)]}
    assert f"1 student in Period 3 {WAITING}" in Teacher(tmp_path).text
    [(edit,)] = Store(tmp_path).db.execute(
        "SELECT edit FROM open_lessons WHERE lesson = ?", [FIRST]
    )
    assert "Our lagoon" in Store(tmp_path).sent_lessons.get(edit).notebook.prose["^"][0]


def with_draft(folder, source):
    teacher = Teacher(folder, others={source.id: {"text": pack(source)}})
    teacher.press("tab", "adding")
    return teacher


def test_a_draft_in_this_browser_comes_with_the_work_that_was_done_in_it(tmp_path):
    add(teacher := with_draft(tmp_path, REKEYED), code_of(1, class_label="Period 4"))
    assert Store(tmp_path).sent_lessons.listed() == []
    teacher.confirms = False
    add(teacher, work_in(REKEYED, 0))
    assert "from the editor in this browser" in teacher.text
    teacher.press("confirm-and-grade")
    assert graded(tmp_path)["Period 3"] == [("Vocabulary", 100)]


def test_a_draft_can_be_left_out(tmp_path):
    (teacher := with_draft(tmp_path, MINE)).confirms = False
    add(teacher, work_in(MINE, 0))
    teacher.press("leave-lesson-out", lesson_from(MINE).edit)
    teacher.press("confirm-import")
    assert ("1 waiting" in teacher.text, graded(tmp_path)) == (True, {})


def test_a_draft_that_has_changed_since_is_one_button_if_it_has_the_same_answers(tmp_path):
    add(teacher := with_draft(tmp_path, OTHER), work_in(MINE, 0))
    assert ("may have another rubric" in teacher.text, graded(tmp_path)) == (True, {})
    assert "add-draft" not in with_draft(tmp_path, REKEYED).html
    assert "may have another rubric" not in with_draft(tmp_path, MINE).text
    teacher.press("add-draft", lesson_from(OTHER).edit)
    assert graded(tmp_path) == {"Period 3": [("Neatness", 100)]}


def test_a_version_is_named_only_beside_another(teacher):
    paste(teacher, MINE)
    assert "(version" not in teacher.text
    paste(teacher, OTHER)
    assert all(f"(version {lesson_from(one).edit[:4]}, " in teacher.text for one in (MINE, OTHER))


def test_the_site_names_the_class_server_only_under_the_summary_of_real_work(tmp_path):
    teacher = Visitor(TeacherPage(Store(tmp_path), Catalogue(), in_browser=(kept := InBrowser())))
    kept.change_to("nothing")
    for tab in "summary", "adding":
        teacher.act("tab", tab)
        assert ("Add work" in teacher.text, "fishlab serve" in teacher.text) == (True, False)
    add(teacher, code_of(1))
    teacher.press("confirm-import")
    assert "fishlab serve" not in teacher.text
    teacher.act("tab", "summary")
    assert "fishlab serve" in teacher.text
