"""Pairing all devices off at once, so that none has two partners.

Owners come as a Poisson process, and a share q of them carry two phones. With T owners expected, a
matching then has the posterior weight Π over its pairs of λ L, where λ = 2q / ((1 - q)² T) and L is the
pair's likelihood ratio. Gibbs sampling alternates between the matching and (q, T). With several operators it
also learns how often twins are on different ones.

L errs alike for all pairs: the location model is not exact, and in a crowd the candidates miss some twins. Many pairs
would average that away, so each sweep multiplies L by exp(ε), with a Normal ε. Sure pairs stay as they are. Where most
are in doubt, the number of twins falls back on the prior, and is as unsure as that.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from mndviz.duplicity.bayesian import NO_PARTNER, Duplicity, Evidence
from mndviz.duplicity.crowds import LARGEST_LOG_RATIO
from mndviz.duplicity.priors import Operators
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.kernels import kernel
from mndviz.runtime.streams import stream
from mndviz.scenario.sampling import samples_per_device

_WARM_UP, _SAMPLES = 50, 500
_PRIOR_OWNERS = 100  # the prior share counts as much as this many owners observed
_PRIOR_PAIRS = 10  # likewise for the prior that twins choose their operators independently
_TEMPERING_SWEEPS, _POWERS = 80, 20
_SHARED_ERROR = 0.5  # the prior standard deviation of ε; chosen on simulations


class _Graph(NamedTuple):
    """Record r has the edges `starts[r]:starts[r + 1]`, sorted by `neighbour`, each with its likelihood `ratio`."""

    starts: Ints
    neighbour: Ints
    ratio: Floats
    record_of: Ints


class _Prior(NamedTuple):
    """The `share` of owners with two phones, which counts as so many `owners` observed, and the sd of ε, `error`."""

    share: float
    owners: float
    error: float


class _Matching(NamedTuple):
    """Each device's `partner`. Record r's devices are `members[first[r]:first[r + 1]]`, the `free[r]` ones first.

    `slot` is each device's place in `members`. A partner is thus found in the same time however many
    devices share a record.
    """

    partner: Ints
    members: Ints
    slot: Ints
    first: Ints
    free: Ints


def by_matching(
    evidence: Evidence,
    second_phone_share: float,
    seed: int,
    operators: Operators | None = None,
    least_power: float = 1,
    misfit: float = 1,
    is_credible: bool = False,
) -> Duplicity:
    """Sample matchings, and the share of owners with two phones from a prior around the one given.

    L may be raised to a power as low as `least_power`, if it would give more twins than the prior expects. Where L
    `is_credible` even so, the prior may be what is wrong, and the samples run through all powers from that one to 1.
    ε is `misfit` times as large. The prior then counts as many times less, or it would decide wherever L is in doubt.
    """
    record_of, sizes = evidence.record_of_device, evidence.devices
    record, neighbour, row = evidence.both_ways()
    by_edge = np.lexsort((neighbour, record))
    record, neighbour, row = record[by_edge], neighbour[by_edge], row[by_edge]
    ratio = np.exp(np.minimum(evidence.log_ratio[row], LARGEST_LOG_RATIO))
    graph = _Graph(np.searchsorted(record, np.arange(len(sizes) + 1)), neighbour, ratio, record_of)

    # The surest devices choose first, so that the chain starts near its mode.
    best = np.zeros(len(sizes))
    np.maximum.at(best, record, ratio)
    order = np.argsort(-best[record_of], kind="stable")[: np.count_nonzero(best[record_of])]
    operator = np.zeros(len(sizes), np.int64)
    operator[record_of] = operators.of_device if operators else 0
    powers = np.ones(1)
    if least_power < 1 and second_phone_share > 0:
        power = _fitting_power(graph, order, second_phone_share, least_power, stream(seed, "tempering"))
        powers = np.linspace(power, 1, _POWERS if is_credible else 1)
    prior = _Prior(second_phone_share, _PRIOR_OWNERS / misfit, _SHARED_ERROR * misfit)
    partners, choosers, share = _sample(graph, order, operator, prior, powers, stream(seed, "matching"))

    of_record = np.bincount(record, choosers, len(sizes)) / sizes
    of_edge = choosers / (sizes[record] * (sizes[neighbour] - (record == neighbour)))
    of_pair = np.bincount(row, of_edge) / np.bincount(row)
    return Duplicity(np.minimum(of_record, 1)[record_of], evidence, np.minimum(of_pair, 1), share, partners)


def _unmatched(record_of: Ints) -> _Matching:
    sizes, members = np.bincount(record_of), np.argsort(record_of, kind="stable")
    return _Matching(
        np.full(len(members), NO_PARTNER), members, np.argsort(members), np.append(0, sizes.cumsum()), sizes
    )


def _pair_weight(share: float, owners: float, devices: int) -> float:
    """Return λ."""
    return 2 * share / (max(1 - share, 1 / devices) ** 2 * owners)


def _fitting_power(
    graph: _Graph, order: Ints, share: float, least_power: float, generator: np.random.Generator
) -> float:
    """Return the power of L from `least_power` to 1 that comes nearest to the prior's number of twins.

    Where L is known to be overstated, it can still say which pairs are the likeliest, but not how many are twins.
    """
    devices, state, power = len(graph.record_of), _unmatched(graph.record_of), least_power
    owners, unused = devices / (1 + share), np.zeros(len(graph.ratio))
    for sweep in range(_TEMPERING_SWEEPS):
        tempered = graph._replace(ratio=graph.ratio**power)
        _sweep(tempered, state, order, _pair_weight(share, owners, devices), generator.random((len(order), 5)), unused)
        excess = ((devices - state.free.sum()) / 2 + 1) / (share * owners + 1)
        power = min(max(power / excess ** (2 / (sweep + 5)), least_power), 1)  # Robbins and Monro's falling steps
    return power


def _sample(
    graph: _Graph, order: Ints, operator: Ints, prior: _Prior, powers: Floats, generator: np.random.Generator
) -> tuple[Ints, Floats, float]:
    """Return the partners (devices, samples), the mean number of devices that take each edge, and the mean share."""
    devices, state = len(graph.record_of), _unmatched(graph.record_of)
    partners, shares = np.empty((samples_per_device(devices, _SAMPLES), devices), np.int32), np.empty(_SAMPLES)
    choosers = np.zeros(len(graph.ratio))
    share, owners = prior.share, devices / (1 + prior.share)
    carrier, weighted = operator[graph.record_of], graph._replace(ratio=graph.ratio ** powers[0])
    ratio, by_operator = weighted.ratio.copy(), np.ones(1)
    is_across = operator.repeat(np.diff(graph.starts)) != operator[graph.neighbour]
    across_by_chance = 1 - ((np.bincount(carrier) / devices) ** 2).sum()
    pair_weight = _pair_weight(share, owners, devices)
    for sample in range(-_WARM_UP, _SAMPLES):
        if sample == 0:
            choosers[:] = 0
        doubt = _sweep(weighted, state, order, pair_weight, generator.random((len(order), 5)), choosers)
        lone = int(state.free.sum())
        pairs = (devices - lone) / 2
        doubles = generator.gamma(pairs + prior.owners * prior.share)
        share = doubles / (doubles + generator.gamma(lone + prior.owners * (1 - prior.share)))
        owners = generator.gamma(lone + pairs)
        used, pair_weight = pair_weight, _pair_weight(share, owners, devices)
        if doubt > 0 and pair_weight > 0:
            without_error = pairs + doubt * math.log(pair_weight / used)
            pair_weight *= math.exp(_draw_error(generator, without_error, doubt, prior, devices))
        if across_by_chance > 0:
            split = np.count_nonzero((state.partner != NO_PARTNER) & (carrier != carrier[state.partner])) / 2
            across = generator.beta(
                split + _PRIOR_PAIRS * across_by_chance, pairs - split + _PRIOR_PAIRS * (1 - across_by_chance)
            )
            by_operator = np.where(is_across, across / across_by_chance, (1 - across) / (1 - across_by_chance))
        if sample > 0 and sample * len(powers) % _SAMPLES == 0:
            ratio = graph.ratio ** powers[sample * len(powers) // _SAMPLES]
        np.multiply(ratio, by_operator, out=weighted.ratio)
        if sample >= 0:
            partners[sample * len(partners) // _SAMPLES], shares[sample] = state.partner, share
    return partners.T, choosers / _SAMPLES, float(shares.mean())


def _draw_error(generator: np.random.Generator, pairs: float, doubt: float, prior: _Prior, devices: int) -> float:
    """Draw ε, given that there would be `pairs` + `doubt` x ε twins."""
    share, owners = prior.share, devices / (1 + prior.share)
    variance = 1 + share * (1 - share) * owners * (1 + owners / prior.owners) / (1 + share) ** 2
    precision = prior.error**-2 + doubt**2 / variance
    return generator.normal(doubt * (share * owners - pairs) / variance / precision, precision**-0.5)


@kernel
def _sweep(
    graph: _Graph, state: _Matching, order: Ints, pair_weight: float, uniform: Floats, choosers: Floats
) -> float:
    """Let each device choose afresh among the free ones or stay alone, then try to trade partners.

    `choosers` gathers the chances of each choice, which are far less noisy than the choices. Return the variance of
    the number of pairs, which is also its slope in log λ.
    """
    starts, neighbour, ratio, record_of = graph
    partner, members, slot, first, free = state
    taken, freed = np.int64(1), np.int64(0)  # numba would compile `_mark` once for each constant
    doubt = 0.0
    for turn in range(len(order)):
        device = order[turn]
        low, high = starts[record_of[device]], starts[record_of[device] + 1]
        # The device itself stays off the free list while it chooses.
        if partner[device] == NO_PARTNER:
            _mark(device, record_of[device], taken, members, slot, first, free)
        else:
            former = partner[device]
            _mark(former, record_of[former], freed, members, slot, first, free)
            partner[former] = partner[device] = NO_PARTNER
        total = 0.0
        for edge in range(low, high):
            total += ratio[edge] * free[neighbour[edge]]
        scale, left, chosen = pair_weight / (1 + pair_weight * total), uniform[turn, 0], -1
        doubt += scale * total / (1 + pair_weight * total) / 2
        for edge in range(low, high):
            chance = scale * ratio[edge] * free[neighbour[edge]]
            choosers[edge] += chance
            if 0 <= left < chance:
                chosen = neighbour[edge]
            left -= chance
        if chosen < 0:
            _mark(device, record_of[device], freed, members, slot, first, free)
            continue
        twin = members[first[chosen] + int(uniform[turn, 1] * free[chosen])]
        _mark(twin, chosen, taken, members, slot, first, free)
        partner[device], partner[twin] = twin, device

        # Two sure pairs never part, so only a trade lets them recombine.
        edge = low + int(uniform[turn, 2] * (high - low))
        record = neighbour[edge]
        size, twins_size = first[record + 1] - first[record], first[chosen + 1] - first[chosen]
        rival = members[first[record] + int(uniform[turn, 3] * size)]
        spare = partner[rival]
        if spare != NO_PARTNER and rival != device and rival != twin:
            after = ratio[edge] * _ratio_of(chosen, record_of[spare], starts, neighbour, ratio) * size
            before = _ratio_of(chosen, record_of[device], starts, neighbour, ratio) * twins_size
            if uniform[turn, 4] * before * _ratio_of(record, record_of[spare], starts, neighbour, ratio) < after:
                partner[device], partner[rival], partner[twin], partner[spare] = rival, device, spare, twin
    return doubt


@kernel
def _mark(device: int, record: int, is_taken: Any, members: Ints, slot: Ints, first: Ints, free: Ints) -> None:
    """Move a device across the border between its record's free and taken members."""
    border = first[record] + free[record] - is_taken
    other = members[border]
    members[slot[device]], members[border] = other, device
    slot[other], slot[device] = slot[device], border
    free[record] += 1 - 2 * is_taken


@kernel
def _ratio_of(record: int, other: int, starts: Ints, neighbour: Ints, ratio: Floats) -> float:
    for edge in range(starts[record], starts[record + 1]):
        if neighbour[edge] == other:
            return ratio[edge]
    return 0.0
