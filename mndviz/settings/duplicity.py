"""Settings of duplicity."""

from typing import Literal

from mndviz.settings.declaration import Section, setting

DuplicityMethod = Literal["none", "pairs", "one_to_one", "trajectory", "matching"]
CandidateFilter = Literal["nearest_tracks", "antennas", "sampled_times", "all"]
Statistic = Literal["mode", "mean", "median"]


class DuplicitySettings(Section):
    """Which devices share an owner (ESSnet I.3, chapter 4)."""

    method: DuplicityMethod = setting(
        "matching",
        "Duplicity method",
        "With L the likelihood ratio of one owner against two. pairs: the odds are the prior odds of a pair × "
        "the largest L (4.5). one_to_one: (1 − s) / (s (D − 1)) × Σ L, with s the share of lone devices. "
        "trajectory: how often two tracks are close (4.17). matching: all devices are paired off at once, each "
        "with at most one partner.",
        published="one_to_one",
    )
    gamma: float = setting(
        0.5,
        "Trajectory threshold",
        "γ (ξ in 4.14), for the trajectory method. Two devices are together at a time if their signed distance "
        "on each axis is at most γ × the larger of their dispersions.",
        (0, 100), slider=(0, 2, 0.05),
    )  # fmt: skip
    statistic: Statistic = setting(
        "mode",
        "Signed distance",
        "Which summary of the signed distance's distribution (4.13) the trajectory method compares with γ.",
    )
    second_phone_share: float | None = setting(
        None,
        "Owners with two phones",
        "The prior share of phone owners who carry two. Unset takes the scenario's. The matching method "
        "updates it from the events.",
        (0, 1), slider=(0, 0.6, 0.01),
    )  # fmt: skip
    owners: int | None = setting(
        None,
        "External count of owners",
        "N_ext, the number of people who carry the D devices according to another source (4.11). If set, the "
        "share of owners with two phones is D / N_ext − 1.",
        (1, 10**9), slider=(1, 1000, 1),
    )  # fmt: skip
    use_subscribers: bool = setting(
        True,
        "Use customer records",
        "If the scenario has subscribers.csv, only devices of the same group can share an owner (4.2.1).",
    )
    filter: CandidateFilter = setting(
        "nearest_tracks",
        "Candidate filter",
        "Which pairs are compared (4.4). nearest_tracks: a fixed number for each device. antennas: those whose "
        "serving antennas are often near. sampled_times: those whose positions are near at a few random "
        "times. all: every pair.",
    )
    candidates: int = setting(
        24,
        "Candidates per device",
        "With nearest_tracks, a device is compared with this many others.",
        (1, 10_000), slider=(1, 100, 1),
    )  # fmt: skip
    filter_distance: float = setting(
        1500,
        "Filter distance",
        "For the antennas and sampled_times filters, the largest distance that counts as near (4.4).",
        (0, 1e6), "m", slider=(0, 5000, 100),
    )  # fmt: skip
    filter_share: float = setting(
        0.7,
        "Share of times near",
        "For the antennas and sampled_times filters, the share of times at which a pair must be near (4.4).",
        (0.01, 1), slider=(0.05, 1, 0.05),
    )  # fmt: skip
