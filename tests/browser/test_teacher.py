import re

from playwright.sync_api import expect

from fishlab.classroom.rounding import percent
from harness.browser import click, press
from harness.browser_lessons import CURRENT, begin, code_shown, step_shown, work_until
from harness.classes import CANVAS, QUESTIONS, as_csv, code_of, form
from harness.remote import class_server
from harness.servers import fishlab_server, free_port
from harness.student import FIRST, UNIT
from tests.browser.checks import assert_accessible, assert_accessible_at_both_widths
from tests.browser.dashboard import choose_files, downloaded, open_tab
from tests.gradebooks import FULL_MARKS, canvas_rows, form_of, in_canvas, in_moodle

KEY = [question.key for question in UNIT[FIRST].quiz.questions]


def test_from_a_students_clicks_to_the_gradebook(page, tmp_path):
    with fishlab_server("--data", tmp_path) as server:
        page.goto(f"{server.url}/lesson/1?class=Period%203&rules=rounds:1")
        begin(page)
        work_until(page, "post-quiz")
        for index, question in enumerate(page.locator(f"{CURRENT} fieldset").all()):
            question.locator("input").nth(KEY[index] if index < 6 else -1).check()
        page.locator(f"{CURRENT} textarea").first.fill("=1+1 <b>light</b>")
        click(page, f"{CURRENT} .fishlab-option")
        export = form([code_shown(page)])

        page.goto(server.teacher_link())
        open_tab(page, "adding")
        choose_files(page, "work", {"huge.csv": b"x" * 8_000_001}, confirm=False)
        expect(page.get_by_text("huge.csv is over the limit of 8 MB")).to_be_visible()
        choose_files(page, "work", {"form.csv": export, "cut.txt": code_of(0)[:99].encode()})
        expect(page.get_by_text("2 rows: 1 accepted, 0 duplicate, 1 rejected")).to_be_visible()
        click(page, ".fishlab-option")
        before, after = (percent(100 * right / QUESTIONS) for right in (KEY.count(1), 6))
        expect(page.get_by_text(f"from {before} to {after}")).to_be_visible()
        open_tab(page, "writing")
        expect(page.get_by_role("cell", name="=1+1 <b>light</b>")).to_be_visible()
        open_tab(page, "grades")
        click(page, "[data-value=post-quiz]")
        row = dict(zip(*downloaded(page, "results"), strict=True))
        pre, post = (
            [row[f"{quiz}_q{n + 1}"] for n in range(QUESTIONS)] for quiz in ("pre", "post")
        )
        assert pre == ["B"] * QUESTIONS
        assert post == ["ABCDEF"[key] for key in KEY[:6]] + ["not sure"] * (QUESTIONS - 6)
        click(page, "text=Show names to check them")
        click(page, "[data-action=use-tool][data-value=moodle]")
        assert downloaded(page, "moodle")[1] == ["s0@school.example", in_moodle()[1]]
        page.get_by_label("I use").select_option("canvas")
        choose_files(page, "canvas", {"grades.csv": CANVAS.encode()})
        page.get_by_label("Assignment").select_option(label="Reef lab (4821)")
        expect(page.get_by_text("Out of that assignment’s 18 points")).to_be_visible()
        assert downloaded(page, "canvas")[2][5] == in_canvas(18)[1]


def test_every_view_is_accessible_and_fits(page, server):
    page.goto(server.teacher_link())
    page.get_by_text("More statistics").click()
    tabs = "summary questions writing marking games replay unit grades adding report"
    for tab in tabs.split():
        open_tab(page, tab)
        assert_accessible_at_both_widths(page)
    open_tab(page, "adding")
    open_tab(page, "projector")
    assert_accessible_at_both_widths(page)
    for key, slide in ("ArrowRight", "2 of"), ("PageUp", "1 of"), ("PageDown", "2 of"):
        press(page, key)
        expect(page.locator(".fl-projector footer")).to_contain_text(slide)
    for key in *["ArrowRight"] * 6, "ArrowLeft":
        press(page, key)
    expect(page.locator(".fl-projector footer")).to_contain_text("5 of 6")
    press(page, "ArrowRight")
    press(page, "Escape")
    expect(page.locator(".fl-projector")).to_have_count(0)


def press_at_once(page, keys):
    """In one task, so that no reply can come between them."""
    page.evaluate(
        """(keys) => keys.forEach((key) => document.activeElement.dispatchEvent(
          new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })))""",
        keys,
    )


