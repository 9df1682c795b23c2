"""Feedback as a link or a file for each student."""

import html
import re
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fishlab.classroom.records.store import Store
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.feedback_slip import Slip, SlipScore, pack_slip, unpack_slip
from fishlab.learning.sent.link import CLASSROOM_LIMIT, pack
from fishlab.learning.sent.packing import squeezed
from fishlab.pages.home.page import HomePage
from fishlab.pages.teacher.feedback_files import LIST_NAME
from fishlab.pages.teacher.page import TeacherPage
from fishlab.refusal import Refusal
from fishlab.site.browser.host import StaticSite
from harness.classes import as_csv, form, form_rows, parsed
from harness.student import FIRST, UNIT
from harness.visitor import Visitor
from tests.edited import edited, work_in
from tests.marking import HOSTILE, keys, token, work
from tests.support import SAMPLES
from tests.teacher import Teacher

SITE = StaticSite("https://school.test/reef/")
NAMES = ["Alex Li", "alex li", "../../.Mia\\Ng:*?<b>\u202e", "=Omar+1", "字" * 100]
SCORES = ["321", "312", "231", "213", "132"]


class OnSite(Teacher):
    def __init__(self, folder, site, **arrival):
        Visitor.__init__(self, TeacherPage(Store(folder), Catalogue(), site.host), **arrival)


def graded(folder, site=SITE, codes=None):
    """Student n has the alias that ends in 9 - n, and a claim and a comment with n in them."""
    rows = form_rows(codes or [work(n, claim=f"Claim{n}.") for n in range(len(NAMES))])
    for row, name in zip(rows[1:], NAMES, strict=False):
        row[2] = name
    (teacher := OnSite(folder, site)).upload("form.csv", as_csv(rows).encode(), "work")
    teacher.press("tab", "marking")
    for n in range(len(set(codes or NAMES))):
        teacher.press("mark-student", typed=f"{FIRST} {9 - n}")
        keys(teacher, SCORES[n])
        teacher.act("comment", f"{token(9 - n)}:Comment{n}.")
    teacher.press("tab", "feedback")
    return teacher


@pytest.fixture
def teacher(tmp_path):
    return graded(tmp_path)


def links(teacher):
    return [html.unescape(one) for one in re.findall('data-copy="(.*?)"', teacher.html)]


def opened(link):
    return Visitor(HomePage(Catalogue(), str), link={"feedback": link.rpartition("=")[2]})


def files(teacher):
    with ZipFile(BytesIO(teacher.download("download-feedback"))) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_each_link_and_file_holds_only_its_own_students_feedback(teacher):
    made = files(teacher)
    header, *rows = parsed(made.pop(LIST_NAME))
    assert header == ["Class", "Student", "Email", "Made-up name", "File", "Link"]
    assert ({*made}, {*links(teacher)}) == ({row[4] for row in rows}, {row[5] for row in rows})
    assert len(rows) == len(NAMES)
    for _, _, email, alias, name, link in rows:
        n, file, slip = int(email[1]), made[name], unpack_slip(link.rpartition("=")[2])
        assert link.startswith(f"{SITE.root}#feedback=")
        assert len(link) <= CLASSROOM_LIMIT
        assert "".join(str(score.points) for score in slip.scores) == SCORES[n]
        assert "".join(re.findall(r"<td>(\d) of 3", file)) == SCORES[n]
        assert re.findall(r"C(?:laim|omment)\d", file) == [f"Comment{n}", f"Claim{n}"]
        assert re.findall(rf"C(?:laim|omment)\d|{FIRST} \d", repr(slip)) == [alias, f"Comment{n}"]
        assert not re.search(rf"{FIRST} \d|school\.example|<script|https?:", file)
        for other, typed in enumerate(["Alex", "alex", "Mia", "Omar", "字"]):
            assert (typed in file, typed in repr(slip)) == (other == n, False)


def test_names_are_safe_as_files_and_in_a_spreadsheet(teacher):
    made = files(teacher)
    assert "'=Omar+1" in [row[1] for row in parsed(made.pop(LIST_NAME))]
    assert sorted(name.casefold() for name in made) == [
        "period 3 - alex li (2).html",
        "period 3 - alex li.html",
        "period 3 - mia ng b.html",
        "period 3 - omar 1.html",
        f"period 3 - {'字' * 38}.html",
    ]


def test_a_link_has_no_name_even_from_the_comment_and_keeps_the_teachers_own_link(teacher):
    teacher.act("comment", f"{token(9)}:Well done, Alex! See https://library.test/reefs")
    teacher.press("names")
    said = "".join(opened(link).text for link in links(teacher))
    assert "Well done, [name]! See https://library.test/reefs" in said
    assert "Well done, Alex! See" in "".join(files(teacher).values())


