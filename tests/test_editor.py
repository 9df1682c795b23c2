"""The lesson editor: its changes, its mistakes, undo, and drafts."""

import html
import re
from random import Random
from zipfile import ZipFile

import pytest

from fishlab.content.copies import copy_lessons
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.link import CLASSROOM_LIMIT
from fishlab.learning.sent.source import MAX_PICTURE_BYTES, lesson_from
from fishlab.pages.prepare.page import PreparePage
from harness.odd_links import HOSTILE, dangers_in
from harness.student import FIRST, UNIT, Student
from harness.visitor import Visitor
from tests.editor import PNG, Editor
from tests.later_release import SECOND, edit

QUESTION = "quiz.questions.0"
OURS = UNIT[FIRST]
EXAMPLE = (
    "Near our school, the oyster reefs in Galveston Bay give young crabs and fish places to hide."
    " What might happen to those fish if a storm buried the oysters in mud?"
)


def at_question(editor=None):
    (editor := editor or Editor()).press("edit-step", "pre-quiz")
    editor.press("edit-open", QUESTION)
    return editor


def retitled(title, **arrival):
    (editor := Editor(**arrival)).type("plan.title", title)
    return editor


@pytest.mark.parametrize("name", UNIT)
def test_looking_at_every_step_changes_and_stores_nothing(name):
    editor = Editor(name)
    for step in UNIT[name].steps:
        editor.press("edit-step", step)
        assert f'data-value="{step}:text"' in editor.html
    assert (editor.shared, editor.storage, editor.notice) == ("", {}, "")


def test_four_ordinary_changes_fit_classroom_and_reach_a_student():
    editor = at_question()
    editor.type(f"{QUESTION}.text", asked := "Which list grows quickly and then stops growing?")
    editor.press("edit-step", "predict")
    editor.press("edit-drop-step", "predict")
    editor.press("edit-step", "play")
    editor.press("game-length", typed=9)
    editor.add_to_prose("idea", EXAMPLE)
    assert len(editor.shared) < CLASSROOM_LIMIT - 400

    student = Student(link={"edit": editor.shared})
    assert "edited by whoever sent it" in student.text
    student.lesson = editor.lesson
    assert asked in student.work_until("pre-quiz").text
    assert EXAMPLE in student.work_until("idea").text
    assert "edited by whoever sent it" in student.text
    assert "predict" not in student.work_until("hand-in").answers
    assert editor.lesson.edition.end.rounds == 9


def test_the_preview_follows_the_typing():
    editor = at_question()
    editor.type(f"{QUESTION}.choices.0.text", "It doubles forever")
    assert "It doubles forever" in editor.preview
    editor.type(f"{QUESTION}.explanation", "Because room runs out.")
    assert "Because room runs out." in editor.preview
    assert editor.box(f"{QUESTION}.text") == OURS.quiz.questions[0].text


def test_going_on_in_the_preview_brings_the_form_along():
    editor = Editor()
    editor.press("begin")
    assert "Kimbe Bay" in editor.box("puzzle:text")


def test_a_new_question_shows_each_gap_beside_its_field_until_it_is_filled():
    (editor := at_question()).press("edit-add", "quiz.questions")
    new = f"quiz.questions.{len(OURS.quiz.questions)}"
    fields = [f"{new}.text", *(f"{new}.choices.{n}.text" for n in range(3))]
    assert "fl-mistake" not in editor.html
    editor.press("edit-mistake")
    assert {editor.mistake_beside(path) for path in fields} == {"This cannot be empty."}
    assert "Mark the right answer." in editor.text
    for path, text in zip(fields, ["Best fish?", "Cod", "Goby", "Eel"], strict=True):
        assert editor.shared is None
        editor.type(path, text)
        assert not editor.mistake_beside(path)
        assert text in editor.preview
    editor.press("edit-key", f"{new}:1")
    question = editor.lesson.quiz.questions[-1]
    assert (question.text, question.key, len(question.choices)) == ("Best fish?", 1, 3)


def test_the_share_button_leads_to_a_mistake_on_another_step():
    editor = at_question()
    editor.type(f"{QUESTION}.choices.0.text", OURS.quiz.questions[0].choices[1].text)
    editor.press("edit-step", "")
    assert "same text" not in editor.text
    editor.press("edit-mistake")
    assert "Two choices have the same text." in editor.text


