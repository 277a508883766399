"""Letting the undetected follow the detected who start in their region."""

from collections.abc import Iterator

import numpy as np

from mndviz.aggregation.region_paths import RegionPaths
from mndviz.aggregation.tally import Riders
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.threads import map_chunks

_GROUPS = 3
_STAYING = 0.5
_DRAWS_PER_CHUNK = 128


def draw_staying(generator: np.random.Generator, detected: Floats, undetected: Ints) -> Ints:
    """Return how many of the `undetected` follow none of the `detected` and stay, all as (regions, draws).

    Staying has the weight of half a person in the Dirichlet of `share_out`. Without it, a region that all the
    detected leave would be empty for certain.
    """
    return generator.binomial(undetected, generator.beta(_STAYING, np.maximum(detected, 1e-9)))


def share_out(generator: np.random.Generator, origin: Ints, weights: Floats, undetected: Ints) -> tuple[Floats, Ints]:
    """Share each region's `undetected` among the paths that start there: Multinomial(Dirichlet(weights)).

    `origin`, `weights` and the followers returned are (devices, draws). The Dirichlet carries the uncertainty of
    judging everyone's movement from a sample. Those who have nobody to follow are returned too, (regions, draws).
    """
    draws = origin.shape[1]
    generators = generator.spawn(-(-draws // _DRAWS_PER_CHUNK))

    def share(chunk: Ints) -> tuple[Floats, Ints]:
        own, left = generators[chunk[0] // _DRAWS_PER_CHUNK], undetected.take(chunk, axis=1).astype(np.int64)
        shares = own.standard_gamma(weights.take(chunk, axis=1), dtype=np.float32)
        _share_out(own, origin.take(chunk, axis=1), shares, left)
        return shares, left

    followers, left = zip(*map_chunks(share, draws, _DRAWS_PER_CHUNK), strict=True)
    return np.hstack(followers), np.hstack(left)


def on_other_draws(paths: RegionPaths, followers: Floats, draw: Ints) -> Iterator[Riders]:
    """Yield the followers in groups, each on another draw of its device's path than the detected's own `draw`.

    Followers move like the device, but not with it. On its very path they would multiply the noise of its
    location, which makes intervals too wide. They do share its error, so the other draws mostly have the same tilt.
    """
    by_tilt = np.argsort(np.arange(paths.draws) % paths.period, kind="stable")
    following = _next_with_same_origin(paths.origin, paths.regions, by_tilt)
    for group in range(_GROUPS):
        persons, draw = _next_group(following, draw, followers, group)
        yield Riders(persons, draw)


@kernel
def _share_out(generator: np.random.Generator, origin: Ints, shares: Floats, left: Ints) -> None:
    """Replace each device's share by its binomial part of those still `left` in its region."""
    share_left = np.zeros(left.shape)
    for device in range(len(origin)):
        for draw in range(origin.shape[1]):
            share_left[origin[device, draw], draw] += shares[device, draw]
    for device in range(len(origin)):
        for draw in range(origin.shape[1]):
            region, share, taken = origin[device, draw], np.float64(shares[device, draw]), 0
            if share > 0 and left[region, draw] > 0:
                is_last = share_left[region, draw] <= share * (1 + 1e-9)
                taken = (
                    left[region, draw]
                    if is_last
                    else generator.binomial(left[region, draw], share / share_left[region, draw])
                )
            shares[device, draw] = taken
            left[region, draw] -= taken
            share_left[region, draw] -= share


@kernel
def _next_group(following: Ints, earlier: Ints, followers: Floats, group: int) -> tuple[Floats, Ints]:
    """Move each path on to the next draw of its ring. Return that draw's followers in this group, and the draw."""
    persons, later = np.empty(len(earlier), np.float32), np.empty_like(earlier)
    draws = following.shape[1]
    for device in range(len(following)):
        for path in range(device * draws, (device + 1) * draws):
            later[path] = following[device, earlier[path]]
            persons[path] = (int(followers[device, later[path]]) + group) // _GROUPS
    return persons, later


@kernel
def _next_with_same_origin(origin: Ints, regions: int, order: Ints) -> Ints:
    """Link each device's draws that start in the same region into a ring, in some `order`. Return the successors."""
    following = np.empty(origin.shape, np.uint16)
    last = np.empty(regions, np.uint16)
    for device in range(len(origin)):
        for draw in order:
            last[origin[device, draw]] = draw
        for draw in order:
            following[device, last[origin[device, draw]]] = draw
            last[origin[device, draw]] = draw
    return following
