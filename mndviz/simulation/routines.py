"""Daily routines over many days. Time 0 is midnight at the start of a Monday."""

import numpy as np

from mndviz.runtime.arrays import Floats
from mndviz.scenario.clock import DAY, HOUR
from mndviz.scenario.truth import COMMUTER, RESIDENT, VISITOR
from mndviz.simulation.recipe import Routine
from mndviz.simulation.walks import Crowd, Lives

_WORKING_DAYS = 5
_LONGEST_JOURNEY = 3 * HOUR  # whoever would need longer goes faster, so that the trip fits in the day


def daily_routines(crowd: Crowd, model: Routine) -> Lives:
    """Let each person make at most one return trip a day, in a straight line from their base.

    Commuters go to work on weekdays, and residents on an outing by chance. Nobody enters or leaves the
    map, so a visitor's base is on its edge, and their phones are on only during their one outing.
    """
    random, terrain, persons = crowd.random, crowd.terrain, len(crowd)
    rank = (random.permutation(persons) + 0.5) / persons
    commutes, visits = rank < model.commuter_share, rank > 1 - model.visitor_share
    base = terrain.around(random, model.places.homes, persons)
    base[visits] = terrain.on_edge(random, int(visits.sum()))
    work = terrain.around(random, model.places.workplaces, persons)
    day_of, second_of = np.divmod(crowd.clock.times, DAY)
    days = np.unique(day_of)
    day_of_visit = random.choice(days, persons)

    tracks, visit = np.empty((crowd.clock.count, persons, 2)), np.full((persons, 2), np.nan)
    for day in days:
        works, arrives = commutes & (day % 7 < _WORKING_DAYS), visits & (day_of_visit == day)
        goes = works | arrives | (~visits & (random.random(persons) < model.outing_chance))
        goal = np.where(works[:, None], work, terrain.around(random, model.places.anchors, persons))
        way = (goal - base) * goes[:, None]
        journey = np.clip(np.linalg.norm(way, axis=1) / np.maximum(crowd.speed, 1e-9), 1, _LONGEST_JOURNEY)
        departure, stay = (
            HOUR * np.where(works, for_work.draw(random, persons), for_outing.draw(random, persons))
            for for_work, for_outing in (
                (model.work_departure, model.outing_departure),
                (model.work_stay, model.outing_stay),
            )
        )
        departure = np.clip(departure, 0, DAY - 2 * journey)
        back = np.minimum(departure + 2 * journey + np.maximum(stay, 0), DAY)
        tracks[day_of == day] = base + way * _progress(second_of[day_of == day, None], departure, back, journey)
        visit[arrives] = day * DAY + np.column_stack([np.floor(departure), np.ceil(back)])[arrives]

    return Lives(
        terrain.ashore(tracks.reshape(-1, 2)).reshape(tracks.shape),
        np.select([commutes, visits], [COMMUTER, VISITOR], RESIDENT),
        np.where(visits[:, None], np.nan, base),
        np.where(commutes[:, None], work, np.nan),
        visit,
    )


def _progress(second: Floats, departure: Floats, back: Floats, journey: Floats) -> Floats:
    """Return how far along the way each person is, from 0 at the base to 1, as (times, persons, 1)."""
    return np.clip(np.minimum(second - departure, back - second) / journey, 0, 1)[..., None]
