"""What a learner has found in the explorer, as it is kept in their browser."""

import zlib
from typing import Any

import msgspec

from fishlab.content.files import versioned_json
from fishlab.lab.experiment import Effect, Experiment
from fishlab.learning.newest import Pieces

FORMAT, VERSION = "fishlab-lab-notebook", 1
MAX_FINDINGS, MAX_NOTE_CHARACTERS = 200, 600
_ABOUT = "reef", "change", "prediction", "fish_picked", "target", "games", "seed"
_FIGURES = "control", "difference", "low", "high", "percent"


def _figures(effect: Effect) -> list[float]:
    return [round(value, 2) for value in (*effect, effect.percent)]


class Finding(msgspec.Struct, forbid_unknown_fields=True):
    reef: str
    change: str
    games: int
    seed: int
    effect: Effect
    # By the name of each fish.
    species: dict[str, Effect]
    prediction: str = ""
    fish_picked: str = ""
    # The rise asked for, in percent, when saving a reef.
    target: int | None = None
    note: str = ""

    @property
    def id(self) -> str:
        """The same for the same test, in any tab and wherever it is in the list."""
        return f"{zlib.crc32(f'{self.reef} {self.change} {self.seed}'.encode()):x}"

    def as_dict(self) -> dict[str, Any]:
        """Flat, so that a list of them makes a DataFrame."""
        about = {name: getattr(self, name) for name in _ABOUT}
        return about | dict(zip(_FIGURES, _figures(self.effect), strict=True)) | {"note": self.note}

    @classmethod
    def of(cls, run: Experiment, reef: str, change: str, **aims: Any) -> "Finding":
        effect, cards = run.effect(), run.edition.species
        assert effect is not None
        species = {cards[key].short_name: one for key, one in run.species_effects().items()}
        return cls(reef, change, run.games, run.seed, effect, species, **aims)


class LabNotebook(msgspec.Struct, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    # Counts every change, so that the later of two copies can be told without a clock.
    edits: int = 0
    findings: list[Finding] = msgspec.field(default_factory=list)
    # The choice made for each question about real reefs, by "record:number".
    answers: dict[str, int] = msgspec.field(default_factory=dict)

    @property
    def is_full(self) -> bool:
        return len(self.findings) >= MAX_FINDINGS

    def find(self, finding_id: str) -> Finding | None:
        return next((one for one in self.findings if one.id == finding_id), None)

    def add(self, finding: Finding) -> None:
        """A test that is in the notebook already keeps its first prediction and its note."""
        if not (self.find(finding.id) or self.is_full):
            self.findings.append(finding)
            self.edits += 1

    def rows(self) -> list[list[object]]:
        """A row for each finding's total, and one for each of its fish."""
        rows: list[list[object]] = [[*_ABOUT, "fish", *_FIGURES, "note"]]
        for finding in self.findings:
            about = [getattr(finding, name) for name in _ABOUT]
            for fish, effect in [("All fish", finding.effect), *finding.species.items()]:
                rows.append([*about, fish, *_figures(effect), finding.note])
        return rows

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()


def load_notebook(text: str) -> LabNotebook:
    return versioned_json(text, LabNotebook, "lab notebook", FORMAT, VERSION)


class NotebookWork:
    """Its pieces, for the rule in `newest`: each finding with its note, and each answer."""

    def split(self, text: str) -> Pieces:
        notebook = load_notebook(text)
        return Pieces(
            {one.id: one for one in notebook.findings} | notebook.answers, (notebook.edits,)
        )

    def join(self, values: dict[str, Any], ahead: str, behind: str) -> str:
        findings = [value for value in values.values() if isinstance(value, Finding)]
        answers = {key: value for key, value in values.items() if isinstance(value, int)}
        edits = load_notebook(ahead).edits + 1
        return LabNotebook(edits=edits, findings=findings, answers=answers).dump()
