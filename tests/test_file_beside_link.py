"""A lesson that is too big for a link goes out as a file, with a link that asks for it."""

import html
import re

import pytest

from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import pack, token_in
from fishlab.learning.sent.source import lesson_from
from fishlab.learning.sent.writing import lesson_file
from fishlab.pages.home.page import HomePage
from fishlab.refusal import Refusal
from harness.visitor import Visitor
from tests.edited import edited, with_picture
from tests.test_sharing import FORM, SITE, on_binder, preparing, settings_in, target, with_noise

BIG = with_noise(3000)


def class_link():
    teacher = preparing(link={"edit": pack(BIG)}, typed={"class_label": "P3", "form": FORM})
    return target(teacher, "Copy the link")


def at_home(link):
    return Visitor(HomePage(Catalogue(), lambda *_: "", SITE), link=link)


def test_the_link_leads_to_nothing_but_the_files_lesson():
    student = at_home(settings_in(class_link()))
    assert ("<a " in student.html, "Your work is kept" in student.text) == (False, True)
    student.upload("a.zip", lesson_file(BIG), "lesson")
    [address] = re.findall(r'href="([^"]*)" data-follow', student.html)
    settings = settings_in(html.unescape(address))
    assert (settings["class"], sorted(settings)) == ("P3", ["class", "edit", "form"])
    assert settings["edit"] == pack(BIG)


def test_another_lessons_file_opens_only_after_a_warning():
    student = at_home(settings_in(class_link()))
    student.upload("a.zip", lesson_file(edited("Vocabulary")), "lesson")
    assert "not the file that goes with your link" in student.text
    assert ("data-follow" in student.html, "edit=" in student.html) == (False, True)


@pytest.mark.parametrize("link", [{}, {"file": lesson_from(BIG).edit}])
def test_what_is_wrong_with_a_file_is_said_in_the_page_and_covers_nothing(link):
    (student := at_home(link)).upload("a.jpg", b"picture", "lesson")
    assert ("a.jpg is not a lesson file" in student.text, student.notice) == (True, "")
    student.upload("a.zip", lesson_file(BIG), "lesson")
    assert "a.jpg" not in student.text


def test_the_teacher_is_told_when_a_picture_is_the_cause():
    assert "A picture is too big" in preparing(link={"edit": pack(with_picture(BIG))}).text


def test_pasting_the_link_says_that_the_lesson_is_in_the_file():
    for link in class_link(), target(on_binder(link={"edit": pack(BIG)}), "Copy the link"):
        with pytest.raises(Refusal, match="is in the file"):
            token_in(link)
