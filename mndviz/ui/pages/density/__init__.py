"""The Density page."""

from mndviz.ui.pages.density import errors, maps, method

VIEWS = (
    maps.Estimate,
    maps.Estimators,
    errors.Errors,
    method.Sections,
    method.Iterations,
    maps.OverTime,
    errors.Regions,
    maps.Operators,
)