def test_a_step_that_is_moved_too_far_says_why_and_cannot_be_shared():
    (editor := Editor()).press("edit-step", "curves")
    editor.press("edit-move-step", -1)
    assert editor.shared is None
    assert "fl-mistake" in editor.html.partition("fl-edit-heading")[2]
    editor.press("edit-move-step", 1)
    assert editor.shared == ""


def test_dropping_the_game_says_what_went_with_it():
    (editor := Editor()).press("edit-step", "play")
    editor.press("edit-drop-step", "play")
    assert "You dropped Predict, Play and Your graphs." in editor.text
    editor.press("edit-undo")
    assert "You dropped" not in editor.text


def test_a_reading_step_keeps_its_heading_and_the_lines_as_they_were_typed():
    (editor := Editor()).press("edit-add-step", "look")
    step = editor.lesson.steps[0]
    editor.press("edit-prose", f"{step}:heading", "Looe Key")
    editor.press("edit-prose", f"{step}:text", "One\nTwo\n\n- Three\n- Four")
    shown = "<h2>Looe Key</h2><p>One<br />Two</p><ul><li>Three</li><li>Four</li></ul>"
    assert shown in editor.preview.replace("\n", "")


def test_a_new_key_drops_our_claims_about_the_old_one():
    (editor := at_question()).press("edit-key", f"{QUESTION}:2")
    question = editor.lesson.quiz.questions[0]
    assert (question.key, question.source, question.play) == (2, "", "")
    assert not question.choices[2].misconception


def test_the_rubric_can_be_changed():
    (editor := Editor()).press("edit-step", "explain")
    editor.press("edit-remove", "plan.rubric.0")
    editor.press("edit-add", "plan.rubric")
    editor.type("plan.rubric.2.name", "Spelling")
    for score, words in enumerate(["Poor", "Fair", "Good"]):
        editor.type(f"plan.rubric.2.levels.{score}", words)
    rubric = editor.lesson.plan.rubric
    assert [row.name for row in rubric] == ["Evidence", "Reasoning", "Spelling"]
    assert rubric[2].levels == ("Poor", "Fair", "Good")
    assert editor.lesson.key == OURS.key


def test_a_picture_needs_a_description_and_then_reaches_students():
    (editor := Editor()).press("edit-step", "puzzle")
    editor.upload("bay.png", PNG, "picture")
    assert "Describe it" in editor.mistake_beside("puzzle:0")
    editor.press("edit-describe", "puzzle:0", shows := r'Our [big] "bay" \ <3 *today* & `now`')
    assert editor.box("puzzle:0") == shows
    (student := Student(link={"edit": editor.shared})).press("begin")
    [alt] = re.findall(r'<img src="data:image/png;base64,iVBOR[^"]*" alt="([^"]*)"', student.html)
    assert html.unescape(alt) == shows
    editor.press("edit-drop-picture", 0)
    assert editor.shared == ""


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"%PDF-1.7", "cannot read that as a picture"), (PNG + bytes(MAX_PICTURE_BYTES), "not fit")],
    ids=["no picture", "too large"],
)
def test_a_picture_that_cannot_be_used_changes_nothing(content, said):
    (editor := Editor()).press("edit-step", "puzzle")
    editor.upload("bay.png", content, "picture")
    assert said in editor.notice
    assert editor.shared == ""


@pytest.mark.parametrize(
    "typed", ["", " ", "a \n", "\nb", "a\n\n\n", "a\n\n\n\nb: c ", "a  \nb", "# a", *HOSTILE]
)
def test_a_box_holds_just_what_was_typed_and_it_stays_text(typed):
    (editor := Editor()).press("edit-step", "idea")
    editor.press("edit-prose", "idea:heading", "")
    for part in "text", "note":
        editor.press("edit-prose", f"idea:{part}", typed)
    assert editor.box("idea:text") == editor.box("idea:note") == typed
    assert not dangers_in(editor.html)


