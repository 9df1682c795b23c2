"""Starting servers on loopback, and stopping them."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeVar

import psutil

from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.records.store import Store

T = TypeVar("T")

REPOSITORY = Path(__file__).parents[1]
TOKEN = "secret-token"
SECONDS_TO_STOP = 30
# Windows can interrupt only a whole group of processes, and has no other way to ask one to stop.
CTRL_C = getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT)
PLEASE_STOP = getattr(signal, "CTRL_BREAK_EVENT", signal.SIGTERM)
OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def wait_until(condition: Callable[[], T], seconds: float = 60) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result


@dataclass
class Running:
    url: str
    process: subprocess.Popen[bytes]

    def kernels(self) -> list[psutil.Process]:
        parents = {}
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    parents[child] = child.ppid()
        # In a Windows environment, python.exe only starts the real one.
        return [one for one in parents if one.pid not in parents.values()]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is not None:
        return
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.wait()
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.kill()


@contextmanager
def serving(
    *command: object,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    port: int = 0,
    stdout: int | IO[Any] | None = None,
    is_ours: bool = True,
) -> Iterator[Running]:
    """Runs the command with a free loopback port in place of `{port}`.

    Our own server must stop when asked. Another program is killed, since how it stops is not under
    test, and JupyterLab can hang on its way out while a page is connected.
    """
    port = port or free_port()
    arguments = [str(part).replace("{port}", str(port)) for part in command]
    # Without bytecode, every kernel would compile fishlab afresh.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(env or {})}
    process = subprocess.Popen(arguments, cwd=cwd, env=env, stdout=stdout, creationflags=OWN_GROUP)

    def listening() -> bool:
        assert process.poll() is None, "the server stopped"
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listening)
        yield Running(f"http://127.0.0.1:{port}", process)
    finally:
        try:
            if is_ours:
                process.send_signal(PLEASE_STOP)
                process.wait(SECONDS_TO_STOP)
        finally:
            kill_with_children(process)


@dataclass
class Fishlab(Running):
    data: Path

    @cached_property
    def live(self) -> LiveClass:
        """Does what the teacher's page would."""
        return LiveClass(Store(self.data))

    def teacher_link(self, path: str = "/teacher") -> str:
        """Signs a browser in, and takes it to that page."""
        store = Store(self.data)
        with closing(store.db):
            return f"{self.url}{path}?key=" + LiveClass(store).secret("teacher's key")


@contextmanager
def fishlab_server(
    *options: Any, program: Sequence[object] = (sys.executable, "-m", "fishlab"), **where: Any
) -> Iterator[Fishlab]:
    """Unless it is given `--data`, it has no classes."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        options = options if "--data" in options else (*options, "--data", empty)
        command = [*program, "serve", "--no-browser", "--port", "{port}", *options]
        with serving(*command, **where) as running:
            yield Fishlab(running.url, running.process, Path(options[options.index("--data") + 1]))


def jupyter_server(
    root: Path, *options: str, python: str = sys.executable
) -> AbstractContextManager[Running]:
    """Reads its configuration from `root/.jupyter`, in place of the user's own."""
    home = root / ".jupyter"
    return serving(
        *[python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--log-level=ERROR"],
        *["--ip=127.0.0.1", "--port={port}", f"--IdentityProvider.token={TOKEN}"],
        *["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *options,
        cwd=root,
        env={"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_RUNTIME_DIR": str(home)},
        is_ours=False,
    )


def binder_server(root: Path, configured: bool = True) -> AbstractContextManager[Running]:
    """A student's server as Binder starts it: in a copy of the repository, under a prefix."""
    for folder in "lessons", "notebooks":
        shutil.copytree(REPOSITORY / folder, root / folder)
    (root / ".jupyter").mkdir()
    python = os.environ.get("FISHLAB_BINDER_PYTHON")
    if configured and not python:
        shutil.copy(REPOSITORY / "binder/jupyter_server_config.py", root / ".jupyter")
    return jupyter_server(root, "--ServerApp.base_url=/user/x/", python=python or sys.executable)
