"""The charts that a student has made in a lesson, by the names under which one is attached."""

from dataclasses import replace

from fishlab.charts import real_reefs, reef_model
from fishlab.charts.curves import Chart, seen_by
from fishlab.charts.findings import mean_curves
from fishlab.charts.fishery import plan_charts
from fishlab.charts.lesson_curves import lesson_charts
from fishlab.charts.pyramid import pyramid_chart
from fishlab.charts.sketches import against_what_happened
from fishlab.learning.findings import KEPT_SERIES, MeanCurves
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.design import Design
from fishlab.learning.steps.explain import Explain
from fishlab.learning.steps.investigate import Investigate
from fishlab.learning.steps.look import Look
from fishlab.learning.steps.model import ModelStep
from fishlab.learning.steps.pyramid import Pyramid
from fishlab.learning.steps.real_reef import RealReef
from fishlab.learning.steps.step import Step

_REEFS = "Control reef", "Test reef"


def game_charts(step: Step) -> dict[str, Chart]:
    if not (shown := step.game_shown):
        return {}
    history, edition = shown[0].history(), shown[0].edition
    charts = lesson_charts(edition)
    return {
        name: seen_by(charts[name](history, edition), shown[1]) for name in step.lesson.plan.charts
    }


def revealed_by(step: Step) -> dict[str, Chart]:
    """The drawn predictions that it shows under what happened."""
    match step:
        case Curves():
            game = step.game_shown[0]
            return {f"drawn-{one.id}": against_what_happened(one, game) for one in step.sketches}
        case Pyramid(is_built=True):
            game = step.match
            return {f"drawn-{one.id}": against_what_happened(one, game) for one in step.sketches}
        case Explain():
            played = step.game_shown[0] if step.game_shown else None
            return {f"drawn-{one.id}": against_what_happened(one, played) for one in step.sketches}
        case Look(revealed=drawn) if drawn:
            return {f"drawn-{drawn.id}": against_what_happened(drawn)}
    return {}


def investigation_charts(step: Investigate) -> dict[str, Chart]:
    charts = {}
    for number, test in enumerate(step.finished, 1):
        assert test.outcome is not None
        arms = (
            [tenths / 10 for tenths in arm] for arm in (test.outcome.control, test.outcome.treated)
        )
        chart = mean_curves(KEPT_SERIES[test.measure], MeanCurves(*arms), names=_REEFS)
        title = f"Test {number}: {step.design_in_words(test)}"
        chart.spec["layout"]["yaxis"]["title"]["text"] = chart.title
        charts[f"{step.id}-{number}"] = replace(
            chart, title=title, summary=step.outcome_in_words(test)
        )
    return charts


def evidence_before(step: Step) -> dict[str, Chart]:
    """All that a step's writing can draw on."""
    charts = game_charts(step)
    for earlier in (*reversed(step.earlier(Step)), step):
        charts |= revealed_by(earlier)
        match earlier:
            case Investigate():
                charts |= investigation_charts(earlier)
            case Design():
                charts |= plan_charts(earlier)
            case ModelStep():
                path = reef_model.path(earlier.sweep, marks_now=False)
                charts[earlier.id] = replace(
                    path, title=f"The model: {path.title.lower()}", summary=""
                )
            case Pyramid():
                charts = {earlier.id: pyramid_chart(earlier.pyramid)} | charts
            case RealReef():
                measured = real_reefs.measured(earlier.settings.record)
                record = earlier.record
                summary = f"{record.cautions[0]} {record.credit}"
                charts[earlier.id] = replace(measured, title=record.title, summary=summary)
    return charts