def test_undo_takes_back_a_run_of_typing_at_once_and_returns_to_its_step():
    editor = at_question()
    for typed in "W", "Wh", "Why?":
        editor.type(f"{QUESTION}.text", typed)
    reworded = editor.shared
    editor.press("edit-step", "idea")
    editor.press("edit-drop-step", "idea")
    dropped = editor.shared
    editor.press("edit-undo")
    assert (editor.shared, "Every population" in editor.box("idea:heading")) == (reworded, True)
    editor.press("edit-undo")
    assert editor.shared == ""
    editor.press("edit-redo")
    editor.press("edit-redo")
    assert editor.shared == dropped


def test_a_draft_survives_a_reload_and_a_new_tab_mistakes_and_all():
    editor = at_question(retitled("Oyster reefs"))
    editor.type(f"{QUESTION}.text", "")
    assert "Fix 1 thing" in editor.reloaded().text
    assert "The quiz" in editor.reloaded().text
    assert Editor(storage=editor.storage, is_return=False).box("plan.title") == "Oyster reefs"


def test_each_lesson_has_its_own_draft():
    first = retitled("Mine")
    second = first.reloaded(SECOND)
    assert second.box("plan.title") == UNIT[SECOND].plan.title
    second.type("plan.title", "Also mine")
    assert second.reloaded(FIRST).box("plan.title") == "Mine"


def test_a_second_tab_takes_up_the_first_ones_changes():
    one = retitled("One")
    other = Editor(storage=one.storage)
    one.type("plan.summary", "From the first tab")
    other.type("plan.title", "Two")
    one.send(type="poll")
    assert (one.lesson.plan.title, one.lesson.plan.summary) == ("Two", "From the first tab")


def test_starting_over_lasts_and_can_be_undone():
    (editor := retitled("Mine")).press("edit-start-over")
    assert editor.reloaded().shared == ""
    editor.press("edit-undo")
    assert editor.reloaded().box("plan.title") == "Mine"


def test_a_link_opens_for_editing_and_a_reload_keeps_the_later_changes():
    link = {"edit": retitled("A colleague’s").shared}
    editor = Editor(link=link, is_return=False)
    assert editor.box("plan.title") == "A colleague’s"
    editor.type("plan.title", "Now mine")
    assert "already have a draft" not in (again := editor.reloaded(link=link)).text
    assert again.box("plan.title") == "Now mine"


def test_a_link_that_is_only_looked_at_does_not_become_the_teachers_version():
    link = {"edit": retitled("A stranger’s").shared}
    editor = Editor(link=link, is_return=False)
    editor.press("edit-step", "play")
    assert editor.storage == {}
    assert editor.reloaded(link=link).box("plan.title") == "A stranger’s"
    editor.press("edit-drop-step", "play")
    editor.press("edit-undo")
    assert Editor(storage=editor.storage).shared == link["edit"]


@pytest.mark.parametrize(("choice", "kept"), [("keep-draft", "Mine"), ("take-offered", "Theirs")])
def test_a_link_never_replaces_a_draft_unasked(choice, kept):
    storage, link = retitled("Mine").storage, {"edit": retitled("Theirs").shared}
    editor = Editor(storage=storage, link=link, is_return=False)
    assert Editor(storage=storage).box("plan.title") == "Mine"
    editor.press(f"edit-{choice}")
    assert Editor(storage=storage).box("plan.title") == kept


def test_coming_back_with_ones_own_link_asks_nothing():
    editor = retitled("Mine ")
    back = Editor(storage=editor.storage, link={"edit": editor.shared}, is_return=False)
    assert "already have a draft" not in back.text


def test_a_damaged_link_is_refused_and_the_draft_is_as_it_was():
    editor = retitled("Mine")
    back = Editor(storage=editor.storage, link={"edit": editor.shared[:-4]}, is_return=False)
    assert "cut short" in back.notice
    assert back.box("plan.title") == "Mine"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda text: text[:-9], "damaged"), (lambda text: text.replace(".1.", ".2."), "newer")],
)
def test_a_draft_that_cannot_be_read_is_named_and_stops_nothing_else(spoil, cause):
    (first := Editor()).type("plan.title", "Mine")
    stored = {FIRST: spoil(first.stored[FIRST])}
    editor = Editor(stored=stored)
    assert re.search(f"Your draft of this lesson [^.]*{cause}", editor.text)
    assert (editor.notice, editor.stored) == ("", stored)
    editor.type("plan.title", "Again")
    assert "Your draft of this lesson" not in editor.text
    linked = Editor(stored=stored, link={"edit": first.shared}, is_return=False)
    assert linked.box("plan.title") == "Mine"


