"""A scenario whose names would do harm if they were ever read as anything but text."""

from dataclasses import replace

import numpy as np

MARKUP = '</script><img src=x onerror="window.ran=true">{{ 7 * 7 }}'
FORMULAS = "=1+1", "+SUM(A1)", "-2+3", "@A1"


def with_awkward_names(scenario):
    def names(count):
        return np.array([f"{(*FORMULAS, MARKUP)[index % 5]} {index:04d}" for index in range(count)])

    antennas = [
        antenna.model_copy(update={"id": str(name)})
        for antenna, name in zip(scenario.network.antennas, names(len(scenario.network.antennas)), strict=True)
    ]
    return replace(
        scenario,
        name=MARKUP,
        description=MARKUP,
        notes=(MARKUP,),
        regions=replace(scenario.regions, labels=names(len(scenario.regions))),
        network=scenario.network.model_copy(update={"antennas": tuple(antennas)}),
        events=replace(scenario.events, device_ids=np.sort(names(len(scenario.events.device_ids)))),
        truth=None,
    )
