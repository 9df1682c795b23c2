"""Every table's coral on one chart."""

from collections.abc import Mapping

from fishlab.charts.curves import Chart
from fishlab.charts.style import INK, Spec, layout
from fishlab.classroom.tables.reefs import TableReef
from fishlab.engine.reef import collapse_line

# Each is dark enough to carry a white number.
_COLOURS = [
    "#0b5a8a",
    "#b9540a",
    "#2a7a3b",
    "#7444b8",
    "#c0392b",
    "#077a88",
    "#7a5a12",
    "#a3297a",
    "#4a6472",
    "#3d4bc4",
]
MORE, LESS = {"color": "#1d7a4f", "dash": "solid"}, {"color": "#b9540a", "dash": "dash"}


def colour_of(reef: TableReef) -> str:
    return _COLOURS[(reef.number - 1) % len(_COLOURS)]


def coral_curves(reefs: list[TableReef], lines: Mapping[int, Spec] | None = None) -> Chart:
    """`lines` are by table number. No event is marked, as a slower table has yet to meet it."""
    board = reefs[0].board
    frame = layout("Round", "Coral", showlegend=False)
    frame["font"]["size"] = 18
    frame["xaxis"] |= {"range": [-0.2, board.edition.end.rounds + 1], "dtick": 1, "tickangle": 0}
    frame["yaxis"]["range"] = [0, board.reef.patch * len(board.players) + 2]
    if (level := collapse_line(board)) is not None:
        label = {
            "text": "Collapse",
            "textposition": "start",
            "yanchor": "top",
            "font": {"size": 16},
        }
        across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": level, "y1": level}
        frame["shapes"] = [across | {"line": {"color": INK, "dash": "dot"}, "label": label}]
    traces = [
        _curve(one, lines[one.number] if lines else {"color": colour_of(one)}) for one in reefs
    ]
    rounds = range(max(len(reef.coral) for reef in reefs))
    return Chart(
        "Coral at each table",
        {"data": traces + _labels(reefs), "layout": frame},
        " ".join(f"Table {reef.number} has {reef.coral[-1]}." for reef in reefs),
        ["Round", *(f"Table {reef.number}" for reef in reefs)],
        [[n, *(reef.coral[n] if reef.coral[n:] else "" for reef in reefs)] for n in rounds],
    )


def _curve(reef: TableReef, line: Spec) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": f"Table {reef.number}",
        "x": list(range(len(reef.coral))),
        "y": reef.coral,
        "line": {"width": 3, **line},
        "marker": {"size": [0] * (len(reef.coral) - 1) + [11], "opacity": 1},
    }


def _labels(reefs: list[TableReef]) -> list[Spec]:
    """Curves that end at one point share one."""
    ends: dict[tuple[int, int], list[str]] = {}
    for reef in reefs:
        ends.setdefault((len(reef.coral) - 1, reef.coral[-1]), []).append(str(reef.number))
    return [
        {
            "type": "scatter",
            "mode": "text",
            "x": [x for x, _ in ends],
            "y": [y for _, y in ends],
            "text": [f"\N{NO-BREAK SPACE}{_few(numbers)}" for numbers in ends.values()],
            "textposition": "middle right",
            "hoverinfo": "skip",
            "cliponaxis": False,
        }
    ]


def _few(numbers: list[str]) -> str:
    return ", ".join(numbers) if len(numbers) <= 3 else f"{len(numbers)} tables"
