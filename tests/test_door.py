"""Who gets into a server: its port, its folder, its sockets and its codes."""

import asyncio
import errno
import shutil
import signal
import socket
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.records.database import FILE_NAME
from fishlab.classroom.records.store import Store
from fishlab.refusal import Refusal
from fishlab.server import door, guesses
from fishlab.server.guesses import Guesses, TooManyTriesError
from harness.remote import (
    Kernel,
    RemoteStudent,
    class_server,
    joined,
    new_session,
    open_kernel_socket,
)
from harness.servers import fishlab_server, free_port


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)

    async def sleep(seconds):
        clock.now += seconds
        await asyncio.sleep(0)

    monkeypatch.setattr(guesses, "time", clock)
    monkeypatch.setattr(guesses, "asyncio", SimpleNamespace(Lock=asyncio.Lock, sleep=sleep))
    return clock


def tries(counted, outcomes, address="school"):
    """All at once."""

    async def together():
        each = (counted.judge(address, outcome.__bool__) for outcome in outcomes)
        return await asyncio.gather(*each, return_exceptions=True)

    return asyncio.run(together())


def test_guesses_are_slow_even_all_at_once_and_the_right_code_only_waits_its_turn(clock):
    counted = Guesses(at_once=10, seconds_each=2)
    assert tries(counted, [False] * 50 + [True] * 30) == [False] * 50 + [True] * 30
    assert clock.now == 2 * 41
    assert tries(counted, [False] * 10, "elsewhere") == [False] * 10
    assert clock.now == 2 * 41


def test_wrong_tries_are_forgiven_but_cannot_be_saved_up(clock):
    counted = Guesses(at_once=1, seconds_each=2)
    tries(counted, [False])
    clock.now = 1000
    tries(counted, [False] * 3)
    assert clock.now == 1004


def test_a_flood_of_guesses_is_refused(clock):
    assert isinstance(tries(Guesses(1, 1), [False] * 301)[-1], TooManyTriesError)


@pytest.mark.slow
def test_a_class_that_mistypes_behind_one_address_joins_and_a_guesser_is_slowed(tmp_path):
    with class_server(tmp_path) as server:

        def mistype(number):
            form = {"code": f"{number:06}", "name": "Ana"}
            return new_session().post(f"{server.url}/join", form).status_code

        assert {mistype(number) for number in range(3 * 32)} == {403}
        for number in range(32):
            joined(server, f"Student {number}")
        assert 429 in map(mistype, range(1000))
        joined(server, "Latecomer")


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0"), ("10.0.0.2", "0.0.0.0")],
)
def test_a_port_is_in_use_even_on_an_overlapping_address(monkeypatch, theirs, ours):
    def bind_as_windows_does(_socket, address):
        if address == (theirs, 8866):
            raise OSError(errno.EADDRINUSE, "Address already in use")

    monkeypatch.setattr(socket.socket, "bind", bind_as_windows_does)
    monkeypatch.setattr(door, "bind_sockets", lambda port, _host: port)
    monkeypatch.setattr(door, "network_addresses", lambda: ["10.0.0.2"])
    with pytest.raises(Refusal, match=r"Port 8866 .* already in use"):
        door.bind(8866, ours)
    assert door.bind(None, ours) == 8867


# Windows's select(), with a smaller limit so that few students reach it.
FEW_SOCKETS = """
import selectors
from fishlab.cli import main
from fishlab.server import door

def select(self, timeout=None, real=selectors.DefaultSelector.select):
    if len(self.get_map()) > door.MOST_SOCKETS:
        raise ValueError("too many file descriptors in select()")
    return real(self, timeout)

door.MOST_SOCKETS, selectors.DefaultSelector.select = 128, select
main()
"""


@pytest.mark.slow
def test_at_the_limit_on_sockets_a_student_is_told_and_the_rest_carry_on(tmp_path):
    with class_server(tmp_path, program=(sys.executable, "-c", FEW_SOCKETS)) as server:
        students = []
        with pytest.raises(ConnectionClosed, match="The reef is full"):
            students += (RemoteStudent(server.url, joined(server, f"S{n}")) for n in range(128))
        assert len(students) >= 30
        assert "kernelId" in new_session().get(server.teacher_link()).text

        with ExitStack() as rush, ThreadPoolExecutor() as threads:
            address = "127.0.0.1", int(server.url.rpartition(":")[2])
            for _ in range(120):
                rush.enter_context(socket.create_connection(address))
            in_line = threads.submit(new_session().get, f"{server.url}/join")
            students[0].work_until("predict")
            rush.close()
            assert in_line.result().status_code == 200

        for student in students[:15]:
            student.host.socket.close()
        RemoteStudent(server.url, joined(server, "Latecomer")).work_until("predict")


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--share", "--host", "127.0.0.1", "--lesson", "2"]])
def test_a_second_server_on_a_folder_says_where_the_first_is_and_changes_nothing(tmp_path, options):
    with class_server(tmp_path) as first:
        before = list(first.live.db.iterdump())
        command = [sys.executable, "-m", "fishlab", "serve", "--no-browser", *options]
        where = ["--data", tmp_path, "--port", str(free_port())]
        second = subprocess.run([*command, *where], capture_output=True, text=True, timeout=60)
        assert (second.returncode, f"running at {first.url}/" in second.stderr) == (1, True)
        assert list(first.live.db.iterdump()) == before
        first.process.kill()
        first.process.wait()
    with fishlab_server("--data", tmp_path) as next_one:
        assert new_session().get(f"{next_one.url}/teacher").status_code == 403


@pytest.mark.slow
def test_servers_that_run_no_class_share_a_folder_but_keep_out_a_new_key(tmp_path):
    with fishlab_server("--data", tmp_path) as first:
        with fishlab_server("--data", tmp_path) as second:
            assert new_session().get(second.teacher_link()).ok
        command = [sys.executable, "-m", "fishlab", "serve", "--no-browser", "--new-key"]
        where = ["--data", tmp_path, "--port", str(free_port())]
        third = subprocess.run([*command, *where], capture_output=True, text=True, timeout=60)
        assert (third.returncode, f"running at {first.url}/ with" in third.stderr) == (1, True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_after_a_stop_the_one_file_holds_everything(tmp_path, stop):
    with class_server(data := tmp_path / "data") as server:
        ana = RemoteStudent(server.url, joined(server, "Ana")).work_until("predict")
        new_session().get(server.teacher_link())
        server.live.db.close()
        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(60) == 0
    assert not list(data.glob("*-wal"))
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(data / FILE_NAME, copy)
    live = LiveClass(Store(copy))
    assert [*live.work_of(*live.members("Period 3")).values()] == [ana.kept]


@pytest.mark.slow
def test_a_page_that_vanishes_while_its_kernel_talks_is_no_error(faults):
    reset_on_close = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
    with fishlab_server(stdout=subprocess.DEVNULL) as server:
        session = new_session()
        kernel = Kernel(server.url, session, session.get(f"{server.url}/play").text, ())
        for _ in range(10):
            asked = [kernel.send("kernel_info_request", {}) for _ in range(100)]
            kernel.wait_for(asked[0])
            kernel.socket.socket.setsockopt(*reset_on_close)
            kernel.socket.socket.close()
            kernel.socket = open_kernel_socket(server.url, session, kernel.id)
        kernel.wait_for(kernel.send("kernel_info_request", {}))
    faults.check()