def test_a_link_opens_with_the_rubrics_words_and_no_key_and_stores_nothing(teacher):
    student, lesson = opened(links(teacher)[-1]), UNIT[FIRST]
    levels = lesson.plan.rubric[2].levels
    assert f"1 of 3 {levels[1]} The next level up: {levels[2]}" in student.text
    assert "whoever sent you the link" in student.text
    assert re.search(r"Your writing: 6 of 9 First quiz: \d of 8 Second quiz: \d of 8", student.text)
    assert (student.tab, student.storage) == (None, {})
    everything = student.text + html.unescape("".join(files(teacher).values()))
    assert not [one for one in lesson.quiz.questions if one.text in everything]


def test_a_grade_is_told_once_the_teacher_has_said_what_counts(teacher):
    assert "Grade:" not in teacher.text + opened(links(teacher)[0]).text
    teacher.press("writing-share", 50)
    assert "Grade: 8.33 of 10" in opened(links(teacher)[0]).text


@pytest.mark.parametrize(
    ("credit", "share", "told"),
    [
        ("completion", 25, "75% for finishing and 25% for your writing."),
        ("post-quiz", 50, "50% for the second quiz and 50% for your writing."),
        ("completion", 100, "for your writing."),
        ("completion", 0, "for finishing."),
        ("post-quiz", 0, "for the second quiz."),
    ],
)
def test_a_grade_says_what_it_counts(teacher, credit, share, told):
    teacher.act("credit", credit)
    teacher.act("writing-share", share)
    for shown in teacher.text, opened(links(teacher)[0]).text, next(iter(files(teacher).values())):
        assert f"Your grade is {told}" in shown


def test_a_comment_that_overfills_a_link_is_left_to_the_file(teacher):
    comment = "".join(Random(1).choices("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLM", k=2000))
    teacher.act("comment", f"{token(9)}:{comment}")
    assert (len(links(teacher)), teacher.text.count("Use their file")) == (len(NAMES) - 1, 1)
    assert sum(comment in text for text in files(teacher).values()) == 1


def test_work_that_two_students_sent_goes_to_neither(tmp_path):
    teacher = graded(tmp_path, codes=[work(0), work(1), work(1)])
    assert "not clear whose work" in teacher.text
    assert (len(links(teacher)), [*files(teacher)]) == (1, ["Period 3 - Alex Li.html", LIST_NAME])


def test_with_no_site_for_students_there_are_only_files(tmp_path):
    teacher = graded(tmp_path, StaticSite("file:///fishlab-teacher.html", is_one_file=True))
    assert (links(teacher), "Link" in parsed(files(teacher)[LIST_NAME])[0]) == ([], False)


def test_feedback_on_an_edited_lesson_opens_where_the_lesson_is_unknown(tmp_path):
    source = edited(criterion="Our own goal", title="Our pier")
    teacher = OnSite(tmp_path, SITE, link={"edit": pack(source)})
    teacher.upload("form.csv", form([work_in(source, 0)]), "work")
    teacher.act("tab", "marking")
    keys(teacher, "1")
    teacher.press("tab", "feedback")
    text = opened(*links(teacher)).text
    assert "Our pier" in text
    assert "Our own goal 1 of 2 So-so The next level up: Yes" in text


def test_a_link_from_version_1_opens():
    student = opened((SAMPLES / "feedback-link-v1.txt").read_text("utf-8").strip() + ".")
    for part in "Grade: 8.33 of 10", "Second quiz: 7 of 8", "Très bien", "2 of 3 Answers it":
        assert part in student.text
    assert "Your grade is" not in student.text


def test_a_links_text_stays_text():
    score = SlipScore(HOSTILE, 1, 2, HOSTILE, HOSTILE)
    student = opened(pack_slip(Slip(HOSTILE, HOSTILE, (score,), HOSTILE)))
    assert (student.text.count(HOSTILE), "<script" in student.html) == (6, False)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (pack_slip(Slip("a", "b"))[:-4], "cut short"),
        ("words", "cut short"),
        (f"1.{squeezed(['a', 'b', [['c', 1, 1, 'd']] * 9])}", "damaged"),
        (f"1.{squeezed(['a', 'b', [], '', None, None, [1e300, 1]])}", "damaged"),
        (f"2.{squeezed(['a', 'b'])}", "newer fishlab"),
        (pack_slip(Slip("a", "b" * 60_000)), "over the limit"),
    ],
    ids=range(6),
)
def test_a_bad_link_says_why(sent, cause):
    assert cause in opened(sent).text


@given(st.text(), st.data())
def test_a_changed_link_is_refused_or_still_says_the_same(comment, data):
    packed = pack_slip(slip := Slip("a", "b", (SlipScore("c", 1, 2, "d"),), comment))
    assert unpack_slip(packed) == slip
    at = data.draw(st.integers(0, len(packed) - 1))
    try:
        found = unpack_slip(packed[:at] + data.draw(st.text(max_size=2)) + packed[at + 1 :])
    except Refusal:
        return
    assert found == slip
