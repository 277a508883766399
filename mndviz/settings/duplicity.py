"""Settings of duplicity."""

from typing import Literal

from mndviz.settings.declaration import Section, setting


class DuplicitySettings(Section):
    """Which devices share an owner (ESSnet I.3, chapter 4)."""

    method: Literal["none", "pairs", "one_to_one"] = setting(
        "one_to_one",
        "Duplicity method",
        "With L the likelihood ratio of one owner against two. pairs: the odds are the prior odds of a pair × "
        "the largest L (4.5). one_to_one: (1 − s) / (s (D − 1)) × Σ L, with s the share of lone devices.",
        published="one_to_one",
    )
    second_phone_share: float | None = setting(
        None,
        "Owners with two phones",
        "The prior share of phone owners who carry two. Unset takes the scenario's.",
        (0, 1), slider=(0, 0.6, 0.01),
    )  # fmt: skip
    candidates: int = setting(
        24,
        "Candidates per device",
        "A device is compared with this many others, those whose tracks lie nearest (4.4).",
        (1, 10_000), slider=(1, 100, 1),
    )  # fmt: skip
