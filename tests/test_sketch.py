"""A prediction that is drawn, and shown later under what happened."""

import re

import pytest

from fishlab.charts.own_work import evidence_before
from fishlab.charts.svg import svg
from fishlab.classroom.demo import demo_attempts
from fishlab.classroom.records.marks import Mark
from fishlab.content.files import ContentError
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.shared.feedback import Feedback, feedback_pages
from fishlab.refusal import Refusal
from harness.classes import form
from harness.food_web_lesson import WEB_LESSON
from harness.sketch_lesson import GRAPH, SKETCH, STEPS, write_sketch_lesson
from harness.student import LAYOUTS, Student
from tests.teacher import Teacher

SHORT = "rules.end.rounds = 3"
BLENNY, SHARK = "jeweled-blenny", "blacktip-reef-shark"


def lines(visitor, chart):
    """As they were sent to the browser, by name."""
    [spec] = [one["charts"][chart] for one in visitor.frames.values() if chart in one["charts"]]
    return {one["name"]: dict(zip(one["x"], one["y"], strict=True)) for one in spec["data"]}


def attempt_of(student):
    return Attempt(student.lesson, student.progress)


def population(match, species):
    return match.history().curve(match.seating.index(species), "points")


def drawing(line):
    return f'{SKETCH}line = "{line}"'


def choose(student, species):
    step = attempt_of(student).step
    student.press("answer", f"predict:{len(step.places)}:{step.offered_species.index(species)}")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_line_must_reach_the_end_survives_a_reload_and_is_then_fixed(tmp_path, layout):
    student = Student(lesson := write_sketch_lesson(tmp_path), layout=layout).work_until("guess")
    student.press("next", "guess")
    assert student.notice.startswith("Draw your prediction")
    student.press("draw", "guess", typed="10")
    student.press("next", "guess")
    assert student.notice.startswith("Keep drawing")

    student = Student(lesson, layout=layout, tab=student.tab, is_return=True)
    assert ">10</textarea>" in student.html
    student.press("draw", "guess", typed="10 25")
    student.press("next", "guess")
    assert lines(student, "drawn-guess") == {
        "Your prediction": {2011: 3, 2013: 10, 2017: 25},
        "What happened": {2005: 40, 2007: 38, 2009: 9, 2011: 3, 2013: 17, 2017: 53},
    }
    student.press("go", "guess")
    student.act("draw", "guess:17 53", part="guess" if "guess" in student.frames else "main")
    assert (student.notice, student.answers["guess"].choices) == ("That step is locked.", [10, 25])


def test_the_page_holds_nothing_of_the_answer_while_it_is_drawn(tmp_path):
    def shown(folder, old="", new=""):
        guess = STEPS["guess"].replace(old, new).replace("shown_until", "top = 100\nshown_until")
        student = Student(write_sketch_lesson(folder, guess=guess)).work_until("guess")
        return re.search("(?s)<figure.*</figure>", student.html)[0]

    page = shown(tmp_path / "rises")
    assert "Year 2011: 3." in page
    assert "comes back" not in page
    assert page == shown(tmp_path / "falls", "17, 53", "2, 1")


@pytest.mark.parametrize("typed", ["1 2 3", "-1 2", "1 81", "1 two", "1.5 2", "9" * 5000])
def test_a_line_that_does_not_fit_changes_nothing(tmp_path, typed):
    student = Student(write_sketch_lesson(tmp_path)).work_until("guess")
    student.press("draw", "guess", typed="4 80")
    student.press("draw", "guess", typed=typed)
    assert "does not fit" in student.notice
    assert student.answers["guess"].choices == [4, 80]


def test_a_made_up_code_cannot_lock_in_half_a_line(tmp_path):
    student = Student(write_sketch_lesson(tmp_path)).work_until("answer")
    (progress := student.progress).answers["guess"].choices[0] = -1
    with pytest.raises(Refusal, match="has been changed"):
        Attempt(student.lesson, progress)


@pytest.mark.parametrize(("drawn", "start"), [(BLENNY, 6), (SHARK, 4)])
@pytest.mark.parametrize("played", [None, BLENNY, SHARK])
def test_a_drawing_is_set_against_its_own_species_whichever_is_played(
    tmp_path, drawn, start, played
):
    student = Student(write_sketch_lesson(tmp_path, SHORT)).work_until("predict")
    student.press("draw", "predict", typed="7 8 9")
    choose(student, drawn)
    student.press("next", "predict")
    if played:
        student.press("pick", played)
    [(match, seat)] = attempt_of(student.work_until("curves")).games
    assert match.seating[seat] == (played or drawn)
    assert lines(student, "drawn-predict") == {
        "Your prediction": {0: start, 1: 7, 2: 8, 3: 9},
        "What happened": dict(enumerate(population(match, drawn))),
    }


