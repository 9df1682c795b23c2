"""The published model's charts. They sit on lilac paper, unlike the game's and the real reefs'."""

from collections.abc import Sequence
from itertools import groupby

from fishlab.charts.curves import Chart
from fishlab.charts.style import INK, Spec, curve, layout
from fishlab.lab.equilibria import equilibria
from fishlab.lab.reef_model import STEPS_A_UNIT, Model, Reef
from fishlab.lab.sweep import TOP_NOTCH, Shift, Sweep, fishing_at

_PAPER = {"paper_bgcolor": "#f6f2fc", "plot_bgcolor": "#f6f2fc"}
_RED, _BLUE = "#b3261e", "#17689a"
# By whether fishing was going up.
_WAYS = {
    True: ("Fishing going up", _RED, "solid", "triangle-right"),
    False: ("Coming down", _BLUE, "dash", "triangle-left-open"),
}
_LEVELS = {
    "Coral": ("#c2305a", "solid", 3),
    "Seaweed": ("#2a7a3b", "dash", 2.5),
    "Grazers": (_BLUE, "solid", 1.25),
    "Fishing": (INK, "dot", 1.5),
}
_NOTCHES_A_MARKER, _STEEP = 6, 0.025
# All the way up and all the way down.
_SHIFTS_SHOWN = 2 * TOP_NOTCH
_SHORTEST_TIME_SHOWN = 100
# The blow and the two levels of fishing are our choice.
SHARE_LOST, LOSS_AT, _WATCHED_FOR = 0.9, 20, 100
_FISHING_COMPARED = {0.2: (_BLUE, "solid"), 0.45: (_RED, "dash")}


def path(sweep: Sweep, marks_now: bool = True) -> Chart:
    """Coral against fishing, only where the learner has been."""
    traces: list[Spec] = []
    rows: list[list[str | int]] = []
    for is_up, (name, colour, dash, symbol) in _WAYS.items():
        points = _points([one for one in sweep.shifts if one.is_up == is_up])
        rows += [[name, f"{x:.2f}", f"{y:g}"] for x, y in filter(None, points)]
        x, y = ([point and point[axis] for point in points] for axis in (0, 1))
        marker = {"symbol": symbol, "size": 10}
        traces.append(curve(name, y, colour, dash, symbol, x=x, marker=marker))
    fishing, cover = fishing_at(sweep.notch), _percent(sweep.state.reef.coral)
    if marks_now:
        ring = {"symbol": "circle-open", "size": 18, "color": INK}
        traces.append(
            {"name": "Now", "x": [fishing], "y": [cover], "mode": "markers", "marker": ring}
        )
    frame = _frame("Fishing", "Coral cover (%)", [-0.03, fishing_at(TOP_NOTCH) + 0.03], [-4, 80])
    return Chart(
        "Coral against fishing",
        {"data": traces, "layout": frame},
        f"At {fishing:.2f}, coral covers {cover:.0f}%.",
        ["Way", "Fishing", "Coral cover (%)"],
        rows,
    )


def _points(shifts: Sequence[Shift]) -> list[tuple[float, float] | None]:
    """Each stretch once, however often it was travelled, with None between stretches."""
    stretches: list[list[Shift]] = []
    for shift in sorted(set(shifts), key=_order_of_travel):
        if not stretches or stretches[-1][-1].after != shift.before:
            stretches.append([])
        stretches[-1].append(shift)
    points: list[tuple[float, float] | None] = []
    for stretch in stretches:
        first = stretch[0]
        points += [None, (fishing_at(first.from_notch), _percent(first.before.reef.coral))]
        for shift, following in zip(stretch, [*stretch[1:], None], strict=True):
            # The two ways take turns, so that neither hides the other's markers.
            is_due = shift.notch % _NOTCHES_A_MARKER == shift.is_up * _NOTCHES_A_MARKER // 2
            if not following or is_due or _is_steep(shift) or _is_steep(following):
                points.append((fishing_at(shift.notch), _percent(shift.after.reef.coral)))
    return points[1:]


