"""A quiz question's graph."""

from fishlab.charts.curves import Chart, tabled
from fishlab.charts.style import SYMBOLS, curve, layout
from fishlab.content.graphs import Graph

_STYLES = ("#17689a", "solid"), ("#b3261e", "dash"), ("#2a7a3b", "dot"), ("#7444b8", "solid")


def quiz_chart(graph: Graph) -> Chart:
    traces = [
        curve(line.name, line.y, colour, dash, symbol, x=line.x)
        for line, (colour, dash), symbol in zip(graph.lines, _STYLES, SYMBOLS, strict=False)
    ]
    frame = layout(graph.across, graph.up)
    heights = [y for line in graph.lines for y in line.y]
    # From zero, a quantity such as pH would be a flat line.
    if min(heights) > 0.9 * max(heights):
        frame["yaxis"]["rangemode"] = "normal"
    return tabled(graph.title, graph.description, traces, frame, gap="no data")
