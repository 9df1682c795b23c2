"""What a grade counts, through a backup and beside other classes."""

import pytest

from harness.classes import code_of, form, parsed
from tests.teacher import Teacher

SETTINGS = {
    "untouched": {},
    "weighted": {"credit": "post-quiz", "points": 20, "writing-share": 25},
    "other": {"points": 7, "writing-share": 100},
}


def with_class(folder, name, first, settings):
    teacher = Teacher(folder)
    codes = [code_of(first + n, 0, 4 + n, class_label=name) for n in range(2)]
    teacher.upload("form.csv", form(codes), "work")
    teacher.act("class", name)
    for digit in "210" if settings else "":
        teacher.act("score-key", digit)
    for action, value in settings.items():
        teacher.act(action, value)
    return teacher


def grades(teacher, name):
    teacher.act("class", name)
    teacher.act("download-grades", "results")
    header, *rows = parsed(teacher.downloads.pop())
    teacher.act("download-grades", "moodle")
    return [row[header.index("grade")] for row in rows], parsed(teacher.downloads.pop())


def restore(backup_of, teacher):
    backup_of.act("export-class", "Period 3")
    teacher.upload("class.json", backup_of.downloads.pop().encode(), "class")
    assert not teacher.notice


@pytest.mark.parametrize("theirs", [None, "untouched", "other"])
@pytest.mark.parametrize("ours", ["untouched", "weighted"])
def test_a_restore_keeps_its_own_grades_and_every_other_classs(tmp_path, ours, theirs):
    first = with_class(tmp_path / "first", "Period 3", 0, SETTINGS[ours])
    second = with_class(tmp_path, "Period 5", 2, SETTINGS[theirs]) if theirs else Teacher(tmp_path)
    before = theirs and grades(second, "Period 5")
    restore(first, second)
    later = Teacher(tmp_path)
    assert grades(later, "Period 3") == grades(first, "Period 3")
    assert any(grades(later, "Period 3")[0])
    assert before == (theirs and grades(later, "Period 5"))


def test_what_is_said_once_holds_for_a_class_that_comes_later(tmp_path):
    with_class(tmp_path, "Period 3", 0, {"points": 20, "writing-share": 0})
    assert grades(with_class(tmp_path, "Period 5", 2, {}), "Period 5")[0] == ["20", "20"]


def test_a_restored_class_is_changed_alone_until_it_takes_the_usual_settings(tmp_path):
    teacher = with_class(tmp_path, "Period 5", 2, {})
    restore(
        with_class(tmp_path / "first", "Period 3", 0, {"points": 20, "writing-share": 0}), teacher
    )
    teacher.act("class", "Period 3")
    teacher.act("tab", "grades")
    teacher.press("points", typed=30)
    assert [grades(teacher, f"Period {n}")[0] for n in (3, 5)] == [["30", "30"], ["10", "10"]]
    teacher.act("class", "")
    teacher.act("download-grades", "moodle")
    assert "out of different points" in teacher.notice
    teacher.press("usual-scheme", "Period 3")
    teacher.press("writing-share", 0)
    assert grades(teacher, "Period 3")[0] == ["10", "10"]
