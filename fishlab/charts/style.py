"""The colours, lines and layout that every chart shares."""

from collections.abc import Iterable
from html import escape
from typing import Any

Spec = dict[str, Any]

INK = "#12303f"
SPECIES_COLOURS = {
    "purple": "#7444b8",
    "orange": "#b9540a",
    "green": "#2a7a3b",
    "turquoise": "#077a88",
}
RESOURCE_COLOURS = {"water": "#2b8fd6", "coral": "#e0485a", "food": "#4a9335", "warmth": "#e07a16"}
GRAZER_COLOUR = "#8a6d00"
# An experiment's two arms.
CONTROL, TREATED = "#5b7481", "#c0392b"
# The width of the viewer's own line.
BOLD = 3.5
# Lines differ in shape as well as colour.
SYMBOLS = ("circle", "square", "diamond", "star")


def plain(text: str) -> str:
    """Plotly would read tags in it."""
    return escape(text, quote=False)


def with_larger_text(part: Any, times: float, is_font: bool = False) -> Any:
    """A copy of a spec, or of any part of one."""
    if isinstance(part, list):
        return [with_larger_text(one, times) for one in part]
    if not isinstance(part, dict):
        return part
    copy = {key: with_larger_text(one, times, key.endswith("font")) for key, one in part.items()}
    return copy | {"size": copy["size"] * times} if is_font and "size" in copy else copy


def curve(
    name: str,
    y: Iterable[float | None],
    color: str,
    dash: str = "solid",
    symbol: str = "",
    width: float = 2,
    **more: Any,
) -> Spec:
    """None in `y` leaves a gap. `more` is the rest of Plotly's trace, such as `x`."""
    line = {"color": color, "dash": dash, "width": width}
    trace = {"type": "scatter", "name": plain(name), "y": list(y), "mode": "lines", "line": line}
    if symbol:
        trace |= {"mode": "lines+markers", "marker": {"symbol": symbol, "size": 7}}
    return trace | more


def level(y: float, text: str, line: Spec, **label: Any) -> Spec:
    """A labeled line right across a chart."""
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y}
    return across | {"line": line, "label": {"text": text, "textposition": "start", **label}}


def layout(x_title: str, y_title: str, **extra: Any) -> Spec:
    axis = {"gridcolor": "#e3ebec", "zeroline": False, "fixedrange": True, "automargin": True}
    return {
        "font": {
            "family": "Roboto, Segoe UI, Helvetica Neue, Arial, sans-serif",
            "size": 12,
            "color": INK,
        },
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "hovermode": "closest",
        "xaxis": {**axis, "title": {"text": plain(x_title), "standoff": 4}},
        "yaxis": {**axis, "title": {"text": plain(y_title), "standoff": 4}, "rangemode": "tozero"},
        **extra,
    }
