"""The density stages."""

from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd

from mndviz.density.estimate import Density, Method, estimate, iterates, through_time
from mndviz.density.intervals import RegionBounds, region_bounds, region_shares
from mndviz.density.sections import UNCOVERED, Sections, tessellate
from mndviz.errors import InputError
from mndviz.pipeline.counter_sources import from_events
from mndviz.pipeline.stages.group import Group, stage
from mndviz.quality.density import Reference, reference, total_variation
from mndviz.quality.density_checks import misfit, moved_by_gamma
from mndviz.quality.transport import Transport, transport_distance
from mndviz.radio.priors import Prior
from mndviz.runtime.arrays import Floats, Ints
from mndviz.runtime.cache import remember
from mndviz.scenario.counters import CellMaps, Counters, CounterScenario, TrueDensity
from mndviz.settings.density import Estimator, Fusion

_GAMMAS = np.linspace(0, 1, 11)


class DensityStages(Group):
    """From counters to a density map. Only `source` and `prior` know that there are events."""

    @stage
    def source(self) -> CounterScenario:
        """The cells' maps and counters."""
        radio, presence = self.run.radio, self.run.aggregation.presence
        return from_events(self.scenario, radio.network, radio.footprints, presence, self.settings)

    @stage
    def prior(self) -> Prior:
        """Where phones are expected; estimators start from it."""
        return self.run.radio.prior

    @stage
    def method(self) -> Method:
        """The settings of the estimator."""
        return Method.of(self.settings.density)

    @stage
    def hard_sections(self) -> Sections:
        """The report's sections: one for each set of cells."""
        return remember(tessellate, remember(CellMaps.hardened, self.source.maps), self.prior)

    @stage
    def sections(self) -> Sections:
        """The sections that the estimators use."""
        is_hard = self.settings.density.footprints == "hard"
        return self.hard_sections if is_hard else remember(tessellate, self.source.maps, self.prior)

    @stage
    def estimate(self) -> Density:
        """The map, averaged over the period."""
        return self.varied()

    def varied(self, **changes: Any) -> Density:
        """Return the map with some fields of `method` changed."""
        return self._by_method(replace(self.method, **changes))

    def _by_method(self, method: Method) -> Density:
        return remember(estimate, self.sections, self.source.counters, method)

    @stage
    def table(self) -> pd.DataFrame:
        """The map as x, y and count at tile centres."""
        x, y = self.source.maps.grid.centres()
        return pd.DataFrame({"x": x, "y": y, "count": self.estimate.phones})

    @stage
    def by_estimator(self) -> dict[str, Density]:
        """Every estimator's map."""
        return {name: self.varied(estimator=name) for name in get_args(Estimator)}

    @stage
    def by_fusion(self) -> dict[str, Density]:
        """The joint map of all operators, and the sum of their own."""
        is_alone = self.source.maps.cells.operators == 1
        return {name: self.estimate if is_alone else self.varied(fusion=name) for name in get_args(Fusion)}

    @stage
    def iterates(self) -> tuple[tuple[str, Density], ...]:
        """Named maps on the way to maximum likelihood."""
        return tuple(iterates(self._by_method, self.method))

    def through_time(self, instants: Ints | None = None) -> Floats:
        """Return the map at each output time, or at those with these indices, as (times, tiles)."""
        chosen = tuple(range(len(self.source.counters.times)) if instants is None else instants.tolist())
        return remember(_through_time, self.sections, self.source.counters, self.method, chosen)

    @stage
    def bounds(self) -> RegionBounds:
        """Intervals of the regions' totals. They are the same for every estimator, so its choice is no key."""
        method = replace(self.method, estimator="ml", gamma=1, fusion="summed", refinements=0, smoothing=None)
        source, level = self.source, self.settings.interval.level
        return remember(region_bounds, self.sections, source.counters, source.regions, method, level)

    @stage
    def totals(self) -> pd.DataFrame:
        """Phones by region: region, count, and truth if it is known."""
        shares = remember(region_shares, self.source.regions, self.source.maps.grid)
        columns = {"region": self.source.regions.labels, "count": shares @ self.estimate.phones}
        return pd.DataFrame(columns | ({"truth": shares @ self.reference.truth} if self.reference else {}))

    @stage
    def regions(self) -> pd.DataFrame:
        """The same with intervals: region, count, lower, least, most, upper, and truth if it is known."""
        totals = self.totals
        return totals[["region", "count"]].assign(**vars(self.bounds)).join(totals.filter(["truth"]))

    @stage
    def reference(self) -> Reference | None:
        """The truth and the oracle, over the same period; None without truth."""
        if self.source.truth is None:
            return None
        period = tuple(self.method.period(self.source.counters.times).tolist())
        return remember(_reference, self.source.truth, period, self.hard_sections, self.estimate.sigma)

    @stage
    def scores(self) -> dict[str, float]:
        """The total variation error and its parts; empty without truth."""
        return self.reference.scores(self.estimate) if self.reference else {}

    def transport(self, density: Density | None = None) -> Transport:
        """Return the transport distance from a map, or else the oracle, to the truth."""
        return remember(_transport, density, self.known, self.sections)

    @stage
    def comparison(self) -> pd.DataFrame:
        """The oracle's and each estimator's errors: estimator, total_variation, transport_m, transport_error_m."""
        rows = []
        for name, density in {"oracle": None, **self.by_estimator}.items():
            phones, transport = density.phones if density else self.known.oracle, self.transport(density)
            rows.append((name, total_variation(phones, self.known.truth), transport.metres, transport.error))
        return pd.DataFrame(rows, columns=["estimator", "total_variation", "transport_m", "transport_error_m"])

    @stage
    def gamma_curve(self) -> pd.DataFrame:
        """The chosen estimator's error against γ: gamma, total_variation."""
        errors = [total_variation(self.varied(gamma=gamma).phones, self.known.truth) for gamma in _GAMMAS.tolist()]
        return pd.DataFrame({"gamma": _GAMMAS, "total_variation": errors})

    @stage
    def gamma_shifts(self) -> pd.DataFrame:
        """The share of the phones that another γ would give to other cells: gamma, moved. It needs no truth."""
        moved = moved_by_gamma(self.sections, self.source.counters, self.method, _GAMMAS)
        return pd.DataFrame({"gamma": _GAMMAS, "moved": moved})

    @stage
    def diagnostics(self) -> dict[str, float]:
        """Sizes, the misfit of the counters, and the certificate of maximum likelihood."""
        found, certificate = self.estimate, self.estimate.certificate
        facts = {
            "density_total": float(found.phones.sum()),
            "density_sections": len(self.sections),
            "density_uncovered_tiles": int((self.sections.of_tile == UNCOVERED).sum()),
            "density_smoothing_m": found.sigma,
            "density_misfit": misfit(self.sections, found),
        }
        if certificate:
            facts |= {"density_log_likelihood": certificate.log_likelihood, "density_gap": certificate.gap}
        return facts

    @stage
    def notes(self) -> tuple[str, ...]:
        """What the reader of the map should know, in sentences."""
        notes, certificate, stand_ins = list(self.source.notes), self.estimate.certificate, self.source.maps.stand_ins
        if stand_ins:
            notes.append(f"{stand_ins:,} counted cells serve no tile in the radio model, and were put at their masts.")
        if not self.estimate.phones.any():
            notes.append("No phone is counted under these settings, so the density map is empty.")
        if certificate and not certificate.is_converged:
            notes.append(
                f"The density map stopped after {certificate.iterations:,} iterations, with a log-likelihood that is "
                f"at most {certificate.gap:.3g} below the highest."
            )
        return tuple(notes)

    @property
    def known(self) -> Reference:
        """The `reference`, for what cannot be done without it."""
        if self.reference is None:
            raise InputError(f"{self.source.name} has no truth to compare the density with.")
        return self.reference


def _through_time(sections: Sections, counters: Counters, method: Method, instants: tuple[int, ...]) -> Floats:
    return through_time(sections, counters.at(np.array(instants)), method)


def _reference(truth: TrueDensity, period: tuple[bool, ...], sections: Sections, sigma: float) -> Reference:
    return reference(truth, np.array(period), sections, sigma)


def _transport(density: Density | None, known: Reference, sections: Sections) -> Transport:
    return transport_distance(density.phones if density else known.oracle, known.truth, sections.maps.grid)
