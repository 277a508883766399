"""The veil over results that no longer match the knobs, which says how far a long run has got."""

import time
from html import escape

from mndviz.plots.chart import Changes
from mndviz.ui.markup import html_pane
from mndviz.ui.warm_up import has_compiled_since

# The groups of stages, in the order in which a run gets to them.
_STEPS = {
    "radio": "Modelling the signal",
    "geolocation": "Locating devices",
    "duplicity": "Finding twins",
    "filtering": "Selecting devices",
    "aggregation": "Counting people",
    "inference": "Estimating the population",
    "quality": "Checking the results",
    "density": "Estimating the density",
}
_PATIENCE_S = 1.5
_COMPILING = "Compiling the numerical code. This happens once after installing, and takes about half a minute."


class Veil:
    """Its `pane` covers the layout that it is in. A job's thread keeps the groups of its stages in `underway`."""

    def __init__(self) -> None:
        self.pane = html_pane(_covering("Starting…"), styles={"position": "static"}, height=0)
        self.underway: list[str] = []
        self._since: float | None = None
        self._is_first = True

    def lowering(self) -> Changes:
        """Dim the results while new ones are made."""
        self._since = time.monotonic()
        return [(self.pane, {"object": _covering("Starting…" if self._is_first else "Updating…")})]

    def progress(self) -> Changes:
        """Name the step of a run that takes a while, with the seconds so far."""
        if self._since is None or (seconds := time.monotonic() - self._since) < _PATIENCE_S:
            return []
        group = next((name for name in self.underway[::-1] if name in _STEPS), None)
        if group is None:
            return [(self.pane, {"object": _covering(f"Working… {seconds:.0f} s")})]
        bar = f'<progress max="{len(_STEPS)}" value="{list(_STEPS).index(group) + 0.5}"></progress>'
        why = f"<small>{_COMPILING}</small>" * has_compiled_since(self._since)
        return [(self.pane, {"object": _covering(f"{_STEPS[group]}… {seconds:.0f} s", bar + why)})]

    def update(self, is_lifted: bool) -> None:
        """End the wait: lift the veil, or leave it without a word over results that could not be renewed."""
        self._since, self._is_first = None, self._is_first and not is_lifted
        self.pane.object = "" if is_lifted else _covering("")


def _covering(text: str, more: str = "") -> str:
    return f'<div class="stale" role="status">{f"<span>{escape(text)}{more}</span>" if text else ""}</div>'
