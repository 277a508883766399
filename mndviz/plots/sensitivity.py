"""Charts of a study, as HoloViews objects. Each shows the runs that have finished.

Points carry their run's index in the column `run`. Unlike the app's other charts these are made anew for each
state of the study, because their axes depend on it. Importing this module loads HoloViews, which takes a second.
"""

import threading
from collections.abc import Callable
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh
import numpy as np
import pandas as pd
from bokeh.models import HoverTool
from bokeh.palettes import interp_palette

from mndviz.experiments import analysis
from mndviz.experiments.findings import Findings
from mndviz.experiments.measures import title_of
from mndviz.experiments.values import VARIABLE, value_text
from mndviz.plots import style
from mndviz.plots.study_parts import axis_for, framed, labelled_axis, padded, ring_on, rule, run_points, run_tools

_drawing = threading.Lock()  # HoloViews keeps every object's options in one global store


def bokeh_figure(draw: Callable[[], Any]) -> Any:
    """Return the Bokeh figure of the chart that `draw` makes. Any thread may call this."""
    with _drawing:
        return hv.render(draw(), backend="bokeh")


def curves(findings: Findings, measure: str, marked: int | None = None) -> hv.Overlay:
    """Return a measure against a sweep's first setting, with a line for each value of its second.

    The run `marked` gets a ring.
    """
    study, runs = findings.study, _runs(findings, measure)
    key = study.keys[0]
    runs["x"], axis = axis_for(study.vary[key], [run[key] for run in study.runs])
    runs["line"] = [", ".join(value_text(run[other]) for other in study.keys[1:]) for run in study.runs]
    lines = runs.groupby("line", sort=False)
    colours = style.SERIES if len(lines) <= len(style.SERIES) else interp_palette(style.SEQUENTIAL[40:], len(lines))
    runs["colour"] = runs["line"].map(dict(zip(runs["line"].unique(), colours, strict=False)))
    layers = [
        hv.Curve(line.sort_values("x"), "x", "score", label=name).opts(color=line["colour"].iloc[0], line_width=2)
        for name, line in lines
    ]
    layers += [run_points(runs, color="colour"), ring_on(runs, marked)]
    title = f"One line for each value of: {_title(study.keys[-1])}" if len(lines) > 1 else ""
    return framed(layers, _title(key), title_of(measure), title, **axis)


def heat_map(findings: Findings, measure: str, marked: int | None = None) -> hv.Overlay:
    """Return a measure over a sweep's two settings, one cell per run. The run `marked` is outlined."""
    study, runs = findings.study, _runs(findings, measure)
    across, up = study.vary.values()
    x, y = np.divmod(runs["run"], len(up))
    runs = runs.assign(x0=x - 0.5, y0=y - 0.5, x1=x + 0.5, y1=y + 0.5).dropna()
    corners = ["x0", "y0", "x1", "y1"]
    cells = hv.Rectangles(runs, corners, ["score", "run", "settings"]).opts(
        color="score", cmap=list(style.SEQUENTIAL), colorbar=True, line_color=None, tools=run_tools("score"),
        colorbar_opts={"width": 10, "background_fill_alpha": 0}, clabel=" ", nonselection_alpha=1,
    )  # fmt: skip
    ring = hv.Rectangles(runs[runs["run"] == marked], corners).opts(
        fill_alpha=0, line_color=style.ANTENNA, line_width=3
    )
    axes = labelled_axis("x", across) | labelled_axis("y", up)
    x_label, y_label = map(_title, study.keys)
    return framed([cells, ring], x_label, y_label, title_of(measure), show_grid=False, **axes)


def region_errors(findings: Findings) -> hv.Overlay:
    """Return each region's relative error at the start against a sweep's one setting (ESSnet I.3, figure 7.9)."""
    study, rows = findings.study, _regions(findings)
    key = study.keys[0]
    places, axis = axis_for(study.vary[key], study.vary[key])
    rows = rows[rows["truth"] > 0]
    rows = rows.assign(x=places[rows["run"]], score=rows["estimate"] / rows["truth"] - 1).sort_values("x")
    rows["settings"] += "; region " + rows["region"].astype(str)
    paths = hv.Path([part[["x", "score"]].to_numpy() for _, part in rows.groupby("region")], ["x", "score"])
    layers = [rule(hv.HLine(0), style.TRUTH), paths.opts(color=style.ESTIMATE, alpha=0.45)]
    layers += [run_points(rows, color=style.ESTIMATE, size=4)]
    return framed(layers, _title(key), "Relative error (MAP)", title="Each region at the start", **axis)


def region_intervals(findings: Findings, region: str) -> hv.Overlay:
    """Return a region's credible interval at the start in each run, with the truth (ESSnet I.3, figure 7.11)."""
    study, rows = findings.study, _regions(findings)
    rows = rows[rows["region"] == region].assign(x=lambda rows: rows["run"], score=lambda rows: rows["estimate"])
    holds = rows["truth"].between(rows["lower"], rows["upper"])
    rows = rows.assign(end=rows["x"], colour=np.where(holds, style.ESTIMATE, style.ANTENNA))
    layers = [
        hv.Segments(rows, ["x", "lower", "end", "upper"], "colour").opts(color="colour", line_width=6, alpha=0.4),
        run_points(rows, color="colour"),
        hv.Scatter(rows, "x", "truth", label="truth").opts(marker="diamond", size=10, color=style.TRUTH),
    ]
    level = "" if "interval.level" in study.vary else f"{100 * study.settings.interval.level:g}% "
    title = f"Region {region}: {level}intervals, {holds.sum()} of {len(rows)} hold the truth"
    axis = labelled_axis("x", [", ".join(map(value_text, run.values())) for run in study.runs])
    return framed(layers, ", ".join(map(_title, study.keys)), "Persons at the start", title=title, **axis)


