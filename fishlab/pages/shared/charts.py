"""A game's charts, as a page shows them."""

from fishlab.charts.curves import Chart, charts_of
from fishlab.charts.style import Spec
from fishlab.engine.edition import Edition
from fishlab.game.history import History
from fishlab.words import _

_LIVE = "population", "energy"
_OF_ENERGY = "energy", "ledger"
_HEADROOM = 1.15
_UNMEASURED = {"automargin": False, "ticklabeloverflow": "allow", "tickangle": 0}


def charts_shown(history: History, edition: Edition, is_live: bool) -> dict[str, Chart]:
    is_free = edition.bank and not edition.bank.charges
    return {
        name: draw(history, edition)
        for name, draw in charts_of(edition).items()
        if (name in _LIVE or not is_live) and not (is_free and name in _OF_ENERGY)
    }


def specs_of(charts: dict[str, Chart], is_live: bool = False) -> dict[str, Spec]:
    return {name: _trimmed(name, chart.spec, is_live) for name, chart in charts.items()}


def _trimmed(name: str, spec: Spec, is_live: bool) -> Spec:
    """The page has one key for species and events, which leaves the curves more room."""
    for trace in spec["data"]:
        if name in _LIVE or trace.get("legendgroup") == "events":
            trace["showlegend"] = False
    if is_live:
        _make_quick(spec)
    return spec


def _make_quick(spec: Spec) -> None:
    """For a chart that is drawn again on every move."""
    layout = spec["layout"]
    layout |= {"showlegend": False, "margin": {"l": 26, "r": 4, "t": 6, "b": 18}}
    # Otherwise Plotly would measure every label, which is half of its time.
    for axis in "xaxis", "yaxis":
        layout[axis] |= {"title": None, **_UNMEASURED}
    # The rest goes by the trace and the axis, so the events share one trace, above the lines.
    marks = [trace for trace in spec["data"] if trace.get("legendgroup") == "events"]
    top = layout["yaxis"]["range"][1] * _HEADROOM
    layout["yaxis"] |= {"domain": [0, 1], "range": [0, top]}
    del layout["yaxis2"]
    if marks:
        joined = {key: [one for mark in marks for one in mark[key]] for key in ("x", "text")}
        looks = [mark["marker"] for mark in marks for _x in mark["x"]]
        marker: Spec = {key: [look[key] for look in looks] for key in looks[0]}
        marker |= {"opacity": 1, "line": {"width": 0}}
        events = {"name": _("Events"), "yaxis": "y", "y": [top] * len(looks), "marker": marker}
        spec["data"][-len(marks) :] = [marks[0] | joined | events]
