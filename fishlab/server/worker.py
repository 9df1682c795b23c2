"""A process that does jobs for the class server, one at a time, until its input closes."""

import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

from fishlab.refusal import Refusal


def main() -> None:
    # Ctrl-C reaches the whole terminal. This process follows the server out instead.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(_outcome(job, arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _outcome(job: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return job(*arguments)
    except Refusal as refusal:
        return refusal
    except Exception as error:
        traceback.print_exc()
        return RuntimeError(repr(error))


if __name__ == "__main__":
    main()
