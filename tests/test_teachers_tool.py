"""The one question about a teacher's tools, and the path that each answer leaves on show."""

import re
from pathlib import Path

import pytest

from fishlab.pages.shared.teachers_tool import preferences_for
from fishlab.panels.prepare import prepare
from harness.classes import as_csv, parsed
from harness.visitor import Visitor
from tests.gradebooks import EMAILS, NAMES, ROSTER, canvas_rows, form_of
from tests.teacher import Teacher

QUESTION = "Which do you use with your classes?"
SAMPLE = (Path(__file__).parent / "samples/preferences-v1.json").read_text("utf-8")


def test_the_dashboard_asks_once_and_the_browser_remembers(tmp_path):
    teacher = Teacher(tmp_path, preferences="")
    assert QUESTION in teacher.text
    teacher.press("use-tool", "canvas")
    for visit in (
        teacher,
        *(Teacher(tmp_path, preferences=p) for p in (teacher.preferences, SAMPLE)),
    ):
        assert (QUESTION in visit.text, visit.page.selection.teachers_tool.id) == (False, "canvas")


@pytest.mark.parametrize(
    "stored", ["{", "[]", '{"version":2,"tool":"canvas"}', '{"version":1,"tool":"slate"}']
)
def test_an_answer_that_cannot_be_read_is_asked_for_again_and_not_written_over(tmp_path, stored):
    teacher = Teacher(tmp_path, preferences=stored)
    assert (QUESTION in teacher.text, teacher.preferences, teacher.notice) == (True, stored, "")


def test_a_live_class_is_not_interrupted(tmp_path):
    teacher = Teacher(tmp_path, shared_at="http://school.example", preferences="")
    assert QUESTION not in teacher.text
    teacher.press("tab", "adding")
    assert QUESTION in teacher.text
    assert 'data-purpose="class"' in teacher.html


def test_an_answer_on_the_teachers_own_page_holds_on_the_dashboard_and_can_be_changed(tmp_path):
    first = Visitor(prepare(), preferences="")
    first.press("use-tool", "classroom")
    dashboard = Teacher(tmp_path, preferences=first.preferences)
    dashboard.press("tab", "grades")
    assert QUESTION not in first.text + dashboard.text
    assert "from Classroom" in dashboard.text
    dashboard.press("use-tool", typed="moodle")
    assert "Online text" in Visitor(prepare(), preferences=dashboard.preferences).text


def test_a_page_with_no_browser_does_not_ask():
    assert QUESTION not in Visitor(prepare()).text


def at_grades(folder, tool, names=NAMES, **files):
    teacher = Teacher(folder, preferences=preferences_for(tool))
    teacher.upload("form.csv", form_of(Name=names).encode(), "work")
    teacher.press("tab", "grades")
    for purpose, content in files.items():
        teacher.upload(f"{purpose}.csv", content.encode(), purpose)
    teacher.press("names")
    return teacher


@pytest.mark.parametrize("tool", ["classroom", "canvas", "moodle", "other"])
def test_no_path_names_another_tool(tmp_path, tool):
    for visit in at_grades(tmp_path, tool), Visitor(prepare(), preferences=preferences_for(tool)):
        text = re.sub(r"<select.*?</select>", "", visit.html, flags=re.DOTALL)
        named = {name for name in ("Classroom", "Canvas", "Moodle") if name in text}
        assert named <= {tool.title()}


def test_a_form_with_no_addresses_still_gives_grades_to_type_into_classroom(tmp_path):
    teacher = at_grades(tmp_path, "classroom")
    assert "3 grades for Classroom, out of 10" in teacher.text
    rows = parsed(teacher.download("download-grades", "list"))[1:]
    assert [row[3] for row in rows] == ["10"] * 3


def test_the_list_follows_either_of_classrooms_orders_or_else_the_rosters(tmp_path):
    def listed():
        names = [row[1] for row in parsed(teacher.download("download-grades", "list"))[1:]]
        assert names == sorted(names, key=teacher.text.index)
        return names

    ana, zed, ben = names = ["Ana Ortiz-Baker, Jr.", "Zed Álvarez", "de la Cruz, Ben"]
    teacher = at_grades(tmp_path, "classroom", names)
    teacher.press("tab", "list")
    assert (listed(), "are not listed" in teacher.text) == ([zed, ben, ana], True)
    teacher.press("list-order", typed="first")
    assert listed() == [ana, ben, zed]
    teacher.upload("roster.csv", as_csv([["Name"], [ben], [ana], [zed]]).encode(), "roster")
    teacher.act("tab", "list")
    for order, expected in ("roster", [ben, ana, zed]), ("last", [zed, ben, ana]):
        teacher.press("list-order", typed=order)
        assert (listed(), "are not listed" in teacher.text) == (expected, False)


def test_canvas_gets_no_file_until_its_export_is_open(tmp_path):
    teacher = at_grades(tmp_path, "canvas")
    teacher.act("download-grades", "canvas")
    assert ("First open an export" in teacher.notice, teacher.downloads) == (True, [])


@pytest.mark.parametrize("tool", ["classroom", "moodle", "other"])
def test_a_class_listed_by_canvas_keeps_its_file(tmp_path, tool):
    teacher = at_grades(tmp_path, tool, roster=(export := as_csv(canvas_rows())))
    assert 'data-purpose="canvas"' in teacher.html
    teacher.upload("canvas.csv", export.encode(), "canvas")
    assert len(parsed(teacher.download("download-grades", "canvas"))[2:]) == 3


@pytest.mark.parametrize("tool", ["classroom", "canvas", "other"])
def test_a_class_listed_by_moodle_keeps_its_file(tmp_path, tool):
    teacher = at_grades(tmp_path, tool, roster=ROSTER)
    teacher.press("roster-is-moodles", "True")
    rows = parsed(teacher.download("download-grades", "moodle"))[1:]
    assert sorted(rows) == sorted([email, "100"] for email in EMAILS)
    assert teacher.preferences == preferences_for(tool)
