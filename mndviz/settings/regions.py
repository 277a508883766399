"""Regions that the user has merged or drawn."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from mndviz.settings.declaration import FARTHEST, Section, setting

_Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class RegionEdit(Section):
    """A new region: either the labels of those to `merge`, or the `corners` (x, y) of its outline in metres."""

    name: str = Field(min_length=1, max_length=100)
    merge: tuple[str, ...] = ()
    corners: tuple[tuple[_Coordinate, _Coordinate], ...] = Field((), max_length=1000)

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if bool(self.merge) == bool(self.corners):
            raise ValueError("needs either merge or corners")
        return self


class RegionSettings(Section):
    """Changes to the scenario's regions."""

    edits: tuple[RegionEdit, ...] = setting(
        (), "Region edits", "One table per new region, applied in order. The Counts page writes these."
    )
