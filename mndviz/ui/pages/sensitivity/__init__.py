"""The Sensitivity page."""

from mndviz.ui.pages.sensitivity import compare, studies

VIEWS = compare.Compare, compare.Presets, studies.Sweep, studies.Tornado, studies.Sobol, studies.Replications
