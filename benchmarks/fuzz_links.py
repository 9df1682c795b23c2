"""Opens odd links on a student's page for a while, under a cap on memory and on each link's time.

python -m benchmarks.fuzz_links [SECONDS] [FIRST_SEED]
"""

import logging
import resource
import signal
import sys
import time
from collections import Counter
from itertools import count

from harness.odd_links import outcome

MEGABYTES, SECONDS_EACH = 1024, 5


def main(seconds: int = 600, first_seed: int = 0) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))
    logging.disable()
    outcomes, slowest = Counter[str](), (0.0, 0)
    for seed in count(first_seed):
        if (start := time.process_time()) > seconds:
            break
        # Nothing handles this signal, so a link that takes too long ends the run.
        signal.setitimer(signal.ITIMER_PROF, SECONDS_EACH)
        try:
            found = outcome(seed)
        except Exception as error:
            found = repr(error)[:200]
        outcomes[found] += 1
        slowest = max(slowest, (time.process_time() - start, seed))
        if outcomes[found] == 1:
            print(f"seed {seed}: {found}", flush=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{dict(outcomes)}; slowest {slowest[0]:.2f} s (seed {slowest[1]}); peak {peak:.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
