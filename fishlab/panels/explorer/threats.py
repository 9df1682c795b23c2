"""The tabs for testing one threat, and then several together."""

from typing import Any

import msgspec

from fishlab.content.editions import load_edition, shipped_edition
from fishlab.content.explorer import threats
from fishlab.game.wording import listed
from fishlab.lab.experiment import Experiment, scaled
from fishlab.learning.lab_notebook import Finding
from fishlab.panels import running
from fishlab.panels.page import Handlers
from fishlab.refusal import Refusal

REEFS = ("classroom", "barrier-reef", "indonesia")
DIRECTIONS = {"fall": "Fall", "unclear": "Stay about the same", "rise": "Rise"}
_OPPOSITES = {"fall": "rise", "rise": "fall", "unclear": "unclear"}


class ThreatTest:
    """Alone, a prediction is about more of the threat. Combined, it is about the mix as set."""

    def __init__(self, combining: bool) -> None:
        self._combining, self._seed = combining, 1
        self._choose_reef(f":{REEFS[0]}")

    def handlers(self) -> Handlers:
        return {
            "reef": self._choose_reef,
            "threat": self._choose_threat,
            "predict": self._predict,
            "times": self._set_times,
            "run": self._start,
            "new-luck": self._new_luck,
        }

    def values(self) -> dict[str, Any]:
        return {
            **running.run_values(self.run),
            "combining": self._combining,
            "reefs": [(name, load_edition(shipped_edition(name)).name) for name in REEFS],
            "reef": self._reef,
            "edition": self._edition,
            "threats": self._threats,
            "times": self._times,
            "directions": DIRECTIONS,
            "predicted": self._predicted,
            "expected": self._expected(),
            "prediction": self._prediction(),
            "change": self._change(),
        }

    def finding(self, run: Experiment) -> Finding:
        picked = self._edition.species.get(self._predicted.get("species", ""))
        return Finding.of(
            run,
            self._edition.name,
            self._change(),
            prediction=self._prediction(),
            fish_picked=picked.short_name if picked else "",
        )

    def settings(self) -> object:
        return self._reef, self._times, self._predicted, self._seed

    def resume(self, settings: object) -> None:
        shape = tuple[str, dict[str, int], dict[str, str], int]
        reef, times, predicted, self._seed = msgspec.convert(settings, shape)
        self._choose_reef(f":{reef}")
        self._reset(times)
        self._predicted.update(predicted)
        self._launch()

    def _prediction(self) -> str:
        """What was ticked, and what follows from it if the threat was then turned off."""
        if not (expected := self._expected()):
            return ""
        if (ticked := self._predicted["direction"]) == expected:
            return DIRECTIONS[ticked]
        return f"{DIRECTIONS[ticked]} with more of this, and so to {expected} with none"

    def _change(self) -> str:
        changed = [f"{self._threats[key].name} ×{n}" for key, n in self._times.items() if n != 1]
        return listed(changed or ["No change"])

    def _expected(self) -> str:
        predicted = self._predicted.get("direction", "")
        levels = set(self._times.values())
        if not predicted or levels == {1}:
            return ""
        return _OPPOSITES[predicted] if not self._combining and levels == {0} else predicted

    def _choose_reef(self, chosen: str) -> None:
        if (name := chosen[1:]) in REEFS:
            self._reef, self._edition = name, load_edition(shipped_edition(name))
            self._threats = threats(self._edition)
            self._reset(dict.fromkeys(self._threats, 1) if self._combining else {})

    def _choose_threat(self, family: str) -> None:
        self._reset({family: 3} if family in self._threats else {})

    def _reset(self, times: dict[str, int]) -> None:
        self._times = times
        self._predicted: dict[str, str] = {}
        self.run: Experiment | None = None

    def _predict(self, value: str) -> None:
        what, choice = value.split(":")
        self._predicted[what] = choice

    def _set_times(self, value: str) -> None:
        family, times = value.split(":")
        self._times[family] = int(times)
        if self.run and self._combining:
            # The prediction was about the mix as it stood.
            self._predicted = {}
        if self.run:
            self._launch()

    def _start(self, _: str) -> None:
        if "direction" not in self._predicted:
            raise Refusal("Make a prediction first. It is not marked.")
        self._launch()

    def _new_luck(self, _: str) -> None:
        self._seed += 1
        self._launch()

    def _launch(self) -> None:
        mix = scaled(self._edition, self._times)
        self.run = running.started(Experiment(self._edition, mix, seed=self._seed))
