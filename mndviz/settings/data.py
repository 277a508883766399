"""Settings that matter for real events: output times, and disclosure control."""

from typing import Literal

from mndviz.settings.declaration import Section, setting

USUAL_MIN_DEVICES = 10


class TimeSettings(Section):
    """When results are given."""

    step: int | None = setting(
        None,
        "Output step",
        "The time between results. Unset follows the usual gap between a device's events, but gives fewer times to "
        "more devices. A simulator scenario keeps its own instants.",
        (1, 7 * 86_400), "s", (60, 7200, 60),
    )  # fmt: skip
    presence: Literal["daily", "throughout"] = setting(
        "daily",
        "When a device counts",
        "For real events over several days. daily: on each local day on which it has an event. throughout: at "
        "every output time, as in a closed population, which a simulator scenario always has.",
    )


class DisclosureSettings(Section):
    """What may be written to a file."""

    min_devices: int | None = setting(
        None,
        "Fewest devices to publish",
        "Exported counts, flows and density that rest on fewer devices than this are withheld. Devices are counted "
        f"unweighted. Unset is {USUAL_MIN_DEVICES} for real data and 0 for simulated data.",
        (0, 1_000_000), "devices", (0, 50, 1),
    )  # fmt: skip
    secondary: bool = setting(
        True,
        "Secondary suppression",
        "Also withhold the counts and flows from which a withheld one could be had by subtraction.",
    )
