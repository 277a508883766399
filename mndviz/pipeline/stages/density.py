"""The density stages."""

from mndviz.pipeline.stages.group import Group


class DensityStages(Group):
    """From counters to a density map."""
