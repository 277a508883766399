"""The filtering stages."""

from mndviz.filtering.selection import Selection, everyone
from mndviz.pipeline.stages.group import Group, stage
from mndviz.runtime.cache import remember


class FilteringStages(Group):
    """From paths to the target population."""

    @stage
    def selection(self) -> Selection:
        """The devices of the target population."""
        return remember(everyone, len(self.scenario.events.device_ids))
