"""An experiment's charts: bands over time, and the change with its interval."""

from html import escape
from statistics import fmean

from fishlab.charts.curves import Chart
from fishlab.charts.style import GRAZER_COLOUR, INK, RESOURCE_COLOURS, SPECIES_COLOURS, Spec, layout
from fishlab.game.telling import signed
from fishlab.lab.experiment import Experiment, Series, coral, grazers_from_cards, total_population
from fishlab.words import _, listed

_CONTROL = "#5b7481"
_TREATED = "#c0392b"


def main_charts(run: Experiment) -> dict[str, Chart]:
    if not run.played:
        return {}
    charts = {"total": bands(run, "Total population", "Points", total_population, _TREATED)}
    if run.edition.reef:
        charts["coral"] = bands(run, "Coral", "Tokens", coral, RESOURCE_COLOURS["coral"])
        charts["grazers"] = bands(
            run, "Change in grazers from cards", "Tokens", grazers_from_cards, GRAZER_COLOUR
        )
    return charts | {"change": changes(run)}


def experiment_charts(run: Experiment) -> dict[str, Chart]:
    """Only the main ones until the run is over, as drawing all of them would slow it down."""
    if not run.done:
        return main_charts(run)
    return {
        **main_charts(run),
        **{
            f"species-{key}": bands(
                run,
                species.short_name,
                "Points",
                run.of_species(key),
                SPECIES_COLOURS[species.colour],
            )
            for key, species in run.edition.species.items()
        },
        "held": bands(run, "Energy held", "Energy", lambda moment: sum(moment.energy), "#a67c00"),
        "stock": bands(run, "The reef’s stock", "Tokens", lambda moment: moment.reef, "#17689a"),
    }


def bands(run: Experiment, title: str, unit: str, series: Series, colour: str) -> Chart:
    """The mean as a line, and the middle half of the games as a band."""
    traces: list[Spec] = []
    means = []
    for courses, ink, dash in zip(
        run.courses.values(), (_CONTROL, colour), ("dot", "solid"), strict=True
    ):
        by_round = [sorted(map(series, moments)) for moments in zip(*courses, strict=True)]
        rounds, quarter = list(range(len(by_round))), len(courses) // 4
        means.append([round(fmean(values), 1) for values in by_round])
        edge = [values[quarter] for values in by_round] + [
            values[-1 - quarter] for values in reversed(by_round)
        ]
        band = {"fill": "toself", "fillcolor": f"{ink}33", "mode": "none", "hoverinfo": "skip"}
        traces += [
            {"x": rounds + rounds[::-1], "y": edge, **band},
            {
                "y": means[-1],
                "mode": "lines",
                "line": {"color": ink, "dash": dash, "width": 2.5},
                "hoverinfo": "x+y",
            },
        ]
    summary = f"Ends at {means[1][-1]:g} instead of {means[0][-1]:g}."
    rows: list[list[str | int]] = [
        [n, f"{a:g}", f"{b:g}"] for n, (a, b) in enumerate(zip(*means, strict=True))
    ]
    spec = {"data": traces, "layout": layout("Round", unit, showlegend=False)}
    return Chart(title, spec, summary, ["Round", "Unchanged", "With your change"], rows)


def changes(run: Experiment) -> Chart:
    cards = run.edition.species
    effects = {"All fish": total} if (total := run.effect()) else {}
    effects |= {cards[key].short_name: effect for key, effect in run.species_effects().items()}
    dots = {
        "x": [round(effect.change, 2) for effect in effects.values()],
        "y": [escape(name, quote=False) for name in effects],
        "mode": "markers",
        "marker": {
            "size": 11,
            "color": [INK, *(SPECIES_COLOURS[s.colour] for s in cards.values())],
        },
        "error_x": {"array": [e.high - e.change for e in effects.values()], "color": INK},
        "hoverinfo": "x+y",
    }
    frame = layout("Change in points", "")
    frame["xaxis"] |= {
        "zeroline": True,
        "zerolinewidth": 2,
        "zerolinecolor": INK,
        "rangemode": "tozero",
    }
    frame["yaxis"]["autorange"] = "reversed"
    return Chart(
        f"Change by round {run.rounds}",
        {"data": [dots], "layout": frame},
        "A bar across zero may be chance.",
        ["Fish", "Change", "95% interval"],
        [[name, signed(e.change, 1), e.interval] for name, e in effects.items()],
    )


def coral_by_players(covers: dict[str, list[float]]) -> Chart:
    """`covers` are percentages by round, for two kinds of player."""
    styles = ("#17689a", "solid"), (_TREATED, "dash")
    traces = [
        {"y": cover, "name": name, "mode": "lines", "line": {"color": colour, "dash": dash}}
        for (name, cover), (colour, dash) in zip(covers.items(), styles, strict=True)
    ]
    frame = layout("Round", "Coral cover (%)")
    frame["yaxis"]["range"] = [0, 100]
    ends = listed(f"{cover[-1]:.0f}% with {name.lower()}" for name, cover in covers.items())
    by_round = enumerate(zip(*covers.values(), strict=True))
    return Chart(
        "Coral cover (%)",
        {"data": traces, "layout": frame},
        f"It ends at {ends}.",
        ["Round", *covers],
        [[n, *(f"{value:g}" for value in values)] for n, values in by_round],
    )


def two_games(title: str, unit: str, curves: list[list[int]]) -> Chart:
    styles = (_("What happened"), _CONTROL, "dot"), (_("Without the threat"), _TREATED, "solid")
    traces = [
        {"y": curve, "name": name, "mode": "lines+markers", "line": {"color": colour, "dash": dash}}
        for curve, (name, colour, dash) in zip(curves, styles, strict=True)
    ]
    rows: list[list[str | int]] = [[n, *pair] for n, pair in enumerate(zip(*curves, strict=True))]
    return Chart(
        title,
        {"data": traces, "layout": layout(_("Round"), unit)},
        _(
            "After round {round} it was {real}, or {other} without the threat.",
            round=rows[-1][0],
            real=curves[0][-1],
            other=curves[1][-1],
        ),
        [_("Round"), *(style[0] for style in styles)],
        rows,
    )
