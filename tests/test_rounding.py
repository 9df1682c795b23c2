from fractions import Fraction

from fishlab.classroom.batch.report import Batch
from fishlab.classroom.rounding import formatted, percent
from harness.classes import QUESTIONS, code_of, form


def test_every_half_percent_goes_up_however_it_was_added_up():
    for students in range(1, 41):
        for right in range(9 * students + 1):
            scores = [100 * min(9, max(0, right - 9 * n)) / 9 for n in range(students)]
            exact = Fraction(100 * right, 9 * students)
            assert percent(sum(scores) / students) == f"{int(exact + Fraction(1, 2))}%"


def test_a_change_of_nothing_has_no_minus_sign():
    assert [formatted(one, "{:+.1f}") for one in (-1e-15, -6.25, 6.25)] == ["+0.0", "-6.3", "+6.3"]


def test_the_report_rounds_a_half_up():
    codes = [code_of(n, 0, QUESTIONS * (n == 0)) for n in range(8)]
    text = Batch([("form.csv", form(codes))]).as_text()
    assert ("went from 0% to 13%" in text, "to 12%" in text) == (True, False)
