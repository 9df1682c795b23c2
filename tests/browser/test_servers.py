import subprocess
import sys

import psutil
import pytest

from harness import servers
from harness.servers import serving, wait_until

DEAF_SERVER = """\
import signal, socket, subprocess, sys, time
signal.signal(getattr(signal, "SIGBREAK", signal.SIGTERM), signal.SIG_IGN)
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session=True)
listener = socket.create_server(("127.0.0.1", {port}))
time.sleep(60)"""


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_another_program_that_will_not_stop_is_ended_with_its_children():
    with serving(sys.executable, "-c", DEAF_SERVER, is_ours=False) as server:
        *_, child = psutil.Process(server.process.pid).children(recursive=True)
    assert server.process.poll() is not None
    wait_until(lambda: has_ended(child), seconds=10)


def test_our_own_server_fails_its_test_if_it_will_not_stop(monkeypatch):
    monkeypatch.setattr(servers, "SECONDS_TO_STOP", 0.2)
    with (
        pytest.raises(subprocess.TimeoutExpired),
        serving(sys.executable, "-c", DEAF_SERVER) as server,
    ):
        pass
    assert server.process.poll() is not None
