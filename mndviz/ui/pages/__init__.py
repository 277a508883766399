"""The pages, in pipeline order, each with its views."""

from mndviz.ui.pages import (
    counts,
    data,
    density,
    download,
    duplicity,
    editor,
    fit,
    geolocation,
    lessons,
    movement,
    population,
    priors,
    regions,
    sensitivity,
    share,
)
from mndviz.ui.view import View

PAGES: dict[str, tuple[type[View], ...]] = {
    "Network": (editor.Editor, priors.Priors, fit.Fit),
    "Geolocation": (geolocation.OneDevice, geolocation.Everyone, geolocation.Models),
    "Duplicity": (duplicity.Roc, duplicity.Methods, duplicity.Pairs),
    "Movement": (movement.Indicators, movement.Stays, movement.Places, movement.Target),
    "Counts": (counts.Regions, counts.Distributions, counts.Tiles, counts.Flows, regions.RegionEditor),
    "Population": (
        population.Regions,
        population.Distributions,
        population.Flows,
        population.Models,
        population.Checks,
        population.Errors,
    ),
    "Density": density.VIEWS,
    "Sensitivity": sensitivity.VIEWS,
    "Lessons": (lessons.Lessons,),
    "Data": (data.Account, data.Builder, share.Share, download.Download),
}
FIRST_PAGE = "Geolocation"
