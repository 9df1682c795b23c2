"""From a form export to a stored class, its summary and its grades page, as the class grows."""

import csv
import gc
import time
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from fishlab.classroom.cohorts import cohorts
from fishlab.classroom.demo import demo_attempts, demo_export
from fishlab.classroom.forms import read_rows
from fishlab.classroom.intake import take_in
from fishlab.classroom.library import Library
from fishlab.classroom.report import Report
from fishlab.classroom.store import Store
from fishlab.content.csv_out import verbatim_csv
from fishlab.content.lessons import FIRST_LESSON
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.teacher.page import TeacherPage
from tests.visitor import Visitor


def whole_import(export: str) -> float:
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        store, library = Store(Path(folder)), Library()
        take_in(read_rows([("export.csv", export.encode())]), store, library)
        Report(cohorts(store, library, None)[0]).as_text()
        return time.perf_counter() - start


def decoding_alone(export: str) -> float:
    start = time.perf_counter()
    for row in csv.DictReader(StringIO(export)):
        code.decode(row["Progress code"])
    return time.perf_counter() - start


def grades_page(codes: list[str], is_matched: bool) -> tuple[float, int]:
    """Seconds from opening a Canvas export to its file, with names shown, and the page's bytes."""
    names = [f"Given{n} Family{n % 40}" for n in range(len(codes))]
    form = [["Name", "Code"], *zip(names, codes, strict=True)]
    listed = [
        [name if is_matched else f"Other{name}", n, f"u{n}", "A", ""]
        for n, name in enumerate(names)
    ]
    canvas: list[Sequence[object]] = [
        ["Student", "ID", "SIS Login ID", "Section", "Reef lab (1)"],
        *listed,
    ]
    teacher = Visitor(TeacherPage(Store(), Catalogue(), shared_at="no demo class"))
    teacher.upload("form.csv", verbatim_csv(form).encode(), "work")
    teacher.act("tab", "grades")
    teacher.act("names")
    gc.collect()
    start = time.perf_counter()
    teacher.upload("canvas.csv", verbatim_csv(canvas).encode(), "canvas")
    teacher.download("download-grades", "canvas")
    seconds = time.perf_counter() - start
    return seconds, len(teacher.html.encode())


if __name__ == "__main__":
    print("| Codes | Import s | Decoding alone s |\n|---|---|---|")
    for students in 150, 1500:
        text = demo_export(Catalogue().lesson(FIRST_LESSON), students, seed=1)
        times = [median(run(text) for _ in range(5)) for run in (whole_import, decoding_alone)]
        print(f"| {students} | {times[0]:.2f} | {times[1]:.2f} |")
    print("\n| Students | Matched | Grades s | Page kB |\n|---|---|---|---|")
    attempts = demo_attempts(Catalogue().lesson(FIRST_LESSON), 500, seed=1)
    codes = [code.encode(attempt.progress) for attempt in attempts]
    for is_matched in True, False:
        for students in 50, 500:
            runs = [grades_page(codes[:students], is_matched) for _ in range(5)]
            seconds, who = median(taken for taken, _ in runs), "All" if is_matched else "None"
            print(f"| {students} | {who} | {seconds:.3f} | {runs[0][1] / 1000:.0f} |")
