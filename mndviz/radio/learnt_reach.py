"""How far cells reach, for plans that give little more than positions."""

import math

import numpy as np
from scipy.spatial import KDTree

from mndviz.runtime.arrays import Floats
from mndviz.scenario.events import Events
from mndviz.scenario.network import Antenna, Network

_NEIGHBOUR = 4
_LONE_MAST_M = 1000
_SPACINGS = 1.5  # enough for a cell to cover all that is nearest to it
_QUICK_S, _FEWEST_HANDOVERS, _SHARE = 30, 20, 0.95
_LEAST_M, _MOST_M = 200, 35_000


def with_reach(antenna: Antenna, metres: float) -> Antenna:
    """Return the antenna with the least usable strength at which it reaches so far (ESSnet I.3, 3.5a)."""
    loss = 10 * antenna.path_loss_exponent * math.log10(max(math.hypot(metres, antenna.height), 1))
    weakest = 30 + 10 * math.log10(antenna.power) - loss
    return antenna.model_copy(update={"min_strength": min(max(weakest, -300), 100)})


def site_spacing(network: Network, events: Events) -> Floats:
    """Return each antenna's distance to the fourth nearest other mast of its operator, among those with events."""
    sites, has_events = _sites(network), events.per_cell(len(network.antennas)) > 0
    spacing = np.full(len(sites), float(_LONE_MAST_M))
    for cells in map(np.array, map(network.cells_of, network.operators)):
        masts = np.unique(sites[cells[has_events[cells]] if has_events[cells].any() else cells], axis=0)
        if len(masts) > 1:
            spacing[cells] = KDTree(masts).query(sites[cells], [min(_NEIGHBOUR + 1, len(masts))])[0][:, 0]
    return spacing


def learn_reach(network: Network, events: Events) -> Floats:
    """Return each antenna's reach in metres.

    A device that changes cell within seconds has hardly moved, so both cells reach it. The reach spans nearly all
    such handovers, and grows where masts are sparse.
    """
    sites, spacing, some = _sites(network), site_spacing(network, events), events.sample()
    is_quick = (np.diff(some.device) == 0) & (np.diff(some.time) <= _QUICK_S) & (np.diff(some.cell) != 0)
    apart = np.hypot(*(sites[some.cell[1:][is_quick]] - sites[some.cell[:-1][is_quick]]).T)
    spanned = np.quantile(apart, _SHARE) if len(apart) >= _FEWEST_HANDOVERS else 0
    # A cell far from all events would otherwise reach back to them.
    has_events = events.per_cell(len(sites)) > 0
    widest = spacing[has_events].max() if len(events) else np.inf
    return np.maximum(_SPACINGS * np.minimum(spacing, widest), spanned).clip(_LEAST_M, _MOST_M)


def _sites(network: Network) -> Floats:
    return np.array([(antenna.x, antenna.y) for antenna in network.antennas])
