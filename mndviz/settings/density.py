"""Settings of density estimation."""

from typing import Literal

from mndviz.settings.declaration import Section, setting

Estimator = Literal["voronoi", "voronoi_centroid", "simple_bayes", "ml", "data_first"]
Scheme = Literal["call_records", "register", "augmented", "joint"]
Fusion = Literal["joint", "summed"]

_LATEST_S = 1e10


class DensitySettings(Section):
    """From counters to a density map (JRC 2015)."""

    world: Literal["scenario", "toy-clusters", "toy-thin-coverage", "toy-uneven-activity"] = setting(
        "scenario",
        "World",
        "What the Density page and `mndviz density` work on: the scenario, or a toy world of 650,000 phones in three "
        "clusters (JRC 2015, chapter 4). The second has few cells over one cluster, the third uneven activity.",
    )
    estimator: Estimator = setting(
        "ml",
        "Density estimator",
        "ml: maximises Σ d log Σ q r (JRC 2015, 3.10). simple_bayes: its first step. data_first: the map nearest "
        "to the prior that gives the counters. voronoi, voronoi_centroid: each counter fills the tiles nearest to "
        "its mast, or to its footprint's centre (section 4.2).",
    )
    gamma: float = setting(
        1,
        "Share that follows activity",
        "γ in d = c + c_area (γ c / Σc + (1 − γ) β / Σβ): the share of a location area's counter that follows its "
        "cells' counters c. The rest follows their sizes β (JRC 2015, 3.4).",
        (0, 1), slider=(0, 1, 0.05),
    )  # fmt: skip
    scheme: Scheme = setting(
        "augmented",
        "Counters",
        "call_records: phones that call in the window, by cell. register: all phones, by location area. augmented: "
        "each phone by cell if seen in the window, or else by area. joint: the register minus the call records "
        "(JRC 2015, section 3.3).",
    )
    window_before: float | None = setting(
        None,
        "Window before",
        "θl in [t − θl, t + θu], within which the nearest event gives a phone's cell (JRC 2015, 2.3). Unset is three "
        "output steps.",
        (0, _LATEST_S), "s", (0, 3600, 10),
    )  # fmt: skip
    window_after: float | None = setting(
        None,
        "Window after",
        "θu in the window [t − θl, t + θu]. Unset is three output steps.",
        (0, _LATEST_S), "s", (0, 3600, 10),
    )  # fmt: skip
    call_share: float = setting(
        0.1,
        "Calls among signalling",
        "A simulated signalling log follows idle phones too, as no register does. This share of its events, drawn "
        "at random, counts as calls. Other logs are used whole.",
        (0, 1), slider=(0, 1, 0.01),
    )  # fmt: skip
    start: float | None = setting(
        None,
        "Average from",
        "The first output time in the average over time (JRC 2015, section 2.2). Unset is the scenario's first.",
        (-_LATEST_S, _LATEST_S), "s",
    )  # fmt: skip
    end: float | None = setting(
        None,
        "Average until",
        "The last output time in the average. Unset is the scenario's last.",
        (-_LATEST_S, _LATEST_S), "s",
    )  # fmt: skip
    footprints: Literal["soft", "hard"] = setting(
        "soft",
        "Footprints",
        "soft: q is the radio model's P(cell | tile). hard: q = 1 / z for each of the z cells that can serve the "
        "tile (JRC 2015, appendix A).",
        published="hard",
    )
    cell_size: Literal["expected", "area"] = setting(
        "expected",
        "Cell size",
        "β in JRC 2015, 3.4. area: the tiles in the footprint, which favours overlaps. expected: Σ q × prior, so "
        "that γ = 0 leaves the prior's shape within a location area.",
        published="area",
    )
    fusion: Fusion = setting(
        "summed",
        "Several operators",
        "summed: a map for each operator, added up (JRC 2015, 3.3). joint: one map that must explain all their "
        "counters (3.1), which goes wrong where their customers are spread differently.",
        published="joint",
    )
    iterations: int = setting(
        2000,
        "Most iterations",
        "Maximum likelihood stops after this many steps of r ← r Σ q d / (D ι), if it has not converged before.",
        (1, 100_000), slider=(1, 2000, 1),
    )  # fmt: skip
    refinements: int = setting(
        3,
        "Refinements",
        "Many maps have the highest likelihood, and the start decides which is found. Each refinement starts "
        "again from the last one, smoothed, and so finds a less ragged one.",
        (0, 20), slider=(0, 10, 1), published=0,
    )  # fmt: skip
    tolerance: float = setting(
        5e-7,
        "Tolerance",
        "Maximum likelihood has converged when no map can raise the log-likelihood by more than this share of it.",
        (0, 1),
    )
    smoothing: float | None = setting(
        None,
        "Smoothing",
        "σ of the Gaussian filter, which keeps the total (JRC 2015, 3.12). Unset is half the side of the typical "
        "phone's section, up to two tiles.",
        (0, 100_000), "m", (0, 1000, 25),
    )  # fmt: skip
    operators: int = setting(
        1, "Operators", "In a toy world: operators, each with a network of its own.", (1, 3), slider=(1, 3, 1)
    )
    footprint_error: float = setting(
        0,
        "Footprint error",
        "In a toy world: the standard deviation of the error in each assumed footprint's position and radius "
        "(JRC 2015, section 3.8).",
        (0, 2000), "m", (0, 500, 10),
    )  # fmt: skip
    machine_share: float = setting(
        0,
        "Machine devices",
        "In a toy world: devices that nobody carries, per phone. They stand on an industrial estate.",
        (0, 10), slider=(0, 0.5, 0.01),
    )  # fmt: skip
    customer_skew: float = setting(
        0,
        "Uneven customer bases",
        "In a toy world: the first operator's market share runs from 1 − skew times its mean in the west to 1 + skew "
        "in the east. A second operator's runs the other way.",
        (0, 1), slider=(0, 1, 0.05),
    )  # fmt: skip
