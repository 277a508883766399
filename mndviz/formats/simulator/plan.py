"""What an analyst knows of a simulator scenario: map, grid, clock, operators and antennas."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from mndviz.errors import InputError
from mndviz.formats.table import read_table
from mndviz.formats.text import parse_area, read_text
from mndviz.formats.xml import Node, read_xml
from mndviz.scenario.clock import Clock
from mndviz.scenario.grid import Grid
from mndviz.scenario.market import Market
from mndviz.scenario.network import Antenna, Handover, Measure, Network
from mndviz.simulation.location_areas import with_location_areas

MOST_TILES = 4_000_000
MOST_TIMES = 100_000
FORMAT_ELEMENT, FORMAT = "mndviz_format", 1  # the version of our additions to the simulator's files

ANTENNA_ELEMENTS = {
    "x": "x",
    "y": "y",
    "height": "z",
    "capacity": "maxconnections",
    "power": "power",
    "path_loss_exponent": "attenuationfactor",
    "min_strength": "Smin",
    "min_dominance": "Qmin",
    "midpoint": "Smid",
    "steepness": "SSteep",
    "technology": "network_type",
    "location_area": "location_area",
}
SECTOR_ELEMENTS = {
    "azimuth": "direction",
    "tilt": "tilt",
    "beam_horizontal": "beam_h",
    "beam_vertical": "beam_v",
    "back_horizontal": "azim_dB_back",
    "back_vertical": "elev_dB_back",
}
GRID_COLUMNS = ("Origin X", "Origin Y", "X Tile Dim", "Y Tile Dim", "No Tiles X", "No Tiles Y")
MEASURES: dict[str, Measure] = {"strength": "strength", "quality": "dominance", "power": "power"}
_LONGEST_SIDE, _MOST_OBLONG = 100_000, 20
_DEFAULT_THRESHOLDS = {"strength": -80, "dominance": 0.3, "power": 2}


@dataclass(frozen=True)
class Plan:
    """The parts of a configuration that say nothing about how people move. `root` is simulation.xml."""

    folder: Path
    root: Node
    territory: shapely.Geometry
    grid: Grid
    clock: Clock
    market: Market
    network: Network

    def output_file(self, element: str, default: str) -> Path:
        """Return the path of an output that simulation.xml may rename, always inside output/."""
        return self.folder / "output" / Path(self.root.text(element, default).replace("\\", "/")).name


def read_plan(folder: Path) -> Plan:
    """Read simulation.xml, the map and the antennas."""
    root = read_xml(folder / "simulation.xml", "simulation")
    if root.integer(FORMAT_ELEMENT, FORMAT) > FORMAT:
        root.child(FORMAT_ELEMENT).fail(f"this is from a newer mndviz; this one reads format {FORMAT}")
    map_path = map_file(folder)
    territory = parse_area(read_text(map_path), str(map_path))
    operators = tuple(mno.text("mno_name") for mno in root.children("mno"))
    if len(operators) not in (1, 2) or len(set(operators)) < len(operators):
        root.fail("there must be one or two <mno>, with different names")
    measure = root.choice("connection_type", MEASURES)
    handover = Handover(measure=measure, threshold=root.number("conn_threshold", _DEFAULT_THRESHOLDS[measure]))
    antennas = _read_antennas(antennas_file(folder), operators)
    if "location_areas" in root:
        antennas = with_location_areas(antennas, root.integer("location_areas", low=1))
    network = Network(operators=operators, antennas=antennas, handover=handover)
    return Plan(folder, root, territory, _grid_over(territory, root), _read_clock(root), _read_market(root), network)


def read_grid(path: Path, territory: shapely.Geometry) -> Grid:
    """Read grid.csv."""
    table = read_table(path, "Origin X")
    if len(table) != 1:
        raise InputError(f"{path}: expected one row under the header, found {len(table)}.")
    x0, y0, dx, dy = (float(table.numbers(name)[0]) for name in GRID_COLUMNS[:4])
    nx, ny = (int(table.integers(name)[0]) for name in GRID_COLUMNS[4:])
    grid = Grid(x0, y0, dx, dy, nx, ny)
    if complaint := _fault_of(grid):
        table.fail(0, complaint)
    if not territory.intersects(shapely.box(*grid.bounds)):
        table.fail(0, "the grid lies off the map; it looks made for another one")
    return grid


def map_file(folder: Path) -> Path:
    """Return the path of the territory's outline."""
    return _find(folder, "map.wkt", "*.wkt")


def antennas_file(folder: Path) -> Path:
    """Return the path of the antennas' XML file."""
    return _find(folder, "antennas.xml", "*[aA]ntennas*.xml")


def _find(folder: Path, name: str, pattern: str) -> Path:
    """Return the file of the usual name, or else the only one like it."""
    alike = [path for path in folder.glob(pattern) if not path.stem.endswith("_dict")]
    return alike[0] if len(alike) == 1 else folder / name


def _grid_over(territory: shapely.Geometry, root: Node) -> Grid:
    # The simulator rounds the map to half metres before it lays the grid.
    west, south, east, north = (float(edge) for edge in np.floor(np.array(territory.bounds) * 2 + 0.5) / 2)
    dx, dy = (root.number(f"grid_dim_tile_{axis}", 1000, low=1) for axis in "xy")
    grid = Grid.covering((west, south, east, north), dx, dy)
    return root.fail(complaint) if (complaint := _fault_of(grid)) else grid


def _fault_of(grid: Grid) -> str | None:
    shorter, longer = sorted([grid.dx, grid.dy])
    if not (shorter >= 1 and longer <= min(_MOST_OBLONG * shorter, _LONGEST_SIDE)):
        return (
            f"tiles of {grid.dx:g} x {grid.dy:g} m; their sides must be from 1 to {_LONGEST_SIDE:,} m, "
            f"and neither over {_MOST_OBLONG} times the other"
        )
    if min(grid.shape) < 1:
        return "the grid has no tiles"
    return f"{grid.size:,} tiles; the limit is {MOST_TILES:,}" if grid.size > MOST_TILES else None


def _read_clock(root: Node) -> Clock:
    start, end = root.integer("start_time", 0), root.integer("end_time", 200)
    clock = Clock.spanning(start, end, root.integer("time_increment", 1, low=1))
    if not 1 <= clock.count <= MOST_TIMES:
        root.fail(f"<start_time> to <end_time> must hold 1 to {MOST_TIMES:,} instants, not {clock.count:,}")
    return clock


def _read_market(root: Node) -> Market:
    shares = tuple(mno.share("prob_mobile_phone") for mno in root.children("mno"))
    return Market(shares, root.share("prob_sec_mobile_phone", 0.1))


def _read_antennas(path: Path, operators: tuple[str, ...]) -> tuple[Antenna, ...]:
    root = read_xml(path, "antennas")
    antennas = []
    # The simulator numbers operators first, then antennas.
    for number, node in enumerate(root.children("antenna"), start=len(operators)):
        directional = node.text("type", "") == "directional"
        elements = ANTENNA_ELEMENTS | (SECTOR_ELEMENTS if directional else {})
        operator = node.choice("mno_name", {name: name for name in operators}, operators[0])
        antennas.append(node.build(Antenna, elements, id=str(number), operator=operator, directional=directional))
    return tuple(antennas) or root.fail("there is no <antenna>")
