"""Settings of statistical filtering."""

from typing import Literal

from mndviz.settings.declaration import Section, setting

_HOURS = (0, 24), "h", (0, 24, 0.5)


class FilteringSettings(Section):
    """Which devices belong to the target population (ESSnet I.3, chapter 5)."""

    target: Literal["present", "residents", "commuters", "visitors", "condition"] = setting(
        "present",
        "Target population",
        "present: every device. residents: those seen on enough days, and for longer than a visit. commuters: "
        "residents who spend their working hours at one place away from home. visitors: devices that are seen "
        "but not resident. condition: those whose path meets the condition.",
    )
    condition: str = setting(
        "length > 1000",
        "Condition on indicators",
        "Comparisons of path indicators, joined by and, or, not; such as: length / duration > 2 and "
        "straightness < 0.5. Units are metres, seconds and radians.",
    )
    judged_on: Literal["posterior", "path"] = setting(
        "posterior",
        "Condition judged on",
        "posterior: paths drawn from the posterior, from straight to winding within their tiles; a device counts as "
        "often as they meet the condition. "
        "path: the one estimated path, which is smoother than the true one; intervals then leave out that error.",
        published="path",
    )
    path: Literal["centre", "most_probable_tile", "viterbi"] = setting(
        "centre",
        "Path",
        "centre: the centre of location probability at each time (3.10). most_probable_tile: the likeliest "
        "tile at each time (5.2). viterbi: the likeliest sequence of tiles (5.1).",
        published="most_probable_tile",
    )
    step_length: float | None = setting(
        None,
        "Rediscretisation step",
        "r, Emax and sinuosity are measured on the path cut into steps of this length (section 5.2). "
        "Unset takes half the side of a tile.",
        (1, 100_000), "m", (25, 1000, 25),
    )  # fmt: skip
    convention: Literal["report", "trajr"] = setting(
        "report",
        "Convention for indicators",
        "report: pauses are dropped, variances divide by n, and directional change is signed radians per second. "
        "trajr: as in that R package, turns beside a pause are dropped, variances divide by n − 1, and "
        "directional change is absolute degrees over the time of two steps.",
    )
    stay_speed: float = setting(
        1, "Stay speed", "During a stay, the speed keeps below this (figure 5.4).", (0.001, 100), "m/s", (0.1, 5, 0.1)
    )
    stay_radius: float = setting(
        500, "Stay radius", "A stay ends this far from its mean position.", (1, 100_000), "m", (50, 2000, 50)
    )
    stay_duration: float = setting(
        120, "Shortest stay", "A stay lasts at least this long.", (0, 1e7), "s", (0, 3600, 30)
    )
    home_from: float = setting(22, "Home hours from", "Home is the main place from this hour on.", *_HOURS)
    home_until: float = setting(6, "Home hours until", "Home is the main place until this hour.", *_HOURS)
    work_from: float = setting(9, "Working hours from", "Work is the main place from this hour on.", *_HOURS)
    work_until: float = setting(16, "Working hours until", "Work is the main place until this hour.", *_HOURS)
    same_place: float = setting(
        0.7,
        "Overlap of one place",
        "Two posteriors p and q are the same place if Σ √(p q) over tiles reaches this.",
        (0.01, 0.99), slider=(0.05, 0.95, 0.05),
    )  # fmt: skip
    work_share: float = setting(
        0.6,
        "Time at work",
        "A commuter spends at least this share of the working hours, Monday to Friday, at work.",
        (0, 1), slider=(0, 1, 0.05),
    )  # fmt: skip
    resident_share: float = setting(
        0.5, "Days seen", "A resident has events on at least this share of the days.", (0, 1), slider=(0, 1, 0.05)
    )
    longest_visit: float = setting(
        12,
        "Longest visit",
        "A resident's first and last events are more than this far apart.",
        (0, 10_000), "h", (0, 72, 1),
    )  # fmt: skip
    environment_share: float = setting(
        0.9,
        "Usual environment",
        "The usual environment is the fewest tiles that hold this share of a device's time.",
        (0.01, 1), slider=(0.5, 1, 0.01),
    )  # fmt: skip