def tornado(findings: Findings, measure: str) -> hv.Overlay:
    """Return a bar from the study's own score to that of each value tried, the widest swing on top."""
    rows, base = analysis.tornado(findings, measure), findings.values(measure)[0]
    keys, values = list(rows["key"].unique())[::-1], rows.groupby("key")
    place, thickness = values.cumcount(), 0.76 / values["run"].transform("size")
    top = rows["key"].map(keys.index).astype(float) + 0.38 - place * thickness
    rows = rows.assign(
        x0=base, y0=top - 0.92 * thickness, y1=top, y=top - 0.46 * thickness, x1=rows["score"],
        settings=[f"{_title(row.key)} = {row.value}" for row in rows.itertuples()],
        colour=np.where(rows["change"] < 0, style.ESTIMATE, style.ANTENNA), text=" " + rows["value"].astype(str) + " ",
    )  # fmt: skip
    bars = hv.Rectangles(rows, ["x0", "y0", "x1", "y1"], ["colour", "score", "run", "settings"])
    layers = [bars.opts(color="colour", line_color=None, tools=run_tools("score"), nonselection_alpha=1)]
    for side, align in ((rows["change"] < 0, "right"), (rows["change"] >= 0, "left")):
        labels = hv.Labels(rows[side], ["x1", "y"], "text")
        layers.append(labels.opts(text_align=align, text_color=style.NEUTRAL, text_font_size="12px"))
    layers += [rule(hv.VLine(base), style.NEUTRAL)] if len(rows) else []
    axes = labelled_axis("y", list(map(_title, keys))) | {"xlim": padded([base, *rows["score"]], 0.15)}
    return framed(
        layers, title_of(measure), "", title="One setting at a time; beside each bar is the value tried", **axes
    )


def sobol_bars(findings: Findings, measure: str) -> hv.Overlay:
    """Return each setting's Sobol indices with their 95% intervals, the largest total on top."""
    rows = analysis.sobol(findings, measure).sort_values("total_order")
    layers = []
    for order, name, shift, colour in (
        ("first", "alone (first order)", 0.19, style.ESTIMATE),
        ("total", "with interactions (total)", -0.19, style.ANTENNA),
    ):
        y = np.arange(len(rows)) + shift
        index, lower, upper = (rows[f"{order}_{part}"].to_numpy(float) for part in ("order", "lower", "upper"))
        bars = hv.Rectangles((0 * y, y - 0.17, index, y + 0.17, index, lower, upper), vdims=["index", "lower", "upper"])
        hover = HoverTool(tooltips=[(name, "@index{0.00} (@lower{0.00} to @upper{0.00})")], visible=False)
        layers.append(bars.relabel(name).opts(color=colour, line_color=None, tools=[hover], show_legend=True))
        layers.append(hv.Segments((lower, y, upper, y)).opts(color=style.NEUTRAL, line_width=2))
    title = (
        f"{title_of(measure)}: Sobol indices from {rows['samples'].iloc[0]} samples, with 95% intervals"
        if len(rows)
        else f"Indices need {analysis.FEWEST_SAMPLES} whole samples, and a score that varies"
    )
    axis = labelled_axis("y", list(map(_title, rows["key"])))
    return framed(layers, "Share of the variance", "", title=title, **axis)


def replications(findings: Findings, measure: str) -> hv.Overlay:
    """Return a measure at each seed, with the 95% interval of its mean; for a coverage, also the stated level."""
    study, runs = findings.study, _runs(findings, measure)
    runs["x"], layers, title = runs["run"], [], ""
    for row in analysis.over_seeds(findings).itertuples():
        if row.measure == measure:
            layers.append(hv.HSpan(row.lower, row.upper).opts(color=style.ESTIMATE, alpha=0.15, line_alpha=0))
            layers.append(rule(hv.HLine(row.mean), style.ESTIMATE))
            title = f"Mean {row.mean:.4g} (95% interval {row.lower:.4g} to {row.upper:.4g})"
    if measure.endswith("_coverage"):
        level = 0.9 if measure == "region90_coverage" else study.settings.interval.level
        stated = hv.Curve(([-0.5, len(study) - 0.5], [level, level]), "x", "score", label="stated level")
        layers.append(stated.opts(color=style.TRUTH, line_dash="dashed"))
    axis = labelled_axis("x", [run["seed"] for run in study.runs])
    return framed([run_points(runs, color=style.ESTIMATE), *layers], "Seed", title_of(measure), title=title, **axis)


def _runs(findings: Findings, measure: str) -> pd.DataFrame:
    runs = findings.study.runs
    texts = ["; ".join(f"{_title(key)} = {value_text(value)}" for key, value in run.items()) for run in runs]
    return pd.DataFrame({"run": range(len(runs)), "settings": texts, "score": findings.values(measure)})


def _regions(findings: Findings) -> pd.DataFrame:
    return findings.region_table().join(_runs(findings, "")[["run", "settings"]]).reset_index(drop=True)


def _title(key: str) -> str:
    declared = VARIABLE[key]
    return f"{declared.title} ({declared.unit})" if declared.unit else declared.title
