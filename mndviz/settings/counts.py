"""Settings of aggregation, inference and their intervals."""

from typing import Literal

from mndviz.settings.declaration import Section, setting

InferenceModel = Literal["naive", "negbin", "beta_negbin", "state", "hierarchical", "register"]
Hierarchy = Literal["observation", "state", "both"]
Flows = Literal["chained", "direct"]


class AggregationSettings(Section):
    """From devices to detected individuals (ESSnet I.3, chapter 6)."""

    draws: int = setting(
        1000,
        "Draws",
        "Monte Carlo draws behind every count and interval.",
        (10, 30_000), slider=(100, 4000, 100),
    )  # fmt: skip
    draws_per_path: int = setting(
        4,
        "Draws per path",
        "Sampling a device's path is costly, so each serves in this many draws, beside different paths of the other "
        "devices. At least 250 are sampled, which narrows an interval by at most 0.2%.",
        (1, 100), slider=(1, 10, 1), published=1,
    )  # fmt: skip
    shared_error: float = setting(
        1,
        "Shared error",
        "A factor on the error of location that all devices share, whose size follows from how unevenly they crowd. "
        "It changes no mean, and widens the intervals of counts in which many devices are in doubt.",
        (0, 10), slider=(0, 2, 0.1), published=0,
    )  # fmt: skip
    weights: Literal["half", "whole"] = setting(
        "whole",
        "Twins count as",
        "half: a device that has a twin is half a person, placed by itself (6.1). whole: one of the two "
        "stands for their owner, so counts are whole numbers and twins move together.",
        published="half",
    )


class InferenceSettings(Section):
    """From detected individuals to the population (ESSnet I.3, chapter 7)."""

    model: InferenceModel = setting(
        "register",
        "Inference model",
        "With n detected at rate P. naive: n / P (7.2a). negbin: P is known (7.4). beta_negbin: P is as sure as "
        "the register is large (7.7). state: the population is Poisson around the register (7.16). hierarchical: "
        "regions share the errors of rates and register (7.9, 7.20). register: the register and n / P are "
        "weighed by their stated variations.",
        published="beta_negbin",
    )
    hierarchy: Hierarchy = setting(
        "both",
        "Hierarchy",
        "What the hierarchical model doubts. observation: the rates (7.9). state: the register (7.20). both.",
    )
    flows: Flows = setting(
        "direct",
        "Undetected people",
        "chained: at each step they move in the same proportions as detected people (7.24). direct: each "
        "follows the whole path of a detected person who started in the same region.",
        published="chained",
    )
    register_bias: float = setting(
        0,
        "Register bias",
        "Δσ / σ (7.15). The state, hierarchical and register models expect (1 + this) × the registered persons.",
        (-0.99, 10), slider=(-0.5, 0.5, 0.01),
    )  # fmt: skip
    register_variation: float = setting(
        0.05,
        "Register variation",
        "ε, the register's coefficient of variation in each region, for the state and register models (7.15).",
        (0, 100), slider=(0, 0.5, 0.01),
    )  # fmt: skip
    rate_bias: float = setting(
        0,
        "Rate bias",
        "Every penetration rate is multiplied by 1 + this (figure 7.10).",
        (-0.99, 10), slider=(-0.5, 0.5, 0.01),
    )  # fmt: skip
    rate_variation: float = setting(
        0.15,
        "Rate variation",
        "The penetration rates' coefficient of variation, for the register model.",
        (0, 100), slider=(0, 0.5, 0.01),
    )  # fmt: skip


class IntervalSettings(Section):
    """The credible intervals of all counts."""

    kind: Literal["equal_tailed", "highest_density"] = setting(
        "equal_tailed",
        "Interval",
        "equal_tailed leaves the same probability on each side; highest_density is the shortest interval.",
    )
    level: float = setting(
        0.95,
        "Credible level",
        "The probability that an interval holds.",
        (0.01, 0.999),
        slider=(0.5, 0.99, 0.01),
    )
