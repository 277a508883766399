"""The simulated truth: persons, their tracks and their phones."""

import numpy as np

from mndviz.runtime.streams import stream
from mndviz.scenario.clock import Clock
from mndviz.scenario.truth import Truth
from mndviz.scenario.zones import Zones
from mndviz.simulation.commuting import home_work
from mndviz.simulation.pauses import draw_pauses
from mndviz.simulation.phones import draw_phones
from mndviz.simulation.recipe import (
    Drift,
    HomeWork,
    LevyFlight,
    Movement,
    RandomWalk,
    Recipe,
    Routine,
    Streets,
)
from mndviz.simulation.routines import daily_routines
from mndviz.simulation.streets import street_walk
from mndviz.simulation.terrain import Terrain
from mndviz.simulation.walks import Crowd, Lives, drift, levy_flight, random_walk

DECIMALS = 6  # as in the files, so that a written scenario loads back exactly


def simulate_people(recipe: Recipe, terrain: Terrain, clock: Clock, regions: Zones, first_id: int) -> Truth:
    """Draw the truth. Ids count up from `first_id`, each person followed by that person's phones."""
    seed, persons = recipe.conditions.seed, recipe.persons
    random = stream(seed, "speeds")
    walking, driving = (law.draw(random, persons) for law in (recipe.walking_speed, recipe.driving_speed))
    speed = np.maximum(np.where(random.random(persons) < 0.5, walking, driving), 0)
    is_paused = draw_pauses(recipe.pauses, clock, persons, stream(seed, "pauses"))
    lives = _move(Crowd(terrain, clock, speed, is_paused, stream(seed, "movement")), recipe.movement)
    x, y = np.ascontiguousarray(lives.tracks.round(DECIMALS).T)
    owner, operator = draw_phones(recipe.markets, regions.locate(x[:, 0], y[:, 0]), stream(seed, "phones"))
    person = np.arange(persons)
    return Truth(
        person_ids=first_id + person + np.searchsorted(owner, person),
        x=x,
        y=y,
        phone_ids=first_id + owner + 1 + np.arange(len(owner)),
        phone_owner=owner,
        has_everyone=True,
        phone_operator=operator,
        conditions=recipe.conditions,
        role=lives.role,
        home=None if lives.home is None else lives.home.round(DECIMALS),
        work=None if lives.work is None else lives.work.round(DECIMALS),
        visit=lives.visit,
    )


def _move(crowd: Crowd, model: Movement) -> Lives:
    match model:
        case RandomWalk():
            return random_walk(crowd)
        case Drift():
            return drift(crowd, model)
        case LevyFlight():
            return levy_flight(crowd, model)
        case Streets():
            return street_walk(crowd, model)
        case HomeWork():
            return home_work(crowd, model)
        case Routine():
            return daily_routines(crowd, model)
