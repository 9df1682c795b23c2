"""A whole class's games on one chart."""

from html import escape
from statistics import median
from typing import Literal

from fishlab.charts.curves import Chart
from fishlab.charts.style import SPECIES_COLOURS, SYMBOLS, Spec, layout
from fishlab.classroom.results.games import Played
from fishlab.engine.edition import Edition


def all_curves(
    games: list[Played], labels: list[str], edition: Edition, measure: Literal["points", "energy"]
) -> Chart:
    """A thin line for each student, and a thick one for the median of each species."""
    traces: list[Spec] = []
    medians: dict[str, list[float]] = {}
    longest = max(len(game.curve(measure)) for game in games)
    for (key, species), symbol in zip(edition.species.items(), SYMBOLS * 2, strict=False):
        own = [
            (g.curve(measure), who)
            for g, who in zip(games, labels, strict=True)
            if g.species == key
        ]
        if not own:
            continue
        name, colour = escape(species.short_name, quote=False), SPECIES_COLOURS[species.colour]
        # A game that ended early stays at its last value.
        middle = [median(curve[: n + 1][-1] for curve, _ in own) for n in range(longest)]
        medians[species.short_name] = middle
        shared: Spec = {"type": "scatter", "name": name, "legendgroup": key}
        # One trace with gaps, since a trace for each student would be slow to draw.
        students = {
            "x": [x for curve, _ in own for x in (*range(len(curve)), None)],
            "y": [y for curve, _ in own for y in (*curve, None)],
            "text": [escape(who, quote=False) for curve, who in own for _ in range(len(curve) + 1)],
            "mode": "lines",
            "line": {"color": colour, "width": 1},
            "opacity": 0.35,
            "showlegend": False,
            "hoverinfo": "text+y",
        }
        typical = {
            "y": middle,
            "mode": "lines+markers",
            "line": {"color": colour, "width": 3},
            "marker": {"symbol": symbol, "size": 8},
        }
        traces += [shared | students, shared | typical]
    title, unit = ("Population", "Points") if measure == "points" else ("Energy", "Energy")
    ends = [game.curve(measure)[-1] for game in games]
    return Chart(
        f"Everyone’s {title.lower()}",
        {"data": traces, "layout": layout("Round", unit)},
        f"Students ended between {min(ends)} and {max(ends)}. Thick lines are medians.",
        ["Round", *medians],
        [[n, *(f"{line[n]:g}" for line in medians.values())] for n in range(longest)],
    )