def test_the_page_for_sharing_lists_drafts_and_says_which_are_not_ready():
    ready = retitled("Mine ")
    (unready := Editor(SECOND, storage=ready.storage)).type("plan.title", "")
    teacher = Visitor(PreparePage(Catalogue()), others=unready.storage)
    assert f"Your draft of “{SECOND}” has something to fix" in teacher.text
    teacher.press("lesson", FIRST)
    assert f"/teacher#edit={ready.shared}" in teacher.html
    shared = Visitor(PreparePage(Catalogue()), others=ready.storage, link={"edit": ready.shared})
    assert shared.text.count("Mine Your version") == 1


def test_its_file_is_a_content_folder_and_opens_in_another_editor(tmp_path):
    editor = retitled("Mine")
    editor.add_to_prose("idea", EXAMPLE)
    editor.press("edit-step", "")
    (file := tmp_path / "mine.zip").write_bytes(editor.download("edit-download"))
    ZipFile(file).extractall(tmp_path / "mine")
    lessons, problems = Catalogue(tmp_path / "mine").readable()
    assert (lessons[0].plan.title, problems) == ("Mine", [])
    assert EXAMPLE in "".join(lessons[0].notebook.prose["idea"])
    (other := Editor(SECOND)).upload(file.name, file.read_bytes(), "lesson")
    assert other.reloaded(SECOND).shared == editor.shared


def test_a_teachers_folder_is_where_the_draft_starts(tmp_path):
    list(copy_lessons(tmp_path))
    edit(tmp_path / f"data/lessons/{FIRST}.toml", 'title = "What a reef needs"', 'title = "Ours"')
    editor = Editor(folder=tmp_path)
    assert editor.lesson.plan.title == "Ours"
    editor.type("plan.title", OURS.plan.title)
    assert Editor(folder=tmp_path, storage=editor.storage).shared == ""


@pytest.mark.parametrize(
    ("action", "value"),
    [
        ("edit-type", "plan.edition:classroom"),
        ("edit-type", "quiz.questions.19.text:gone"),
        ("edit-remove", "plan.steps.0"),
        ("edit-remove", "quiz.questions.19"),
        ("edit-key", f"{QUESTION}:9"),
        ("edit-drop-step", "hand-in"),
        ("edit-undo", ""),
    ],
)
def test_what_is_not_on_offer_is_refused(action, value):
    (editor := Editor()).act(action, value)
    assert editor.notice
    assert editor.shared == ""


_CONTROL = re.compile(r'<(\w+)[^>]*data-action="((?:edit|game)-[^"]*)" data-value="([^"]*)"[^>]*>')
_LEAVING = "edit-preview", "edit-download", "edit-opening", "game-length"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(14))
def test_any_clicks_and_typing_leave_a_draft_that_reloads_shares_and_undoes(seed):
    luck, name = Random(seed), [*UNIT][seed % len(UNIT)]
    editor = Editor(name)
    for _ in range(40):
        offered = [one for one in _CONTROL.finditer(editor.html) if " disabled" not in one[0]]
        wanted = luck.choice(sorted({one[2] for one in offered} - {*_LEAVING, "edit-start-over"}))
        control = luck.choice([one for one in offered if one[2] == wanted])
        typed = luck.choice(["", "Kelp", "Kelp: tall ", *HOSTILE])[:24]
        is_box = "maxlength" in control[0]
        if control[1] != "select":
            editor.act(wanted, html.unescape(control[3]) + (f":{typed}" if is_box else ""))
        assert not dangers_in(editor.html)
        assert (editor.shared is None) == ("to share" in editor.text)
    assert editor.reloaded(name).shared == editor.shared
    if editor.shared:
        editor.act("edit-download")
        [from_file] = sources_in(editor.downloads.pop(), "lesson.zip")
        assert lesson_from(from_file).edit == editor.lesson.edit
    while "Nothing to undo" not in editor.html:
        editor.press("edit-undo")
    assert editor.shared == ""
