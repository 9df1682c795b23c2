"""Files that are built to be slow, beside a usual import. Each is a whole run of the command."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fishlab.classroom.demo import demo_export
from fishlab.content.lessons import FIRST_LESSON
from fishlab.learning.catalogue import Catalogue
from harness.heavy_inputs import EDITIONS, IMPORTS, SAVES, as_bytes

# The child reports on itself, since a forked child's peak would include this process's memory.
_MEASURED = """
import atexit, re, sys, time, fishlab, fishlab.cli
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(time.process_time(), peak()))
if sys.argv[1] == "load":
    fishlab.Game.from_json(open(sys.argv[2]).read())
fishlab.cli.main()
"""


def cost(command: str, content: bytes) -> tuple[float, float]:
    """Seconds of CPU, and peak megabytes."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "file").write_bytes(content)
        run = subprocess.run([sys.executable, "-c", _MEASURED, command, path], capture_output=True)
    seconds, kilobytes = run.stdout.split()[-2:]
    return float(seconds), int(kilobytes) / 1000


if __name__ == "__main__":
    usual = demo_export(Catalogue().lesson(FIRST_LESSON), 150, seed=1).encode()
    baseline, megabytes = cost("report", usual)
    print("| Input | CPU s | Times the usual | Peak MB |\n|---|---|---|---|")
    print(f"| A usual import, of 150 codes | {baseline:.2f} | 1.0 | {megabytes:.0f} |")
    for command, inputs in ("simulate", EDITIONS), ("load", SAVES), ("report", IMPORTS):
        for name, (make, _) in inputs.items():
            seconds, megabytes = cost(command, as_bytes(make))
            print(f"| {name} | {seconds:.2f} | {seconds / baseline:.1f} | {megabytes:.0f} |")