def test_partners_each_see_their_own_drawing_under_the_one_game(tmp_path):
    lesson = write_sketch_lesson(tmp_path, SHORT)
    host, partner = (Student(lesson).work_until("predict") for _ in range(2))
    for student, species in (host, BLENNY), (partner, SHARK):
        choose(student, species)
        student.work_until("play")
    host.press("partner", SHARK)
    host.play()
    partner.press("share-pasted", typed=host.kept)
    [(match, _)] = attempt_of(host).games
    partner.press("claim-seat", match.seating.index(SHARK))
    for student, species in (host, BLENNY), (partner, SHARK):
        student.press("next", "play")
        real = lines(student, "drawn-predict")["What happened"]
        assert [*real.values()] == population(match, species)


@pytest.mark.parametrize(
    ("line", "start", "most"), [("all-fish", 18, 90), ("sharks", 4, 10), ("coral", 32, 40)]
)
def test_each_line_is_the_games_own_and_its_axis_goes_well_past_it(tmp_path, line, start, most):
    lesson = write_sketch_lesson(tmp_path, SHORT, predict=drawing(line))
    [attempt] = demo_attempts(lesson, 1, seed=1)
    [(match, _)] = attempt.games
    fish = [population(match, one) for one in match.seating if one != SHARK]
    expected = {
        "all-fish": [*map(sum, zip(*fish, strict=True))],
        "sharks": population(match, SHARK),
        "coral": match.history().coral,
    }
    drawn, real = evidence_before(attempt.steps["explain"])["drawn-predict"].spec["data"]
    assert (drawn["y"][0], real["y"]) == (start, expected[line])
    assert attempt.steps["predict"].scale.top >= 1.5 * most


def test_energy_is_drawn_by_level_and_printed_with_the_levels_names(tmp_path):
    lesson = write_sketch_lesson(tmp_path, SHORT, predict=drawing("energy-by-level"))
    [attempt] = demo_attempts(lesson, 1, seed=1)
    chart = evidence_before(attempt.steps["explain"])["drawn-predict"]
    producers, fish, sharks = chart.spec["data"][1]["y"]
    assert 100 == producers > fish > sharks
    assert [row[0] for row in chart.rows] == ["Algae and plankton", "Fish", "Sharks"]
    assert ">Algae and plankton</text>" in svg(chart)


@pytest.mark.parametrize(
    ("rounds", "places"), [(1, [1]), (12, range(1, 13)), (40, range(1, 41, 3))]
)
def test_house_rules_set_how_far_the_line_goes(tmp_path, rounds, places):
    student = Student(write_sketch_lesson(tmp_path), link={"rules": f"rounds:{rounds}"})
    student.work_until("predict")
    assert re.findall(r'aria-label="Round (\d+)"', student.html) == [*map(str, places)]
    student.work_until("play")


def test_a_game_that_ends_early_stops_short_of_the_drawing(tmp_path):
    lesson = write_sketch_lesson(tmp_path, "rules.web.habitat.coral = 4\nrules.end.collapse = 9")
    student = Student(lesson).work_until("curves")
    drawn, real = lines(student, "drawn-predict").values()
    assert (max(drawn), max(real)) == (10, 1)
    assert "The game ended early, in round 1." in student.text


def test_off_the_food_web_a_line_counts_points(tmp_path):
    changed = {"predict": f"{STEPS['predict']}\ntop = 30", "curves": ""}
    write_sketch_lesson(tmp_path, SHORT, **changed)
    plan = tmp_path / f"data/lessons/{WEB_LESSON}.toml"
    plan.write_text(plan.read_text().replace('= "food-web"', '= "indonesia"'))
    [attempt] = demo_attempts(Catalogue(tmp_path).lesson(WEB_LESSON), 1, seed=1)
    chart = evidence_before(attempt.steps["explain"])["drawn-predict"]
    expected = population(attempt.games[0][0], attempt.steps["predict"].species)
    drawn, real = chart.spec["data"]
    assert (drawn["y"][0], real["y"]) == (expected[0], expected)

    text = plan.read_text()
    for old, new, problem in ("top = 30", "", "give `top`"), ("my-population", "coral", "has no"):
        plan.write_text(text.replace(old, new))
        with pytest.raises(ContentError, match=problem):
            Catalogue(tmp_path).lesson(WEB_LESSON)


