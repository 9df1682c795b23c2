"""A game's charts, as a page shows them."""

from fishlab.charts.curves import Chart
from fishlab.charts.style import Spec

# Those that are drawn during a game.
LIVE_CHARTS = ("population", "energy")


def specs_of(charts: dict[str, Chart], is_live: bool = False) -> dict[str, Spec]:
    return {name: _trimmed(name, chart.spec, is_live) for name, chart in charts.items()}


def _trimmed(name: str, spec: Spec, is_live: bool) -> Spec:
    """The page has one key for species and events, which leaves the curves more room."""
    for trace in spec["data"]:
        if name in LIVE_CHARTS or trace.get("legendgroup") == "events":
            trace["showlegend"] = False
    if is_live:
        # Fixed margins spare Plotly a second pass on every move.
        layout = spec["layout"]
        layout |= {"showlegend": False, "margin": {"l": 26, "r": 4, "t": 6, "b": 18}}
        for axis in "xaxis", "yaxis":
            layout[axis] |= {"title": None, "automargin": False}
    return spec
