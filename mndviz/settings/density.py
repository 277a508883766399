"""Settings of density estimation."""

from mndviz.settings.declaration import Section


class DensitySettings(Section):
    """From counters to a density map (JRC 2015)."""