def _order_of_travel(shift: Shift) -> float:
    """Seaweed only ever grows as fishing rises."""
    return shift.before.reef.seaweed * (1 if shift.is_up else -1)


def _is_steep(shift: Shift) -> bool:
    return abs(shift.after.reef.coral - shift.before.reef.coral) > _STEEP


def over_time(sweep: Sweep) -> Chart:
    """The latest shifts, end to end."""
    shown = sweep.shifts[-_SHIFTS_SHOWN:]
    time = sum(shift.course[-1][0] for shift in sweep.shifts[:-_SHIFTS_SHOWN])
    notch, state = (shown[0].from_notch, shown[0].before) if shown else (0, sweep.start)
    moments = [(time, *state.reef, fishing_at(notch))]
    landmarks = moments.copy()
    for _, alike in groupby(shown, lambda shift: (shift.is_up, shift.is_leap)):
        for shift in alike:
            moments += [(time + t, *reef, fishing_at(shift.notch)) for t, reef in shift.course]
            time += shift.course[-1][0]
        landmarks.append(moments[-1])
    times, *levels = zip(*moments, strict=True)
    # A line of one point would not show.
    shared: Spec = {"x": list(times), "mode": "lines" if shown else "lines+markers"}
    traces = [
        curve(name, (round(value, 3) for value in values), colour, dash, width=width, **shared)
        for values, (name, (colour, dash, width)) in zip(levels, _LEVELS.items(), strict=True)
    ]
    span = [times[0], max(time, _SHORTEST_TIME_SHOWN)]
    _, seaweed, grazers = sweep.state.reef
    return Chart(
        "Over time",
        {"data": traces, "layout": _frame("Model time", "Level (0 to 1)", span, [-0.03, 1.03])},
        f"Seaweed ends at {seaweed:.2f}, and grazers at {grazers:.2f}.",
        ["Time", *_LEVELS],
        [[int(when), *(f"{value:.2f}" for value in then)] for when, *then in landmarks],
    )


def after_a_loss() -> Chart:
    """Two settled reefs that are fished differently lose the same share of their coral."""
    model, covers, traces = Model(), {}, []
    times = [*range(LOSS_AT + 1), *range(LOSS_AT, _WATCHED_FOR + 1)]
    for fishing, (colour, dash) in _FISHING_COMPARED.items():
        settled = equilibria(model, fishing)[0].reef
        struck = Reef(settled.coral * (1 - SHARE_LOST), settled.seaweed, settled.grazers)
        course = model.course(struck, fishing, _WATCHED_FOR - LOSS_AT, STEPS_A_UNIT)
        reefs = [settled] * (LOSS_AT + 1) + [reef for _, reef in course]
        covers[name := f"Fishing {fishing:g}"] = [_percent(reef.coral) for reef in reefs]
        traces.append(curve(name, covers[name], colour, dash, width=2.5, x=times))
    frame = _frame("Model time", "Coral cover (%)", [0, _WATCHED_FOR], [0, 100])
    return Chart(
        "Coral cover (%)",
        {"data": traces, "layout": frame},
        " ".join(f"{name}: it ends at {cover[-1]:.0f}%." for name, cover in covers.items()),
        ["Time", *covers],
        [
            [time, *(f"{cover[at]:g}" for cover in covers.values())]
            for at, time in enumerate(times)
            if time % 10 == 0
        ],
    )


def _frame(x_title: str, y_title: str, x_range: list[float], y_range: list[float]) -> Spec:
    frame = layout(x_title, y_title, **_PAPER)
    for axis, span in ("xaxis", x_range), ("yaxis", y_range):
        frame[axis] |= {"range": span, "gridcolor": "#ddd6ea"}
    return frame


def _percent(share: float) -> float:
    return round(100 * share, 1)
