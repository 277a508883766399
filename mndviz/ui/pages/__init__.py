"""The pages, in pipeline order, each with its views."""

from mndviz.ui.pages import counts, data, duplicity, editor, geolocation, priors
from mndviz.ui.view import View

PAGES: dict[str, tuple[type[View], ...]] = {
    "Network": (editor.Editor, priors.Priors),
    "Geolocation": (geolocation.OneDevice, geolocation.Everyone),
    "Duplicity": (duplicity.Roc,),
    "Counts": (counts.Detected,),
    "Population": (counts.Population,),
    "Data": (data.Account, data.Builder),
}
FIRST_PAGE = "Geolocation"
