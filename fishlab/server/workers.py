"""Students' heavy work, done in other processes so that it holds nobody up."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from typing import Any

import psutil

from fishlab.pages.background import Arguments, Background, T
from fishlab.refusal import Refusal

MAX_JOB_SECONDS = 20
_PROCESSES = min(4, os.cpu_count() or 1)
_MOST_WAITING = 1000
# Enough for every experiment of a lesson. Each holds about 0.4 MB.
_REMEMBERED = 64


class Workers(Background):
    """Experiments have processes of their own, so that a bot's turn never waits behind them."""

    most_moves = 10_000

    def __init__(self) -> None:
        self._awaited = _Queue(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
        self._polled = _Queue(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        self._started: dict[bytes, Future[Any]] = {}
        self._lock = threading.Lock()

    def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        result: T = self._awaited.submit(pickle.dumps((job, arguments))).result()
        return result

    def start(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
        """A class has one seed, so those who pick the same threat share their games."""
        key = sha256(request := pickle.dumps((job, arguments))).digest()
        with self._lock:
            future = self._started.pop(key, None)
            if future is None or (future.done() and future.exception()):
                future = self._polled.submit(request)
            self._started[key] = future
            if len(self._started) > _REMEMBERED:
                del self._started[next(iter(self._started))]
        return future

    def stop(self) -> None:
        for queue in self._awaited, self._polled:
            queue.stop()


class _Queue:
    """Jobs in the order they came. Each of its threads tends one process, started when needed."""

    def __init__(self, priority: int) -> None:
        self._priority = priority
        self._threads = ThreadPoolExecutor(_PROCESSES)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._places = threading.Semaphore(_MOST_WAITING)

    def submit(self, request: bytes) -> Future[Any]:
        if not self._places.acquire(blocking=False):
            raise RuntimeError(f"The server has {_MOST_WAITING:,} jobs waiting already.")
        future = self._threads.submit(self._ask, request)
        future.add_done_callback(lambda _: self._places.release())
        return future

    def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes.copy().values():
            process.kill()

    def _ask(self, request: bytes) -> Any:
        process = self._own_process()
        assert process.stdin and process.stdout  # noqa: PT018
        (limit := threading.Timer(MAX_JOB_SECONDS, process.kill)).start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            outcome = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            process.kill()
            process.wait()
            raise RuntimeError(f"A job crashed, or took over {MAX_JOB_SECONDS} seconds.") from None
        finally:
            limit.cancel()
        if isinstance(outcome, Refusal | RuntimeError):
            raise outcome
        return outcome

    def _own_process(self) -> "subprocess.Popen[bytes]":
        process = self._processes.get(threading.get_ident())
        if process is None or process.poll() is not None:
            command = [sys.executable, "-P", "-m", "fishlab.server.worker"]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._processes[threading.get_ident()] = process
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(self._priority)
        return process
