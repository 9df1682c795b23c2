"""Measurements from real seas. They sit on sand-coloured paper, which no game chart has."""

from fishlab.charts.curves import Chart, tabled
from fishlab.charts.style import INK, SYMBOLS, Spec, curve, layout, level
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
_THRESHOLDS = [
    level(y, text, {"dash": "dash", "width": 1}, yanchor="bottom")
    for y, text in ((BLEACHING_LIKELY, "Bleaching likely"), (DEATHS_LIKELY, "Deaths likely"))
]
_WEEKS_SHOWN = 26


def measured(name: str) -> Chart:
    if name == "moorea":
        return moorea("Cover (%)", *_COVERS)
    year, column, unit = _SERIES[name]
    rows = measurements(records()[name].table)
    years, places = _span(rows, year), dict[str, dict[int, float]]()
    for row in rows:
        by_year = places.setdefault(row.get("region", "Station ALOHA"), {})
        by_year[int(row[year])] = float(row[column])
    in_order = [place for place in _COLOURS if place in places]
    lines = [
        curve(place, map(places[place].get, years), _COLOURS[place], symbol=symbol)
        for place, symbol in zip(in_order, SYMBOLS, strict=False)
    ]
    frame = layout("Year", unit, **_PAPER, **({"shapes": _THRESHOLDS} if name == "heat" else {}))
    if name == "ph":
        frame["yaxis"]["rangemode"] = "normal"
    return _by_year(unit, years, lines, frame)


def moorea(unit: str, *covers: str) -> Chart:
    """`covers` are "coral", "seaweed" or both."""
    rows, lines = measurements(records()["moorea"].table), []
    years = _span(rows, "year")
    for habitat, (colour, symbol) in _HABITATS.items():
        for cover in covers:
            column, dash, fill = _COVERS[cover]
            by_year = {int(r["year"]): float(r[column]) for r in rows if r["habitat"] == habitat}
            name = f"{habitat}: {cover}" if covers[1:] else habitat
            lines.append(curve(name, map(by_year.get, years), colour, dash, symbol + fill))
    frame = layout("Year", unit, **_PAPER)
    frame["yaxis"]["range"] = [0, 100]
    return _by_year(unit, years, lines, frame)


def _span(rows: list[dict[str, str]], column: str) -> list[int]:
    """Every year, so that one with no survey is a gap."""
    surveyed = [int(row[column]) for row in rows]
    return list(range(min(surveyed), max(surveyed) + 1))


def _by_year(title: str, years: list[int], lines: list[Spec], frame: Spec) -> Chart:
    traces = [line | {"x": years, "cliponaxis": False} for line in lines]
    return tabled(title, f"{years[0]} to {years[-1]}.", traces, frame, gap="no data", digits="")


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
    frame = layout("Week", "DHW (°C-weeks)", **_PAPER, shapes=_THRESHOLDS)
    frame["yaxis"]["range"] = [0, max(12, peak + 1)]
    trace = {"y": stress, "mode": "lines", "fill": "tozeroy", "line": {"color": "#b3261e"}}
    rows: list[list[str | int]] = [[week, f"{value:g}"] for week, value in enumerate(stress)]
    summary = f"It peaks at {peak:g} DHW: {risk}."
    title = f"Heat stress from {counted(weeks, 'week')} at {degrees:g} °C above"
    return Chart(title, {"data": [trace], "layout": frame}, summary, ["Week", "DHW"], rows)
