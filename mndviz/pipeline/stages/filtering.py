"""The filtering stages."""

from scipy.sparse import csr_array

from mndviz.filtering.indicators import Indicators, path_indicators
from mndviz.filtering.places import Hours, Places, find_places, usual_environment, why_no_places
from mndviz.filtering.roles import Roles, assign_roles
from mndviz.filtering.sampled import sampled_indicators
from mndviz.filtering.selection import Selection, by_chance_of_condition, by_condition, by_role, everyone
from mndviz.filtering.stays import Stays, find_stays
from mndviz.geolocation.paths import Paths, centre_paths, most_probable_tile_paths, viterbi_paths
from mndviz.pipeline.stages.group import Group, stage
from mndviz.quality import routines
from mndviz.runtime.cache import remember


class FilteringStages(Group):
    """From paths to the target population."""

    @stage
    def paths(self) -> Paths:
        """One path per device."""
        kind, geolocation = self.settings.filtering.path, self.run.geolocation
        if kind == "centre":
            return remember(centre_paths, geolocation.model, geolocation.locations)
        return remember(viterbi_paths if kind == "viterbi" else most_probable_tile_paths, geolocation.model)

    @stage
    def indicators(self) -> Indicators:
        """Each device's path indicators."""
        return self._indicators_of(self.paths)

    @stage
    def stays(self) -> Stays:
        """The spells in which each device is at rest."""
        rules = self.settings.filtering
        return remember(
            find_stays, self.paths, self.scenario.clock, rules.stay_speed, rules.stay_radius, rules.stay_duration
        )

    @stage
    def why_no_places(self) -> str | None:
        """The message with which `places` and `roles` would be refused, if any."""
        return why_no_places(self.scenario.clock, *self._hours())

    @stage
    def places(self) -> Places:
        """Each device's home and work."""
        clock, regions, same = self.scenario.clock, self.scenario.regions, self.settings.filtering.same_place
        has_week = self.scenario.is_simulated or clock.calendar is not None
        return remember(find_places, self.run.geolocation.model, clock, regions, *self._hours(), same, has_week)

    @stage
    def usual_environment(self) -> csr_array:
        """The tiles in which each device usually is, (devices, tiles)."""
        return remember(usual_environment, self.run.geolocation.model, self.settings.filtering.environment_share)

    @stage
    def roles(self) -> Roles:
        """Which devices are residents, commuters and visitors."""
        rules = self.settings.filtering
        return remember(
            assign_roles,
            self.run.radio.emission,
            self.scenario.clock,
            self.places,
            rules.resident_share,
            rules.longest_visit,
            rules.work_share,
            rules.same_place,
        )

    @stage
    def selection(self) -> Selection:
        """The devices of the target population."""
        rules = self.settings.filtering
        if rules.target == "present":
            return remember(everyone, len(self.scenario.events.device_ids))
        if rules.target == "condition" and rules.judged_on == "path":
            return remember(by_condition, self.indicators, rules.condition)
        if rules.target == "condition":
            sampled = remember(sampled_indicators, self.run.geolocation.model, *self._measures(), self.settings.seed)
            return remember(by_chance_of_condition, sampled, rules.condition, self.settings.seed)
        return remember(by_role, self.roles, rules.target, self.settings.seed)

    @stage
    def true_indicators(self) -> Indicators | None:
        """The indicators of each device's true path, for comparison; None without truth."""
        truth = self.scenario.truth
        if truth is None:
            return None
        persons = self._indicators_of(remember(routines.true_paths, truth))
        return remember(routines.of_devices, persons, truth, self.scenario.events)

    @stage
    def true_members(self) -> Selection | None:
        """Which persons of the truth belong to the target population, for scores; None if it cannot tell."""
        truth, rules = self.scenario.truth, self.settings.filtering
        if truth is None:
            return None
        if rules.target == "present":
            return remember(everyone, len(truth.person_ids))
        if rules.target == "condition":
            return remember(by_condition, self._indicators_of(remember(routines.true_paths, truth)), rules.condition)
        return remember(routines.persons_in_role, truth, rules.target)

    @stage
    def selection_scores(self) -> dict[str, float]:
        """The selected devices against those of true members; empty if all are selected by definition."""
        truth = self.scenario.truth
        if truth is None or self.settings.filtering.target == "present" or self.true_members is None:
            return {}
        belongs = self.true_members.is_selected[truth.owners_of(self.scenario.events.device_ids)]
        return routines.selection_scores("selection", self.selection.is_selected, belongs)

    @stage
    def routine_scores(self) -> dict[str, float]:
        """Roles, homes and workplaces against labelled routines; empty without those or a whole day."""
        scenario, truth = self.scenario, self.scenario.truth
        if truth is None or truth.role is None or self.why_no_places:
            return {}
        return routines.routine_scores(self.places, self.roles, truth, scenario.events, scenario.regions)

    def _indicators_of(self, paths: Paths) -> Indicators:
        return remember(path_indicators, paths, *self._measures())

    def _measures(self) -> tuple[float, float, str]:
        """The seconds between a path's points, the length of its equal steps, and the convention."""
        rules, grid = self.settings.filtering, self.run.radio.grid
        return self.scenario.clock.step, rules.step_length or min(grid.dx, grid.dy) / 2, rules.convention

    def _hours(self) -> tuple[Hours, Hours]:
        rules = self.settings.filtering
        return (rules.home_from, rules.home_until), (rules.work_from, rules.work_until)
