"""A chart as inline SVG, for a file with no scripts, or a page that cannot wait for Plotly.

It reads the part of a Plotly spec that our charts of numbers against numbers use: lines, markers,
gaps, dashes, fills, level lines, events, labels, the legend and the axes' titles, ranges and
named ticks.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape, unescape
from itertools import groupby
from math import ceil, floor, log10

from fishlab.charts.curves import Chart
from fishlab.charts.style import INK, Spec

_PLOT_HEIGHT = 190
_LEFT, _RIGHT, _BELOW = 54, 18, 42
_LEGEND_LEFT, _LEGEND_ROW, _SWATCH, _LETTER = 10, 20, 26, 7
# Above the plot, for the marks of events, which are on an axis of their own.
_STRIP = 14
_ROOM_FOR_A_TICK = {"across": 38, "up": 24}
# A power of ten much below it is zero.
_FINEST_TICK = 1e-300
_DASHES = {"solid": None, "dot": "2 4", "dash": "8 5"}
# Around the origin, two units across.
SHAPES = {
    "circle": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z",
    "square": "M-1-1h2v2h-2z",
    "diamond": "M0-1.3 1.3 0 0 1.3-1.3 0z",
    "star": "M0-1.4 .3-.4 1.3-.4 .5 .2 .8 1.1 0 .5-.8 1.1-.5 .2-1.3-.4-.3-.4z",
    "triangle-up": "M-1 .7 0-1 1 .7z",
    "triangle-down": "M-1-.7 0 1 1-.7z",
    "triangle-right": "M-.7-1 1 0-.7 1z",
    "triangle-left": "M.7-1-1 0 .7 1z",
}

Point = tuple[float, float]


@dataclass
class _Axis:
    low: float
    high: float
    # Where those are in the picture.
    start: float
    end: float
    # Whether a tick between two whole numbers would mean nothing, as with years.
    is_whole: bool = False

    @classmethod
    def fitting(cls, values: list[float], settings: Spec, start: float, end: float) -> "_Axis":
        if "range" in settings:
            low, high = settings["range"]
            return cls(low, high, start, end)
        from_zero = settings.get("rangemode") == "tozero" or not values
        low, high = (pick([*values, 0] if from_zero else values) for pick in (min, max))
        room = (high - low) / 25 or 1
        return cls(low if from_zero and not low else low - room, high + room, start, end)

    def place(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[float]:
        room = _ROOM_FOR_A_TICK["across" if self.end > self.start else "up"]
        least = (self.high - self.low) * room / abs(self.end - self.start)
        least = max(least, self.is_whole, _FINEST_TICK)
        power = 10.0 ** floor(log10(least))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
        return [n * step for n in range(ceil(self.low / step), floor(self.high / step + 1e-9) + 1)]


def can_draw(chart: Chart) -> bool:
    return all("mode" in trace for trace in chart.spec["data"])


def svg(chart: Chart, width: int = 560) -> str:
    """Everything in it is escaped. Its text alternative is the chart's title and summary."""
    traces, frame = chart.spec["data"], chart.spec["layout"]
    legend, top = _legend(traces if frame.get("showlegend", True) else [], width)
    curves = [trace for trace in traces if "yaxis" not in trace]
    top += _STRIP * (len(curves) < len(traces))
    points = [point for trace in curves for run in _runs(trace) for point in run]
    levels = frame.get("shapes", [])
    heights = [point[1] for point in points] + [level["y0"] for level in levels]
    has_axes = frame["xaxis"].get("visible", True)
    left, below = (_LEFT, _BELOW) if has_axes else (_RIGHT, _RIGHT)
    x = _Axis.fitting([point[0] for point in points], frame["xaxis"], left, width - _RIGHT)
    y = _Axis.fitting(heights, frame["yaxis"], top + _PLOT_HEIGHT, top)
    x.is_whole = all(point[0] % 1 == 0 for point in points)
    strip = _Axis(-1, 1, top - _STRIP / 2, top - _STRIP / 2)
    parts = [
        _tag("rect", width="100%", height="100%", fill=frame["paper_bgcolor"]),
        *(_axes(x, y, frame) if has_axes else ()),
        *(part for level in levels for part in _level(level, x, y)),
        *(part for trace in traces for part in _trace(trace, x, strip if "yaxis" in trace else y)),
        *legend,
    ]
    return _tag(
        "svg",
        "".join(parts),
        viewBox=f"0 0 {width} {y.start + below}",
        role="img",
        aria_label=f"{chart.title}. {chart.summary}",
        font_family="Arial, sans-serif",
        font_size=13,
        fill=INK,
    )


def _runs(trace: Spec) -> list[list[Point]]:
    """The stretches between gaps."""
    points = zip(trace.get("x", range(len(trace["y"]))), trace["y"], strict=True)
    return [list(run) for is_gap, run in groupby(points, lambda xy: None in xy) if not is_gap]