def test_marking_by_keyboard_loses_nothing_on_a_reload_and_prints_a_page_each(page, tmp_path):
    with fishlab_server("--data", tmp_path) as server:
        page.goto(server.teacher_link())
        open_tab(page, "adding")
        choose_files(page, "work", {"form.csv": form(map(code_of, range(3)))})
        click(page, "text=See the results")
        open_tab(page, "marking")
        # Faster than the page can follow, and with a comment that is full of shortcuts.
        page.keyboard.type("210n112cn 1 needs")
        expect(page.get_by_text("2 of 3. 2 graded.")).to_be_visible()
        expect(page.get_by_role("textbox")).to_be_focused()
        page.keyboard.type(" a unit")
        page.reload()
        expect(page.get_by_role("textbox")).to_have_value("n 1 needs a unit")
        page.keyboard.press("p")
        most = sum(len(part.levels) - 1 for part in UNIT[FIRST].plan.rubric)
        expect(page.locator(".fl-total")).to_have_text(f"3 of {most}")
        expect(page.get_by_role("textbox")).to_have_value("")
        press_at_once(page, [*"nn1cWhy?x", "Backspace", "Enter", "2", "Escape", *"201pc!"])
        expect(page.get_by_role("textbox")).to_have_value("n 1 needs a unit!")
        press(page, "Escape")
        press(page, "n")
        expect(page.get_by_role("textbox")).to_have_value("Why?\n2")
        expect(page.locator(".fl-rubric [aria-pressed=true] b")).to_have_text(["1", "2", "0"])
        open_tab(page, "feedback")
        assert_accessible_at_both_widths(page)
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 3


def test_settling_doubtful_matches_is_accessible_and_fits(page, tmp_path):
    with fishlab_server("--data", tmp_path) as server:
        page.goto(server.teacher_link())
        open_tab(page, "adding")
        export = form_of(Name=["Maya Ortiz", "Fishy", "Pri Nair"])
        choose_files(page, "work", {"form.csv": export.encode()})
        click(page, "text=See the results")
        open_tab(page, "grades")
        click(page, "[data-action=use-tool][data-value=canvas]")
        choose_files(page, "canvas", {"grades.csv": as_csv(canvas_rows()).encode()})
        page.get_by_label("Assignment").wait_for()
        click(page, "text=Show names to check them")
        click(page, ".fl-columns summary")
        click(page, "text=Choose who")
        assert_accessible_at_both_widths(page)
        page.get_by_label("Who is").select_option(label="Brandt, Theo (tbrandt, 70002)")
        click(page, "text=It is Nair, Priya")
        assert [row[-1] for row in downloaded(page, "canvas")[2:]] == [FULL_MARKS] * 3


def test_a_live_class_through_a_pause_a_crash_and_the_reveal(new_page, tmp_path):
    teacher, student, port = new_page(), new_page(390), free_port()
    with class_server(tmp_path, assign=None, port=port) as server:
        teacher.goto(f"{server.url}/teacher")
        assert_accessible(teacher)
        teacher.get_by_label("Teacher’s key").fill(server.live.secret("teacher's key"))
        teacher.keyboard.press("Enter")
        teacher.get_by_label("Class.").fill("Period 3")
        click(teacher, "[data-action=assign]")
        student.goto(server.url)
        assert_accessible(student)
        student.get_by_label("Join code").fill(teacher.locator(".fl-join-code").inner_text())
        student.get_by_label("Your name or").fill("Ana Doe")
        student.keyboard.press("Enter")
        work_until(student, "play")
        expect(
            teacher.locator(".fl-lanes section", has=teacher.locator(".fl-student"))
        ).to_contain_text("Play")
        assert_accessible(teacher)
        click(teacher, "[data-action=pause]")
        expect(student.get_by_role("heading", name="Paused: eyes on your teacher")).to_be_visible()
        assert_accessible(student)
        click(teacher, "[data-action=pause]")
        click(student, "[data-action=deal]")
        before = code_shown(student)
        server.process.kill()
        expect(student.locator(".fl-banner")).to_contain_text("lost its connection")
    with class_server(tmp_path, assign=None, port=port):
        student.wait_for_selector(".fl-banner", state="detached")
        student.wait_for_selector(".fl-web-game:visible")
        assert (step_shown(student), code_shown(student)) == ("play", before)
        work_until(student, "hand-in")
        click(student, "[data-action=go][data-value=post-quiz]")
        teacher.reload()
        click(teacher, "[data-action=reveal]")
        expect(student.locator(".fl-quiz-score")).to_be_visible()
        assert "Ana Doe" not in student.content() + teacher.content()
        open_tab(teacher, "summary")
        expect(teacher.get_by_text("1 of 1 student finished")).to_be_visible()
