"""Every setting, once. Widgets, `--set`, TOML files and the manual's settings page derive from here."""

import difflib
import json
from collections.abc import Mapping
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from mndviz.errors import InputError, first_problem
from mndviz.settings.counts import AggregationSettings, InferenceSettings, IntervalSettings
from mndviz.settings.data import DisclosureSettings, TimeSettings
from mndviz.settings.declaration import Section, declarations, setting
from mndviz.settings.density import DensitySettings
from mndviz.settings.duplicity import DuplicitySettings
from mndviz.settings.filtering import FilteringSettings
from mndviz.settings.geolocation import GeolocationSettings
from mndviz.settings.network import NetworkSettings
from mndviz.settings.priors import GridSettings, LandUseSettings, PriorSettings
from mndviz.settings.radio import RadioSettings
from mndviz.settings.regions import RegionSettings

_UNSET = ("", "unset")


class Settings(Section):
    """All settings of a run. `Settings()` is the `recommended` preset."""

    seed: int = setting(0, "Seed", "The same seed gives the same numbers.", (0, 2**32 - 1), slider=(0, 100, 1))
    grid: GridSettings = GridSettings()
    network: NetworkSettings = NetworkSettings()
    regions: RegionSettings = RegionSettings()
    radio: RadioSettings = RadioSettings()
    prior: PriorSettings = PriorSettings()
    land_use: LandUseSettings = LandUseSettings()
    geolocation: GeolocationSettings = GeolocationSettings()
    duplicity: DuplicitySettings = DuplicitySettings()
    filtering: FilteringSettings = FilteringSettings()
    aggregation: AggregationSettings = AggregationSettings()
    inference: InferenceSettings = InferenceSettings()
    interval: IntervalSettings = IntervalSettings()
    density: DensitySettings = DensitySettings()
    time: TimeSettings = TimeSettings()
    disclosure: DisclosureSettings = DisclosureSettings()

    @classmethod
    def preset(cls, name: str) -> Self:
        """Return `recommended`, the best that we know, or `published`, the choices of the report's authors."""
        if name not in PRESETS:
            raise InputError(f"There is no preset {name!r}; choose {' or '.join(PRESETS)}.")
        return cls().replace(PRESETS[name])

    def with_preset(self, name: str) -> Self:
        """Return a copy with a preset's modelling choices. Antennas, tile size and the like stay."""
        chosen = self.preset(name)
        return self.replace({key: chosen[key] for preset in PRESETS.values() for key in preset})

    def differences(self, other: Settings) -> dict[str, Any]:
        """Return, by dotted key, the values that are not as in `other`, in plain types that `replace` takes."""
        return {key: to_jsonable_python(self[key]) for key in DECLARED if self[key] != other[key]}

    def __getitem__(self, key: str) -> Any:
        section, _, name = key.rpartition(".")
        return getattr(getattr(self, section) if section else self, name)

    def replace(self, changes: Mapping[str, Any]) -> Self:
        """Return a copy with changes given by dotted key. Values may be text, and "unset" clears one.

        Raises:
            InputError: naming the first key that is unknown or whose value is not allowed.
        """
        tree = self.model_dump()
        for key, value in changes.items():
            if key not in DECLARED:
                guess = difflib.get_close_matches(key, DECLARED, n=1)
                raise InputError(f"There is no setting {key!r}." + (f" Did you mean {guess[0]}?" if guess else ""))
            section, _, name = key.rpartition(".")
            (tree[section] if section else tree)[name] = _from_text(key, value) if isinstance(value, str) else value
        try:
            return self.model_validate(tree)
        except ValidationError as error:
            key, complaint = first_problem(error)
            raise InputError(f"Setting {key} {complaint}.") from None


def _from_text(key: str, text: str) -> Any:
    """Return what a value written as text stands for. Numbers and switches are left for pydantic to read."""
    if DECLARED[key].kind is not tuple:
        return None if DECLARED[key].may_be_unset and text in _UNSET else text
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        raise InputError(f"Setting {key} should be a list in JSON, not {text[:40]!r}.") from None


DECLARED = {declaration.key: declaration for declaration in declarations(Settings)}
PRESETS: dict[str, dict[str, Any]] = {
    "recommended": {},
    "published": {key: declared.published for key, declared in DECLARED.items() if declared.published is not None},
}
