"""Results in progress codes stay as they were found, apart from those by another method."""

import pytest

from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue
from harness.classes import form
from harness.student import Student
from tests.lessons import OWN_LESSONS, STORM_COAST
from tests.support import SAMPLES
from tests.teacher import Teacher

CAUTION = "a different control"
BEGUN_IN = Catalogue().lesson("can-a-reef-come-back", 1)


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    for module in "lab.experiment", "pages.lesson.experiment":
        monkeypatch.setattr(f"fishlab.{module}.PAGE_GAMES", 30)


def sample(name):
    return (SAMPLES / name).read_text("utf-8").split()[-1]


def half_way_through_the_investigation():
    progress = code.decode(sample("long-codes-v3.txt"))
    started = Student(BEGUN_IN).work_until("investigate").progress
    started.answers["investigate"].investigations = progress.answers["investigate"].investigations
    return started


def test_an_investigation_carries_on_and_only_its_earlier_test_is_marked():
    before = half_way_through_the_investigation()
    student = Student(BEGUN_IN, kept=code.encode(before))
    student.investigate()
    earlier, again = student.answers["investigate"].investigations
    assert [earlier] == before.answers["investigate"].investigations
    assert (earlier.outcome.method, again.outcome.method) == (1, 2)
    new, old = student.text.split("Test 1:", 1)
    assert (CAUTION in new, CAUTION in old) == (False, True)


def test_the_dashboard_does_not_pool_trials_by_two_methods(tmp_path):
    new = Student(STORM_COAST).work_until("hand-in")
    old = code.decode(new.kept)
    old.alias, old.answers["experiment"].trial.tenths = "Calm Tern 234567", (400, -40, -50, -30)
    teacher = Teacher(tmp_path, content=OWN_LESSONS)
    teacher.upload("form.csv", form([new.kept, code.encode(old)]), "work")
    teacher.press("tab", "games")
    assert f"{CAUTION}) 1 −10% 1 of 1" in teacher.text
    assert "Overfishing 1 −" in teacher.text


def test_the_version_4_sample_opens_whole():
    kept = sample("experiments-code-v4.txt")
    student = Student(BEGUN_IN, kept=kept)
    tests = student.answers["investigate"].investigations
    assert [(one.outcome.method, one.effect.control) for one in tests] == [(1, 25.9), (2, 22.1)]
    assert code.decode(student.kept) == code.decode(kept)
