"""Measurements from real seas. They sit on sand-coloured paper, which no game chart has."""

from dataclasses import dataclass

from fishlab.charts.curves import Chart
from fishlab.charts.style import INK, SYMBOLS, Spec, layout
from fishlab.content.explorer import measurements, records
from fishlab.lab.heat_stress import BLEACHING_LIKELY, DEATHS_LIKELY, degree_heating_weeks
from fishlab.words.english import counted

_PAPER = {"paper_bgcolor": "#fff8e6", "plot_bgcolor": "#fff8e6"}
_COLOURS = {
    "Northern": "#b3261e",
    "Central": "#8a6d00",
    "Southern": "#17689a",
    "Station ALOHA": INK,
}
_HABITATS = {"Outer reef": ("#17689a", "circle"), "Back reef": ("#b3261e", "square")}
# The column, the line's dash and the ending of the marker's symbol.
_COVERS = {
    "coral": ("coral_cover_pct", "solid", ""),
    "seaweed": ("seaweed_cover_pct", "dot", "-open"),
}
# The year and value columns, and the value's name.
_SERIES = {
    "coral": ("report_year", "hard_coral_pct", "Hard coral cover (%)"),
    "starfish": ("report_year", "cots_per_tow", "Starfish per tow"),
    "heat": ("year", "mean_peak_dhw", "Peak DHW (°C-weeks)"),
    "ph": ("year", "ph", "pH"),
}
_WEEKS_SHOWN = 26


@dataclass(frozen=True)
class _Line:
    name: str
    by_year: dict[int, float]
    colour: str
    symbol: str
    dash: str = "solid"


def measured(name: str) -> Chart:
    if name == "moorea":
        return moorea("Cover (%)", *_COVERS)
    year, column, unit = _SERIES[name]
    places: dict[str, dict[int, float]] = {}
    for row in measurements(records()[name].table):
        by_year = places.setdefault(row.get("region", "Station ALOHA"), {})
        by_year[int(row[year])] = float(row[column])
    in_order = [place for place in _COLOURS if place in places]
    lines = [
        _Line(place, places[place], _COLOURS[place], symbol)
        for place, symbol in zip(in_order, SYMBOLS, strict=False)
    ]
    frame = layout("Year", unit, **_PAPER, **(_thresholds() if name == "heat" else {}))
    if name == "ph":
        frame["yaxis"]["rangemode"] = "normal"
    return _by_year(unit, lines, frame)


def moorea(unit: str, *covers: str) -> Chart:
    """`covers` are "coral", "seaweed" or both."""
    rows, lines = measurements(records()["moorea"].table), []
    for habitat, (colour, symbol) in _HABITATS.items():
        for cover in covers:
            column, dash, fill = _COVERS[cover]
            by_year = {int(r["year"]): float(r[column]) for r in rows if r["habitat"] == habitat}
            name = f"{habitat}: {cover}" if covers[1:] else habitat
            lines.append(_Line(name, by_year, colour, symbol + fill, dash))
    frame = layout("Year", unit, **_PAPER)
    frame["yaxis"]["range"] = [0, 100]
    return _by_year(unit, lines, frame)


def _by_year(title: str, lines: list[_Line], frame: Spec) -> Chart:
    surveyed = [year for line in lines for year in line.by_year]
    years = list(range(min(surveyed), max(surveyed) + 1))
    traces = [
        {
            "name": line.name,
            "x": years,
            # None leaves a gap where there was no survey.
            "y": [line.by_year.get(year) for year in years],
            "mode": "lines+markers",
            "line": {"color": line.colour, "dash": line.dash},
            "marker": {"symbol": line.symbol, "size": 7},
            "cliponaxis": False,
        }
        for line in lines
    ]
    rows: list[list[str | int]] = [
        [year, *(str(line.by_year.get(year, "no data")) for line in lines)] for year in years
    ]
    header = ["Year", *(line.name for line in lines)]
    spec = {"data": traces, "layout": frame}
    return Chart(title, spec, f"{years[0]} to {years[-1]}.", header, rows)


def warm_spell(degrees: float, weeks: int) -> Chart:
    days = [degrees if day < 7 * weeks else 0 for day in range(7 * _WEEKS_SHOWN)]
    stress = [0, *(round(value, 2) for value in degree_heating_weeks(days)[6::7])]
    peak = max(stress)
    risk = (
        "coral deaths are likely"
        if peak >= DEATHS_LIKELY
        else "bleaching is likely"
        if peak >= BLEACHING_LIKELY
        else "below the level at which bleaching is likely"
    )
    frame = layout("Week", "DHW (°C-weeks)", **_PAPER, **_thresholds())
    frame["yaxis"]["range"] = [0, max(12, peak + 1)]
    trace = {"y": stress, "mode": "lines", "fill": "tozeroy", "line": {"color": "#b3261e"}}
    rows: list[list[str | int]] = [[week, f"{value:g}"] for week, value in enumerate(stress)]
    summary = f"It peaks at {peak:g} DHW: {risk}."
    title = f"Heat stress from {counted(weeks, 'week')} at {degrees:g} °C above"
    return Chart(title, {"data": [trace], "layout": frame}, summary, ["Week", "DHW"], rows)


def _thresholds() -> Spec:
    levels = {BLEACHING_LIKELY: "Bleaching likely", DEATHS_LIKELY: "Deaths likely"}
    across = {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "line": {"dash": "dash", "width": 1},
    }
    label = {"textposition": "start", "yanchor": "bottom"}
    return {
        "shapes": [
            {**across, "y0": y, "y1": y, "label": {"text": text, **label}}
            for y, text in levels.items()
        ]
    }
