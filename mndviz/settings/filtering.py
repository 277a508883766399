"""Settings of statistical filtering."""

from mndviz.settings.declaration import Section


class FilteringSettings(Section):
    """Which devices belong to the target population (ESSnet I.3, chapter 5)."""
