"""The lab report: one HTML file, with its charts drawn into it."""

from collections.abc import Callable

from fishlab.charts import reef_model
from fishlab.charts.curves import Chart
from fishlab.charts.findings import finding_charts
from fishlab.content.explorer import records
from fishlab.learning.findings import ModelFinding
from fishlab.learning.lab_notebook import LabNotebook
from fishlab.pages import markup
from fishlab.pages.explorer import model_guide, side_by_side
from fishlab.pages.explorer.real_reefs import answered


def lab_report(notebook: LabNotebook, chart_of_record: Callable[[str], Chart]) -> str:
    readings = [
        (record, chart_of_record(name), answers)
        for name, record in records().items()
        if (answers := [one for one in answered(notebook, name) if one.choice])
    ]
    return markup.render(
        "explorer/report",
        experiments=[(one, finding_charts(one)) for one in notebook.findings],
        sweeps=[(one, _model_charts(one)) for one in notebook.model_findings],
        readings=readings,
        evidence=side_by_side.values()["shown"],
        model_guide=model_guide,
    )


def _model_charts(finding: ModelFinding) -> list[Chart]:
    sweep = finding.sweep()
    return [reef_model.path(sweep, marks_now=False), reef_model.over_time(sweep)]
