import subprocess
import sys
from itertools import islice

import holoviews as hv
import pytest

from mndviz.experiments import Findings, Study, carry_out
from mndviz.plots import sensitivity as plots

VARY = {"inference.rate_bias": "-0.2,0.2", "inference.model": "naive,state"}


@pytest.mark.parametrize(
    ("kind", "vary", "samples", "draw", "element", "counts"),
    [
        ("sweep", VARY, None, plots.curves, hv.Scatter, (0, 2, 4)),
        ("sweep", VARY, None, plots.heat_map, hv.Rectangles, (0, 2, 4)),
        ("sweep", VARY, None, lambda findings, _: plots.region_intervals(findings, "1"), hv.Segments, (0, 2, 4)),
        (
            "sweep",
            {"inference.model": "naive,state"},
            None,
            lambda f, _: plots.region_errors(f),
            hv.Scatter,
            (0, 20, 20),
        ),
        ("tornado", VARY, None, plots.tornado, hv.Rectangles, (0, 1, 4)),
        ("sobol", VARY, 8, plots.sobol_bars, hv.Rectangles, (0, 0, 2)),
        ("replications", {}, 3, plots.replications, hv.Scatter, (0, 2, 3)),
    ],
)
def test_charts_fill_in_as_runs_finish(town, quick, kind, vary, samples, draw, element, counts):
    findings = Findings.begin(Study.of(kind, vary, quick, samples), town)
    steps = carry_out(findings, town)
    for more, count in zip((0, 2, None), counts, strict=True):
        list(islice(steps, more))
        chart = draw(findings, "population_mae")
        assert len(next(layer for layer in chart if type(layer) is element)) == count
        assert "SaveTool" in [type(tool).__name__ for tool in hv.render(chart, "bokeh").tools]


def test_the_app_starts_without_holoviews():
    code = "import sys, mndviz.ui.server; sys.exit('holoviews' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
