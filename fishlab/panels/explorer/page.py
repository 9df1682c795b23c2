"""The explorer: its tabs, the real measurements, and the lab notebook that collects findings."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from fishlab.charts import real_reefs
from fishlab.content.csv_out import spreadsheet_csv
from fishlab.content.explorer import records
from fishlab.learning.lab_notebook import (
    MAX_NOTE_CHARACTERS,
    Finding,
    LabNotebook,
    NotebookWork,
    load_notebook,
)
from fishlab.learning.writing import storable
from fishlab.panels import markup, running
from fishlab.panels.addresses import Addresses
from fishlab.panels.explorer.saving import Saving
from fishlab.panels.explorer.threats import ThreatTest
from fishlab.panels.keeper import VISITOR_VARIABLE
from fishlab.panels.page import Arrival, Download, Frame, Handlers, Kept, Page
from fishlab.panels.stage import Panel
from fishlab.refusal import Refusal

_TABS = {
    "one": "1. Test a threat",
    "combine": "2. Combine threats",
    "save": "3. Save the reef",
    "real": "4. Real reefs",
    "notebook": "Lab notebook",
}


class ExplorerPage(Page):
    slot = "explore"
    work = NotebookWork()

    def __init__(self, visitor: str = "") -> None:
        self._visitor = visitor
        self._tests: dict[str, ThreatTest | Saving] = {
            "one": ThreatTest(combining=False),
            "combine": ThreatTest(combining=True),
            "save": Saving(),
        }
        self._tab, self._record = "one", next(iter(records()))
        self._spell = {"degrees": 1.5, "weeks": 4.0}
        self._notebook = LabNotebook()
        self._problem = ""
        self._clearing = False
        self._removed: Finding | None = None

    def arrive(self, arrival: Arrival) -> None:
        self._home = arrival.paged and Addresses(arrival.path).page("home")
        with suppress(ValueError, KeyError):
            self._return_to(arrival.place)
        if stored := arrival.shelf.get(self._visitor) or arrival.shelf.get(""):
            self.restore(stored)

    def place(self) -> str:
        """An experiment that a reload cuts short is run again, with its prediction."""
        tests = self._tests.items()
        under_way = {tab: test.settings() for tab, test in tests if test.run and not test.run.done}
        return msgspec.json.encode([self._tab, under_way]).decode()

    def _return_to(self, place: str) -> None:
        tab, under_way = msgspec.json.decode(place, type=tuple[str, dict[str, Any]])
        self._tab = tab if tab in _TABS else self._tab
        for name, settings in under_way.items():
            self._tests[name].resume(settings)

    def owner_of(self, kept: str) -> str:
        return self._visitor

    def catch_up(self, shelf: Mapping[str, str]) -> bool:
        """Findings go by their ids, so a click on an older frame still means the same."""
        if stored := shelf.get(self._visitor):
            self.restore(stored)
        return False

    def kept(self) -> Kept | None:
        """A notebook that could not be opened is left in the browser as it is."""
        return None if self._problem else Kept(self._notebook.dump(), self._visitor)

    def restore(self, kept: str) -> None:
        try:
            self._notebook = load_notebook(kept)
        except ValueError as error:
            self._problem = f"{error} New findings will not be kept after a reload."
            raise Refusal(self._problem) from None

    def handlers(self) -> Handlers:
        test = self._tests.get(self._tab)
        return {
            **(test.handlers() if test else {}),
            "tab": lambda tab: setattr(self, "_tab", tab if tab in _TABS else self._tab),
            "record": lambda name: setattr(
                self, "_record", name if name in records() else self._record
            ),
            "spell": self._set_spell,
            "answer": self._answer,
            "note": self._write_note,
            "remove": self._remove,
            "put-back": self._put_back,
            "ask-to-clear": lambda asking: setattr(self, "_clearing", bool(asking)),
            "clear": self._clear,
            "download": self._download,
        }

    def poll(self) -> bool:
        if not (test := self._unfinished()) or not (run := test.run):
            return False
        running.advanced(run)
        if run.done:
            self._notebook.add(test.finding(run))
        return True

    def _unfinished(self) -> ThreatTest | Saving | None:
        """The open tab's first. A run that was left behind still reaches the notebook."""
        tests = self._tests.get(self._tab), *self._tests.values()
        return next((test for test in tests if test and test.run and not test.run.done), None)

    def render(self, part: str) -> Frame:
        test = self._tests.get(self._tab)
        values = test.values() if test else self._reading_values()
        html = markup.render(
            "explorer/threats" if isinstance(test, ThreatTest) else f"explorer/{self._tab}",
            **values,
            tabs=_TABS,
            tab=self._tab,
            notebook=self._notebook,
            home=self._home,
        )
        run = test.run if test else None
        said = str(run.effect()) if run and run.done else ""
        specs = {name: chart.spec for name, chart in values["charts"].items()}
        return Frame(html, specs, announcement=said, poll_ms=0 if self._unfinished() else None)

    def _reading_values(self) -> dict[str, Any]:
        name, spell = self._record, self._spell
        chart = (
            real_reefs.warm_spell(spell["degrees"], int(spell["weeks"]))
            if name == "dhw"
            else real_reefs.measured(name)
        )
        return {
            "records": records(),
            "name": name,
            "spell": spell,
            "charts": {f"real-{name}": chart} if self._tab == "real" else {},
            "limit": MAX_NOTE_CHARACTERS,
            "clearing": self._clearing,
            "removed": self._removed,
            "still_running": self._unfinished() is not None,
        }

    def _set_spell(self, value: str) -> None:
        name, number = value.split(":")
        self._spell[name] = float(number)

    def _answer(self, value: str) -> None:
        question, _, choice = value.rpartition(":")
        self._notebook.answers[question] = int(choice)
        self._notebook.edits += 1

    def _write_note(self, value: str) -> None:
        finding_id, _, text = value.partition(":")
        if finding := self._notebook.find(finding_id):
            finding.note = storable(text, MAX_NOTE_CHARACTERS, finding.note)
            self._notebook.edits += 1

    def _remove(self, finding_id: str) -> None:
        if finding := self._notebook.find(finding_id):
            self._notebook.findings.remove(finding)
            self._removed = finding
            self._notebook.edits += 1

    def _put_back(self, _: str) -> None:
        if self._removed:
            self._notebook.add(self._removed)
        self._removed = None

    def _clear(self, _: str) -> None:
        self._notebook, self._clearing = LabNotebook(edits=self._notebook.edits + 1), False
        self._removed = None

    def _download(self, kind: str) -> Download:
        if kind == "csv":
            return Download("lab-notebook.csv", spreadsheet_csv(self._notebook.rows()))
        report = markup.render("explorer/report", notebook=self._notebook, records=records())
        return Download("lab-report.html", report)


def explorer() -> Panel:
    return Panel(ExplorerPage(os.environ.get(VISITOR_VARIABLE, "")))
