"""The last step: its button to the teacher's form, and the page of a student's own work."""

import html
import re
from functools import cache
from textwrap import wrap
from urllib.parse import parse_qs, urlsplit

import pytest

from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.records.store import Store
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.form_code import FORM_CHARACTERS
from fishlab.learning.progress import NOT_SURE
from fishlab.learning.steps.predict import Predict
from fishlab.learning.supports import SUPPORTS
from fishlab.learning.turn_in import PLACEHOLDER
from fishlab.pages.home.page import HomePage
from harness.student import FIRST, UNIT, Student
from harness.visitor import Visitor
from tests.marking import HOSTILE, SHARED_AT, finished
from tests.support import SAMPLES
from tests.supported import SupportedStudent, link_with
from tests.teacher import Teacher, join_class

FORM = f"forms.school.test/f?period=3&code={PLACEHOLDER}"
QUIZZES = "pre-quiz", "post-quiz"
LONG = " ".join(str(n**7) for n in range(200))[:1400]


@cache
def finished_code(lesson_id=FIRST):
    return code.encode(finished(lesson_id))


def at_the_end(lesson_id=FIRST, **link):
    return Student(lesson_id, layout="one part", kept=finished_code(lesson_id), link=link)


def rewrite(student, *texts):
    student.press("go", "explain")
    for box, text in enumerate(texts):
        student.press("write", f"explain:{box}", text)
    student.press("go", "hand-in")


def main_buttons(student):
    """Those of the step, and not of the box under My code."""
    step = student.html.partition("fl-hand-in")[2]
    return re.findall(r'<(?:a|button)[^>]*class="fl-primary[^>]*>', step)


def sent_to_form(student):
    [button] = main_buttons(student)
    address = urlsplit(html.unescape(re.search('href="(.*?)"', button)[1]))
    assert address[:3] == ("https", "forms.school.test", "/f")
    return parse_qs(address.query)["code"][0]


def own_work(student):
    student.press("own-work", True)
    return re.search(r"(?s)</style>(.*)</article>", student.html.partition("fl-own-work")[2])[1]


def words_in(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def test_one_button_names_the_site_and_has_the_newest_code():
    student = at_the_end(form=FORM)
    assert "Turn in at forms.school.test" in student.text
    assert "press Submit there" in student.text
    rewrite(student, "A better claim.")
    assert code.decode(sent_to_form(student)).answers["explain"].written[0] == "A better claim."
    assert f'data-copy="{sent_to_form(student)}"' in student.html.partition("fl-hand-in")[2]


def on_show(student):
    """The words of the box for turning in, without those in a fold."""
    box = student.html.partition("fl-hand-in")[2].partition("</section>")[0]
    return words_in(re.sub("(?s)</summary>.*?</details>", "", box))


def test_a_form_folds_the_code_away_unless_the_file_is_needed():
    student = at_the_end(form=FORM)
    assert "Copy my code" in on_show(student)
    assert not re.search("FISH|Download", on_show(student))
    assert re.search("(?s)See or download my code.*FISH.*Download it.*for Word", student.text)
    rewrite(student, LONG, LONG[::-1], LONG.replace("1", "x"))
    assert "Download all my work" in on_show(student)
    assert re.search("FISH.*Download it", on_show(at_the_end()))


def test_the_page_has_the_writing_first():
    assert re.findall("<h3>(.*?)</h3>", own_work(at_the_end()))[0] == "My writing"


def test_long_writing_is_cut_to_the_forms_box_and_printed_whole():
    student = at_the_end(form=FORM)
    rewrite(student, LONG, LONG[::-1], LONG.replace("1", "x"))
    assert len(sent_to_form(student)) <= FORM_CHARACTERS
    assert "Download the file too" in student.text
    assert code.decode(words_in(own_work(student))) == student.progress


@pytest.mark.parametrize("form", ["", "a.test@b.test/FISHCODE", "javascript:FISHCODE", "a.test/"])
def test_without_a_good_form_the_code_is_copied(form):
    student = at_the_end(form=form)
    [button] = main_buttons(student)
    assert "data-copy" in button
    assert ("their form does not work" in student.text) == bool(form)


def test_the_form_comes_along_through_the_home_page():
    home = Visitor(HomePage(Catalogue(), str), link={"form": FORM})
    assert "form" in home.page.link_keys
    assert f"/lesson/{FIRST}#form=forms.school.test" in home.html


@pytest.mark.parametrize(
    "lesson_id", [FIRST, *(pytest.param(one, marks=pytest.mark.slow) for one in [*UNIT][1:])]
)
def test_the_page_has_the_work_and_no_key(lesson_id):
    student, lesson = at_the_end(lesson_id), UNIT[lesson_id]
    rewrite(student, HOSTILE)
    text = words_in(page := own_work(student))
    steps = student.page.steps.attempt.steps.values()
    written = [words for step in steps for words in step.answers.written]
    for wanted in lesson.plan.title, student.progress.alias, "My predictions", *written:
        assert " ".join(wanted.split()) in text
    assert ('role="img"' in page, "data-chart" in page, "<script" in page) == (True, False, False)
    assert code.decode(text) == student.progress
    for number, question in enumerate(lesson.quiz.questions):
        offered = {NOT_SURE: "Not sure"} | {n: one.text for n, one in enumerate(question.choices)}
        first, second = (offered[student.answers[quiz].choices[number]] for quiz in QUIZZES)
        assert f"{question.text} First quiz: {first} Second quiz: {second}" in text
        assert question.explanation not in text


def test_in_class_the_page_has_no_score_until_the_answers_are_revealed(tmp_path):
    LiveClass(Store(tmp_path)).assign("Period 3", UNIT[FIRST])
    student = join_class(tmp_path, "Ana").work_until("hand-in")
    page = own_work(student)
    assert not re.search(r"quiz: \d of 8", words_in(page))
    assert student.member.return_code not in page
    Teacher(tmp_path, SHARED_AT).press("reveal", True)
    student.send(type="poll")
    assert re.search(r"Second quiz: \d of 8", student.text)


def test_a_page_from_an_earlier_revision_has_its_chosen_predictions():
    kept = (SAMPLES / "code-v1-reef-under-pressure.txt").read_text("utf-8").strip()
    student = Student("reef-under-pressure", layout="one part", kept=kept)
    [predict] = student.page.steps.attempt.of_kind(Predict)
    predictions = words_in(own_work(student)).partition("My graphs")[0]
    assert f"{predict.asked.before} {predict.choices[predict.answers.choices[0]]}" in predictions
    assert "Which fish will this threat change most?" in predictions


def test_the_page_names_no_support():
    student = SupportedStudent(link=link_with(*SUPPORTS))
    text = words_in(own_work(student.work_until("hand-in"))).casefold()
    assert student.progress.supports
    assert not [one for one in SUPPORTS.values() if one.label.casefold() in text]
    assert not re.search(r"\bbot\b", text)


def test_the_dashboard_takes_a_code_that_a_pdf_has_broken_into_lines(tmp_path):
    pasted = "My progress code\n" + "\n".join(wrap(finished_code(), 96))
    (teacher := Teacher(tmp_path)).act("paste-codes", pasted)
    assert [one.alias for one in teacher.page.selection.work.attempts] == [finished(FIRST).alias]
