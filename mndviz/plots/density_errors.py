"""How wrong a density map is, and how little counters say about a region."""

import pandas as pd
from bokeh.models import FactorRange, NumeralTickFormatter, Range1d

from mndviz.pipeline.stages.density import DensityStages
from mndviz.plots import style
from mndviz.plots.chart import Changes, Chart, Curves, listing_across, spanning
from mndviz.plots.density import NAMES, UNIT, LinkedMaps
from mndviz.plots.maps import LabelledMap, brightest
from mndviz.quality.density import error_ccdf, total_variation
from mndviz.quality.density_checks import disagreement, implied_counts, misfit

_GAMMA = "γ, the share that follows activity"
_SMALLEST_SHOWN = 1e-3  # of the largest error


class ErrorCharts:
    """The chosen estimator's error map and its error against γ, and every estimator's distribution of errors."""

    def __init__(self) -> None:
        self.linked = LinkedMaps(1)
        logarithmic = {"x_axis_type": "log", "y_axis_type": "log", "x_range": Range1d(1, 10)}
        self.ccdf = Curves(
            "Tiles with at least this error",
            "Absolute error (phones)",
            "Share of tiles",
            list(NAMES.values()),
            **logarithmic,
        )
        # Six names do not fit in a row, and the curves leave this corner free.
        self.ccdf.figure.above.remove(self.ccdf.legend)
        self.ccdf.figure.add_layout(self.ccdf.legend)
        self.ccdf.legend.update(orientation="vertical", location="bottom_left", spacing=0, label_text_font_size="12px")
        self.gamma = Chart("Error against γ", _GAMMA, "Total variation")
        self.gamma.figure.y_range.start = 0
        self._curve = self.gamma.add("line", "x y", legend="estimate", color=style.ESTIMATE, line_width=2)
        self._floor = self.gamma.add("line", "x y", legend="oracle", color=style.NEUTRAL, line_dash="dashed")
        self._chosen = self.gamma.add("scatter", "x y", legend="your γ", size=11, color=style.ANTENNA)

    def changes(self, stages: DensityStages) -> Changes:
        """Show a run that has a truth."""
        curve, known, phones = stages.gamma_curve, stages.known, stages.estimate.phones
        maps = {"oracle": known.oracle} | {name: found.phones for name, found in stages.by_estimator.items()}
        curves = {NAMES[name]: error_ccdf(known.errors(values)) for name, values in maps.items()}
        largest = max(errors[-1] for errors, _ in curves.values()) or 1
        title = f"{NAMES[stages.method.estimator]} minus truth"
        return [
            *self.linked.changes(stages, [(title, known.errors(phones))], are_errors=True),
            *self.ccdf.changes({name: (x[x > 0], y[x > 0]) for name, (x, y) in curves.items()}),
            *spanning(self.ccdf.figure.x_range, _SMALLEST_SHOWN * largest, 1.2 * largest),
            *self._curve.changes(x=curve["gamma"].to_numpy(), y=curve["total_variation"].to_numpy()),
            *self._floor.changes(x=[0, 1], y=[total_variation(known.oracle, known.truth)] * 2),
            *self._chosen.changes(x=[stages.method.gamma], y=[total_variation(phones, known.truth)]),
        ]


class CheckCharts:
    """In place of errors: where estimators disagree, how the map fits the counters, and how much γ decides."""

    def __init__(self) -> None:
        self.linked = LinkedMaps(1)
        self.fit = Chart("", "Phones counted in the cell", "Phones by the map")
        self._diagonal = self.fit.add("line", "x y", color=style.NEUTRAL, line_dash="dotted")
        tooltips = {"Cell": "@cell", "Counted": "@x", "By the map": "@y"}
        self._cells = self.fit.add("scatter", "x y | cell", tooltips=tooltips, size=7, color=style.ESTIMATE, alpha=0.6)
        self.gamma = Chart(
            "Phones that another γ would give to other cells", _GAMMA, "Share of phones", y_range=Range1d()
        )
        self._curve = self.gamma.add("line", "x y", color=style.ESTIMATE, line_width=2)
        self._chosen = self.gamma.add("scatter", "x y", legend="your γ", size=11, color=style.ANTENNA)

    def changes(self, stages: DensityStages) -> Changes:
        """Show any run."""
        found, sections, shifts = stages.estimate, stages.sections, stages.gamma_shifts
        spread, ends = disagreement(stages.by_estimator.values()), [0, float(found.counts.max())]
        most = max(shifts["moved"].max(), 0.01)
        return [
            *self.linked.changes(stages, [("Highest estimator minus lowest", spread)]),
            *self.fit.titled(f"The map puts {misfit(sections, found):.1%} of the phones in another cell"),
            *self._diagonal.changes(x=ends, y=ends),
            *self._cells.changes(x=found.counts, y=implied_counts(sections, found), cell=sections.maps.cells.ids),
            *self._curve.changes(x=shifts["gamma"].to_numpy(), y=shifts["moved"].to_numpy()),
            *self._chosen.changes(x=[stages.method.gamma], y=[0]),
            *spanning(self.gamma.figure.y_range, -0.06 * most, 1.06 * most),
        ]


class RegionCharts:
    """The map with its regions, and each region's total within the interval that the counters allow."""

    def __init__(self) -> None:
        self.map = LabelledMap("", UNIT)
        self.totals = totals = Chart("", "Region", "Phones", x_range=FactorRange(), y_range=Range1d())
        totals.figure.xgrid.visible = False
        totals.figure.yaxis.formatter = NumeralTickFormatter(format="0,0.[0]")
        tooltips = {"Region": "@x", "Interval": "@bottom{0,0.[0]} to @top{0,0.[0]}"}
        self._noise = totals.add("vbar", "x bottom top", False, "with noise", tooltips, width=0.1, color=style.NEUTRAL)
        self._ambiguity = totals.add(
            "vbar", "x bottom top", legend="ambiguity", width=0.45, fill_color=style.SERIES[4], line_color=None
        )
        self._estimates = totals.add("scatter", "x y", legend="estimate", size=10, color=style.ACCENT)
        self._truths = totals.add("scatter", "x y", legend="truth", marker="diamond", size=12, color=style.TRUTH)

    def changes(self, stages: DensityStages, totals: pd.DataFrame, title: str) -> Changes:
        """Show a run's `totals` by region, with their intervals if the table has them."""
        table = {name: column.to_numpy() for name, column in totals.items()}
        has_intervals = "upper" in table
        x, truth = table["region"].astype(str), table.get("truth")
        grid, phones = stages.source.maps.grid, stages.estimate.phones
        highest = max(table[name].max() for name in ("upper", "count", "truth") if name in table)
        return [
            *self.map.labelled(stages.source.regions),
            *self.map.raster(grid, phones.reshape(grid.shape), 0, brightest(phones)),
            *self.map.titled(NAMES[stages.method.estimator]),
            *listing_across(self.totals, x.tolist()),
            *self.totals.titled(title),
            *spanning(self.totals.figure.y_range, 0, 1.04 * highest),
            *self._noise.changes(
                **({"x": x, "bottom": table["lower"], "top": table["upper"]} if has_intervals else {})
            ),
            *self._ambiguity.changes(
                **({"x": x, "bottom": table["least"], "top": table["most"]} if has_intervals else {})
            ),
            *self._estimates.changes(x=x, y=table["count"]),
            *self._truths.changes(**({} if truth is None else {"x": x, "y": truth})),
        ]
