"""The filtering stages."""

from mndviz.pipeline.stages.group import Group


class FilteringStages(Group):
    """From paths to the target population."""
