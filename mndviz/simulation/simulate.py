"""A whole simulation, from the recipe to the truth, the events and the register."""

import shapely

from mndviz.errors import InputError
from mndviz.scenario.auxiliary import Register
from mndviz.scenario.clock import Clock
from mndviz.scenario.events import Events
from mndviz.scenario.network import Network
from mndviz.scenario.scenario import register_from_truth
from mndviz.scenario.truth import Truth
from mndviz.scenario.zones import Zones
from mndviz.simulation.people import simulate_people
from mndviz.simulation.recipe import Recipe
from mndviz.simulation.register import miscounted
from mndviz.simulation.signalling import log_events
from mndviz.simulation.terrain import Terrain

MOST_POSITIONS = 20_000_000
MOST_LINKS = 50_000_000
MOST_SIGNALS = 5_000_000_000


def simulate(
    recipe: Recipe,
    territory: shapely.Geometry,
    land_use: Zones,
    regions: Zones,
    clock: Clock,
    network: Network,
) -> tuple[Truth, Events, Register]:
    """Run the simulation.

    Raises:
        InputError: if it is too large, has no room for people, or gives no events.
    """
    _check_size(recipe.persons, clock.count, len(network.antennas))
    terrain = Terrain(territory, land_use, recipe.density)
    truth = simulate_people(recipe, terrain, clock, regions, len(network.operators) + len(network.antennas))
    assert truth.phone_operator is not None
    events = log_events(truth, truth.phone_operator, network, clock, regions, recipe.conditions)
    register = register_from_truth(truth, events, regions)
    if recipe.register_error:
        register = miscounted(register, recipe.register_error, recipe.conditions.seed)
    return truth, events, register


def _check_size(persons: int, instants: int, antennas: int) -> None:
    """Refuse a simulation that would not fit in a laptop's memory, or would take many minutes."""
    for name, size, limit in (
        ("persons x instants", persons * instants, MOST_POSITIONS),
        ("persons x antennas", persons * antennas, MOST_LINKS),
        ("persons x instants x antennas", persons * instants * antennas, MOST_SIGNALS),
    ):
        if size > limit:
            raise InputError(f"too large to simulate: {name} is {size:,}, and the limit is {limit:,}.")
