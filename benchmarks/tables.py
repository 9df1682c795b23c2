"""How soon a move reaches the rest of its table, with forty tables at play and with one."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random, choice
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Barrier

import psutil

from benchmarks.class_server import megabytes
from harness.remote import RemoteStudent, class_server, joined
from harness.servers import Fishlab
from harness.student import UNIT
from harness.tables import PROTECTING, join_by_word, look

LESSON = UNIT["reef-under-pressure"]
TABLES, SEATS = 40, 4
# Before each decision, even to end a turn.
THINKING_SECONDS = 2, 6

Players = list[RemoteStudent]
Seating = Callable[[Fishlab, str], RemoteStudent]


def in_free_play(server: Fishlab, word: str) -> RemoteStudent:
    return RemoteStudent(server.url, joined(server, "Student"), f"/table/{word}")


def in_the_lesson(server: Fishlab, word: str) -> RemoteStudent:
    student = RemoteStudent(server.url, joined(server, "Student"), lesson=LESSON)
    join_by_word(student.work_until("play"), word)
    return student


def think(players: Players, seconds: float) -> None:
    """Meanwhile one of them polls, which is no less often than their four browsers would."""
    time.sleep(seconds / 2)
    choice(players).send(type="poll")
    time.sleep(seconds / 2)


def timed_move(mover: RemoteStudent, others: Players) -> float:
    """Until the last of the others has it."""
    start = time.perf_counter()
    mover.press("choose", PROTECTING(mover.options))
    for other in others:
        other.hear()
    return 1000 * (time.perf_counter() - start)


def whole_game(players: Players, luck: Random, ready: Barrier) -> list[float]:
    # A table alone has nobody to queue behind, so it need not take its time.
    pace = 1 if ready.parties > 1 else 0.1
    waits = []
    ready.wait()
    while mover := next((one for one in players if one.options), None):
        think(players, pace * luck.uniform(*THINKING_SECONDS))
        waits.append(timed_move(mover, [one for one in players if one is not mover]))
    return waits


def measure(label: str, seat: Seating, tables: int) -> None:
    with TemporaryDirectory() as folder, class_server(Path(folder), assign=LESSON.id) as server:
        groups = [[seat(server, f"table{n}") for _ in range(SEATS)] for n in range(tables)]
        for players in groups:
            players[0].press("start-table")
            look(players)
        process, ready = psutil.Process(server.process.pid), Barrier(tables)
        process.cpu_percent()
        with ThreadPoolExecutor(tables) as threads:
            games = threads.map(lambda n: whole_game(groups[n], Random(n), ready), range(tables))
            waits = [wait for game in games for wait in game]
        print(
            f"| {label} | {tables} | {len(waits)} | {median(waits):.0f}"
            f" | {quantiles(waits, n=20)[-1]:.0f} | {megabytes([process]):.0f}"
            f" | {process.cpu_percent():.0f}% |",
            flush=True,
        )


if __name__ == "__main__":
    print("| Game | Tables | Moves | Median ms | 95th percentile ms | MB | Of one core |")
    for name, seating in ("Free play", in_free_play), ("Lesson 3", in_the_lesson):
        for count in 1, TABLES:
            measure(name, seating, count)
