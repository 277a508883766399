"""How a run's CPU time grows with its input, and what each model costs: `python -m benchmarks.inputs`.

The base is a made-up town of about the report's size. Each row changes one thing in it.
"""

import mndviz
from benchmarks.pipeline import cpu_seconds
from benchmarks.timing import yardstick
from mndviz.formats.loading import load_scenario_bytes
from mndviz.formats.simulator.builder import blueprint_zip
from mndviz.scenario.scenario import Scenario
from mndviz.simulation.blueprint import Blueprint

BASE = {"size": 10, "sites": 50, "persons": 500, "duration": 15}
INPUTS = {
    "10 times the devices": {"persons": 5000},
    "10 times the steps": {"duration": 150},
    "10 times the antennas": {"sites": 300, "sector_share": 0.7},
    "Calls only, 20 an hour": {"call_rate": 20},
}
TILES = 1000, 100, 50
MODELS = {
    "radio.emission": ("voronoi", "dominance", "strength"),
    "geolocation.model": ("static", "isotropic", "land_use", "distance", "track"),
    "duplicity.method": ("pairs", "one_to_one", "trajectory"),
    "inference.model": ("naive", "negbin", "beta_negbin", "state", "hierarchical"),
}


def built(**changes: float) -> Scenario:
    """Simulate the base with some changes."""
    return load_scenario_bytes(blueprint_zip(Blueprint(**BASE | changes)), "built.zip")


def row(name: str, scenario: Scenario, changes: dict, presets: tuple[str, ...] = ("recommended", "published")) -> None:
    """Print the yardsticks that a run takes under each preset. The first of two runs may compile."""
    seconds = (cpu_seconds(scenario, mndviz.Settings.preset(preset).replace(changes), 2) for preset in presets)
    print(f"{name:<36}", *(f"{each / yardstick():12.1f}" for each in seconds), flush=True)


def main() -> None:
    """Print the table."""
    base = built()
    print(f"{'Yardsticks':<36}{'recommended':>13}{'published':>13}")
    row(f"{len(base.events.device_ids)} devices, {len(base.network.antennas)} antennas", base, {})
    for side in TILES:
        row(f"Tiles of {side} m", base, {"grid.tile_size": side})
    for name, changes in INPUTS.items():
        row(name, built(**changes), {})
    for name in ("calls", "commute"):
        row(name, mndviz.load_scenario(name), {})
    for key, values in MODELS.items():
        for value in values:
            row(f"{key} = {value}", base, {key: value}, ("recommended",))


if __name__ == "__main__":
    main()