def test_a_small_range_far_from_zero_is_drawn_in_fine_steps(tmp_path):
    graph = GRAPH.replace("40, 38, 9, 3, 17, 53", "8.2, 8.15, 8.1, 8.08, 8.05, 8.0")
    lesson = write_sketch_lesson(tmp_path, guess=f"{SKETCH}bottom = 7.9\ntop = 8.3{graph}")
    (step := Attempt(lesson, blank_progress(lesson)).step).draw([0, 1, 2, 3, step.scale.notches])
    assert [y for _, y in step.drawn] == [8.2, 7.9, 7.905, 7.91, 7.915, 8.3]


def test_a_drawing_is_attached_as_evidence_and_printed_with_feedback(tmp_path):
    student = Student(write_sketch_lesson(tmp_path, SHORT)).start_writing()
    for name, title in ("guess", "Coral on a reef"), ("predict", " population"):
        student.press("attach", f"explain:drawn-{name}")
        page = feedback_pages([Feedback("Ana", attempt_of(student), Mark(()))])
        assert f"{title}, with your prediction" in page
        assert re.findall("stroke-dasharray|>Your prediction<|>What happened<", page) == [
            *["stroke-dasharray"] * 2,
            ">Your prediction<",
            ">What happened<",
        ]


def test_the_projector_shows_the_classs_drawings_and_only_then_what_happened(tmp_path):
    lesson = write_sketch_lesson(content := tmp_path / "content", SHORT)
    students = [Student(lesson).work_until("guess") for _ in range(4)]
    for student, typed in zip(students, ("1 2", "5 70", "9 20", "60 60"), strict=True):
        student.press("draw", "guess", typed=typed)
    for student in students[:3]:
        student.press("next", "guess")
    students[0].work_until("play")
    teacher = Teacher(tmp_path / "data", content=content)
    teacher.upload("form.csv", form([student.kept for student in students]), "work")
    teacher.act("tab", "projector")
    assert "1 of 3" in teacher.text
    shown = lines(teacher, "drawn-guess")
    assert shown["Median prediction"] == {2011: 3, 2013: 5, 2017: 20}
    assert max(shown["Coral"]) == 2011
    assert 'data-chart="revealed-guess"' not in teacher.html
    teacher.press("slide", 1)
    assert 'data-chart="revealed-guess"' in teacher.html
    assert lines(teacher, "revealed-guess")["What happened"][2017] == 53


def test_the_games_tab_sets_the_classs_drawings_against_their_games(tmp_path):
    lesson = write_sketch_lesson(content := tmp_path / "content", SHORT, predict=drawing("coral"))
    attempts = list(demo_attempts(lesson, 3, seed=2))
    teacher = Teacher(tmp_path / "data", content=content)
    teacher.upload("form.csv", form([code.encode(one.progress) for one in attempts]), "work")
    teacher.act("tab", "games")
    ends = sorted(one.games[0][0].history().coral[-1] for one in attempts)
    drawn = teacher.frame["charts"]["drawn-predict"]["data"]
    assert (drawn[0]["y"].count(None), drawn[-1]["y"][-1]) == (3, ends[1])
    assert teacher.html.count('data-chart="drawn-predict"') == 1


@pytest.mark.parametrize(
    ("changed", "problem"),
    [
        ({"predict": SKETCH}, "step 3: give either `line` or `graph`"),
        ({"guess": drawing("coral") + GRAPH}, "step 1: give either"),
        ({"predict": drawing("whales")}, "whales"),
        ({"answer": None, "explain": None}, "a step that reveals its graph must come after"),
        ({"curves": None, "explain": None}, "and a step with graphs or writing after that"),
        ({"play": None, "curves": None, "explain": None}, "must come before a game"),
        ({"guess": None}, "a step with the id 'guess' must come earlier"),
        ({"guess": f"{SKETCH}shown_until = 2017{GRAPH}"}, "at least 2005, and less than 2017"),
        ({"guess": f"{SKETCH}top = 50{GRAPH}"}, "`top` must be at least 53"),
        ({"guess": f"{SKETCH}top = 0{GRAPH}"}, "`top` must be more than `bottom`"),
        ({"guess": SKETCH + GRAPH.replace("40, 38", "-4, 38")}, "`bottom` of -4 or less"),
        ({"predict": f"{STEPS['predict']}\ntop = 5"}, "`top` must be at least 6"),
        ({"predict": f"{STEPS['predict']}\nshown_until = 2"}, "go with `graph`"),
    ],
)
def test_a_wrong_plan_is_told_why(tmp_path, changed, problem):
    with pytest.raises(ContentError, match=problem):
        write_sketch_lesson(tmp_path, **changed)
