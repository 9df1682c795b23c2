from xml.etree import ElementTree

import pytest

from fishlab.charts.curves import Chart
from fishlab.charts.experiments import bands
from fishlab.charts.style import layout
from fishlab.charts.svg import svg
from fishlab.content.explorer import records
from fishlab.lab.experiment import total_population
from fishlab.pages.explorer.real_reefs import RealReefsTab
from harness.lab_notebooks import small_run


def drawn(*traces, title="Title"):
    spec = {"data": list(traces), "layout": layout("Across", "Up")}
    return ElementTree.fromstring(svg(Chart(title, spec, "Summary.", [], [])))


def points(shape):
    return [tuple(map(float, point.split(","))) for point in shape.get("points").split()]


def words(picture):
    return {text.text: text for text in picture.iter("text")}


def test_a_point_is_drawn_where_the_axes_say_that_it_is():
    picture = drawn({"x": [2000, 2010], "y": [10, 50], "mode": "lines"})
    labels, (line,) = words(picture), picture.iter("polyline")
    for (x, y), across, up in zip(points(line), ("2000", "2010"), ("10", "50"), strict=True):
        assert x == float(labels[across].get("x"))
        assert y == pytest.approx(float(labels[up].get("y")), abs=5)
    assert points(line)[1][1] < points(line)[0][1]
    assert {"0", "Across", "Up"} <= labels.keys()


def test_a_gap_breaks_the_line_and_has_no_marker():
    picture = drawn({"y": [1, 2, None, 3, 4, 5], "mode": "lines+markers", "line": {"dash": "dot"}})
    lines = list(picture.iter("polyline"))
    assert [len(points(line)) for line in lines] == [2, 3]
    assert all(line.get("stroke-dasharray") for line in lines)
    assert len(picture.findall("path[@transform]")) == 5


def test_an_experiments_bands_are_filled():
    picture = ElementTree.fromstring(svg(bands(small_run(), "", "", total_population, "#c0392b")))
    assert [band.get("fill") for band in picture.iter("polygon")] == ["#5b748133", "#c0392b33"]
    assert len(picture.findall("polyline")) == 2


def test_words_stay_words():
    hostile = '"><script>&'
    picture = drawn({"name": hostile, "y": [1], "mode": "markers"}, title=hostile)
    assert (picture.get("role"), picture.get("aria-label")) == ("img", f"{hostile}. Summary.")
    assert hostile in words(picture)


@pytest.mark.parametrize("values", [[], [None], [0], [0, 0], [-3, -3]])
def test_flat_and_empty_lines_still_get_axes(values):
    assert "0" in words(drawn({"y": values, "mode": "lines"}))


@pytest.mark.parametrize("name", records())
def test_every_record_fits_its_picture_with_its_legend_and_levels(name):
    chart = RealReefsTab().chart(name)
    picture = ElementTree.fromstring(svg(chart))
    *_, width, height = map(float, picture.get("viewBox").split())
    placed = [point for line in picture.iter("polyline") for point in points(line)]
    assert len(placed) > len(chart.rows)
    assert all(0 < x < width and 0 < y < height for x, y in placed)
    assert {trace["name"] for trace in chart.spec["data"] if "name" in trace} <= {*words(picture)}
    assert ("Deaths likely" in words(picture)) == (name in ("heat", "dhw"))
