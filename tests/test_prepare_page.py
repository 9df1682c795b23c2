from urllib.parse import parse_qs, urlsplit

import pytest

from fishlab.learning.binder_link import binder_link
from fishlab.learning.class_link import link_settings
from fishlab.panels.prepare import prepare
from harness.student import FIRST, UNIT
from harness.visitor import Visitor

FIELDS = {"repository": "ana/reef", "ref": "v1.0", "class_label": "P3 & 4", "seed": " 7 "}


def link_from(lesson, fields):
    settings = link_settings(lesson, fields["class_label"], fields["seed"], "")
    return binder_link(fields["repository"], fields["ref"], lesson, settings)


@pytest.mark.parametrize(
    "repository",
    [
        " ana/reef ",
        "github.com/ana/reef/",
        "https://github.com/ana/reef.git",
        "https://www.github.com/ana/reef/tree/main?tab=readme",
        "git@github.com:ana/reef.git",
    ],
)
def test_the_lessons_settings_travel_inside_urlpath(repository):
    link = urlsplit(link_from(UNIT[FIRST], FIELDS | {"repository": repository}))
    assert (link.netloc, link.path) == ("mybinder.org", "/v2/gh/ana/reef/v1.0")
    [(name, [page])] = parse_qs(link.query).items()
    assert (name, urlsplit(page).path) == ("urlpath", f"voila/render/lessons/{FIRST}.ipynb")
    assert parse_qs(urlsplit(page).query) == {"class": ["P3 & 4"], "seed": ["7"]}


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ({"repository": "reef"}, "OWNER/NAME"),
        ({"repository": "https://gitlab.com/ana/reef"}, "OWNER/NAME"),
        ({"ref": ""}, "commit or tag"),
        ({"ref": "main"}, "is a branch"),
        ({"class_label": "x" * 25}, "Shorten the class name"),
        ({"seed": "1.5"}, "whole number"),
    ],
)
def test_a_bad_field_is_named(field, message):
    with pytest.raises(ValueError, match=message):
        link_from(UNIT[FIRST], FIELDS | field)


def test_the_page_gives_a_link_a_qr_code_and_the_guide_and_remembers_the_form():
    teacher = Visitor(prepare())
    assert "mybinder.org/v2" not in teacher.html
    for name, text in FIELDS.items():
        teacher.press("type", name, typed=text)
    teacher = Visitor(prepare(), stored=teacher.stored)
    teacher.press("lesson", "reef-under-pressure")
    assert link_from(UNIT["reef-under-pressure"], FIELDS) in teacher.text
    assert 'src="data:image/svg+xml' in teacher.html
    assert "NGSS" in teacher.text
    assert UNIT["reef-under-pressure"].quiz.questions[0].follow_up in teacher.text


def test_the_link_can_switch_on_starters_and_the_guide_can_be_the_units():
    teacher = Visitor(prepare())
    for name, text in (FIELDS | {"starters": "on"}).items():
        teacher.press("type", name, typed=text)
    assert "starters%3Don" in teacher.text
    first = UNIT[FIRST]
    assert all(level in teacher.text for level in first.plan.rubric[0].levels)
    assert teacher.text.count("In play:") == sum(bool(q.play) for q in first.quiz.questions)
    teacher.press("guide", "True")
    assert ("Can a reef come back?" in teacher.text, "In play:" in teacher.text) == (True, False)


def test_house_rules_and_the_coding_lesson_change_the_link():
    teacher = Visitor(prepare())
    for name, text in FIELDS.items():
        teacher.press("type", name, typed=text)
    teacher.act("house-rule", "rounds:6")
    assert "rules%3Drounds%253A6" in teacher.text
    teacher.press("lesson", "is-the-game-fair")
    assert "urlpath=lab%2Ftree" in teacher.text
