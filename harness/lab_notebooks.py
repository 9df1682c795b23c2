"""Lab notebooks for the tests and the benchmarks."""

from msgspec.structs import replace

from fishlab.content.editions import load_edition, shipped_edition
from fishlab.lab.experiment import Experiment, scaled
from fishlab.learning.findings import Finding
from fishlab.learning.lab_notebook import MAX_FINDINGS, LabNotebook


def small_run() -> Experiment:
    edition = load_edition(shipped_edition("classroom"))
    run = Experiment(edition, scaled(edition, {"heat": 3}), games=30)
    run.advance()
    return run


def full_notebook(note: str = "The fish fell, as I expected. " * 4) -> LabNotebook:
    """Every finding has three pairs of curves."""
    finding = Finding.of(small_run(), "Classroom", "Marine heatwaves ×3", note=note)
    curves = dict.fromkeys(["population", "coral", "grazers"], finding.curves["population"])
    return LabNotebook(
        findings=[replace(finding, seed=seed, curves=curves) for seed in range(MAX_FINDINGS)]
    )
