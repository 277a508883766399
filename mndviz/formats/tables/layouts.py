"""The tables of a table scenario, and the names that their columns go by, in Multi-MNO and OpenCelliD too."""

from dataclasses import dataclass

Names = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Layout:
    """A table's file names, without suffix, and its columns with their other names. The first of each is ours."""

    stems: tuple[str, ...]
    main: Names
    further: Names

    @property
    def name(self) -> str:
        """What the manual and scenario.toml call the table."""
        return self.stems[0]

    @property
    def columns(self) -> Names:
        """All columns. A file needs only some of them."""
        return self.main | self.further


_DEVICE: Names = {"device": ("device_id", "user_id", "user", "imsi", "subscriber")}
_TIME: Names = {"time": ("timestamp", "datetime", "event_time", "t")}
_CELL: Names = {"cell": ("cell_id", "cid", "antenna", "antenna_id")}
_POSITION: Names = {"lon": ("longitude", "lng", "long"), "lat": ("latitude",), "x": ("easting",), "y": ("northing",)}
# In OpenCelliD a cell's number is unique only together with these.
KEY_PARTS: Names = {"radio": (), "mcc": (), "net": ("mnc",), "area": ("lac", "tac")}
RADIO_COLUMNS: Names = {
    "height": ("antenna_height",),
    "power": (),
    "path_loss_exponent": (),
    "min_strength": (),
    "midpoint": (),
    "steepness": (),
    "azimuth": ("azimuth_angle",),
    "tilt": ("elevation_angle",),
    "beam_horizontal": ("horizontal_beam_width",),
    "beam_vertical": ("vertical_beam_width",),
    "back_horizontal": (),
    "back_vertical": (),
}

CELLS = Layout(
    ("cells", "mno_network"),
    _CELL | _POSITION,
    RADIO_COLUMNS
    | KEY_PARTS
    | dict.fromkeys(
        ["range", "operator", "location_area", "footprint", "technology", "cell_type", "directionality"], ()
    )
    | {"valid_from": ("valid_date_start",), "valid_until": ("valid_date_end", "valid_to")}
    | dict.fromkeys(["year", "month", "day"], ()),
)
EVENTS = Layout(
    ("events", "mno_events"), _DEVICE | _TIME | _CELL | {"timing_advance": ("ta",)}, KEY_PARTS | {"date": ()}
)
TRUTH = Layout(("truth",), _DEVICE | _TIME | _POSITION, {"date": ()})
PRIOR = Layout(
    ("prior",),
    {"weight": ("prior", "population", "phones", "count")} | _POSITION,
    {"tile": ("inspire_id", "grid_id", "grd_id")},
)
REGIONS = Layout(
    ("regions",), {"region": ("region_id", "zone_id", "nuts_id", "code", "name", "id")}, {"wkt": ("geometry",)}
)
LAND_USE = Layout(("land_use",), {"class": ("land_use", "category")}, {"wkt": ("geometry",)})

LAYOUTS = {layout.name: layout for layout in (CELLS, EVENTS, TRUTH, PRIOR, REGIONS, LAND_USE)}
