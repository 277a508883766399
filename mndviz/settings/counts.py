"""Settings of aggregation, inference and their intervals."""

from typing import Literal

from mndviz.settings.declaration import Section, setting


class AggregationSettings(Section):
    """From devices to detected individuals (ESSnet I.3, chapter 6)."""

    draws: int = setting(
        1000,
        "Draws",
        "Monte Carlo draws behind every count and interval.",
        (10, 30_000), slider=(100, 4000, 100),
    )  # fmt: skip


class InferenceSettings(Section):
    """From detected individuals to the population (ESSnet I.3, chapter 7)."""

    model: Literal["naive", "negbin", "beta_negbin", "state"] = setting(
        "state",
        "Inference model",
        "With n detected at rate P. naive: n / P (7.2a). negbin: P is known (7.4). beta_negbin: P is as sure as "
        "the register is large (7.7). state: the register is a prior for the population (7.16).",
        published="beta_negbin",
    )
    flows: Literal["chained", "direct"] = setting(
        "direct",
        "Undetected people",
        "chained: at each step they move in the same proportions as detected people (7.24). direct: each "
        "follows the whole path of a detected person who started in the same region.",
        published="chained",
    )
    register_variation: float = setting(
        0.05,
        "Register variation",
        "ε, the register's coefficient of variation in the state model (7.15).",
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
