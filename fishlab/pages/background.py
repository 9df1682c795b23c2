"""Where a page's heavy work is done. A job is a module's function, of arguments that pickle."""

from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Background:
    """This one does each job at once. A host that many students share uses other processes."""

    # The longest game that a page may hold.
    most_moves: float = inf

    def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """For a result that the page cannot go on without."""
        return job(*arguments)

    def start(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
        """For one that it will poll for. Others who ask the same may be given the same object."""
        future: Future[T] = Future()
        future.set_result(job(*arguments))
        return future


AT_ONCE = Background()