def _axes(x: _Axis, y: _Axis, frame: Spec) -> Iterator[str]:
    named = zip(*(frame["xaxis"].get(key, ()) for key in ("tickvals", "ticktext")), strict=True)
    across = dict(named) or {tick: f"{tick:.10g}" for tick in x.ticks()}
    grid = [f"M{x.place(tick)} {y.start}V{y.end}" for tick in across]
    grid += [f"M{x.start} {y.place(tick)}H{x.end}" for tick in y.ticks()]
    yield _tag("path", d="".join(grid), stroke=frame["xaxis"]["gridcolor"])
    for tick, words in across.items():
        yield _text(words, x.place(tick), y.start + 17, "middle")
    for tick in y.ticks():
        yield _text(f"{tick:.10g}", x.start - 6, y.place(tick) + 4, "end")
    yield _text(frame["xaxis"]["title"]["text"], (x.start + x.end) / 2, y.start + 36, "middle")
    upright = _text(frame["yaxis"]["title"]["text"], -(y.start + y.end) / 2, 16, "middle")
    yield _tag("g", upright, transform="rotate(-90)")


def _level(shape: Spec, x: _Axis, y: _Axis) -> Iterator[str]:
    height = y.place(shape["y0"])
    yield _line([(x.start, height), (x.end, height)], shape)
    yield _text(shape["label"]["text"], x.start + 4, height - 4)


def _trace(trace: Spec, x: _Axis, y: _Axis) -> Iterator[str]:
    for run in _runs(trace):
        placed = [(x.place(across), y.place(up)) for across, up in run]
        if fill := trace.get("fill"):
            zero = y.place(0)
            base = [(placed[-1][0], zero), (placed[0][0], zero)] if fill == "tozeroy" else []
            yield _band(placed + base, trace)
        if "lines" in trace["mode"]:
            yield _line(placed, trace)
        if "markers" in trace["mode"]:
            yield from (_marker(point, trace) for point in placed)
        if trace["mode"] == "text":
            for words, (across, up) in zip(trace["text"], placed, strict=True):
                yield _text(words, across, up + 4, "middle")


def _legend(traces: list[Spec], room: int) -> tuple[list[str], int]:
    """Also gives the height that it takes."""
    parts: list[str] = []
    x, y = _LEGEND_LEFT, 14
    for trace in traces:
        if not ("name" in trace and trace.get("showlegend", True) and _runs(trace)):
            continue
        width = _SWATCH + 18 + _LETTER * len(unescape(trace["name"]))
        if parts and x + width > room:
            x, y = _LEGEND_LEFT, y + _LEGEND_ROW
        end = x + _SWATCH
        if "fill" in trace:
            parts.append(_band([(x, y - 5), (end, y - 5), (end, y + 5), (x, y + 5)], trace))
        if "lines" in trace["mode"]:
            parts.append(_line([(x, y), (end, y)], trace))
        if "markers" in trace["mode"]:
            parts.append(_marker((x + _SWATCH / 2, y), trace))
        parts.append(_text(trace["name"], end + 5, y + 4))
        x += width
    return parts, y + _LEGEND_ROW if parts else y


def _line(points: list[Point], trace: Spec) -> str:
    style = trace.get("line", {})
    return _tag(
        "polyline",
        points=_listed(points),
        fill="none",
        stroke=_colour(trace),
        stroke_width=style.get("width", 2),
        stroke_dasharray=_DASHES[style.get("dash", "solid")],
        stroke_linejoin="round",
    )


def _band(points: list[Point], trace: Spec) -> str:
    own = trace.get("fillcolor")
    opacity = None if own else 0.4
    return _tag("polygon", points=_listed(points), fill=own or _colour(trace), fill_opacity=opacity)


def _marker(point: Point, trace: Spec) -> str:
    style = trace.get("marker", {})
    symbol, radius = style.get("symbol", "circle"), style.get("size", 6) / 2
    colour = style.get("color", _colour(trace))
    return _tag(
        "path",
        d=SHAPES[symbol.removesuffix("-open")],
        transform=f"translate({_listed([point])}) scale({radius:g})",
        fill="none" if symbol.endswith("-open") else colour,
        stroke=colour,
        stroke_width=round(1.2 / radius, 2),
    )


def _colour(trace: Spec) -> str:
    return str(trace.get("line", {}).get("color", INK))


def _listed(points: list[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _text(words: str, x: float, y: float, anchor: str | None = None) -> str:
    """Words in a spec may have been escaped for Plotly already."""
    return _tag("text", escape(unescape(words)), x=round(x, 1), y=round(y, 1), text_anchor=anchor)


def _tag(name: str, inside: str = "", **attributes: object) -> str:
    given = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{given}>{inside}</{name}>" if inside else f"<{name}{given}/>"
