from io import BytesIO
from typing import get_args
from zipfile import ZipFile

import numpy as np
import pytest
from pydantic import ValidationError

from mndviz.formats.simulator.builder import blueprint_zip
from mndviz.simulation.blueprint import Blueprint
from tests.simulation.configuration import phones_per_person
from tests.simulation.test_bundled import served_share
from tests.support.built import built


def extremes():
    """Each option of each choice, and each bound that can be reached by changing one field."""
    for name, field in Blueprint.model_fields.items():
        bounds = [getattr(rule, side) for rule in field.metadata for side in ("ge", "le") if hasattr(rule, side)]
        for value in get_args(field.annotation) or bounds:
            if name not in ("duration", "step") and value != field.default:
                yield name, value


def test_every_field_can_become_a_widget():
    for field in Blueprint.model_json_schema()["properties"].values():
        assert field["description"] and ("enum" in field or field["minimum"] <= field["default"] <= field["maximum"])


def test_the_default_has_good_coverage_and_repeats():
    assert served_share(built()) > 0.995

    def checksums(seed):
        return [entry.CRC for entry in ZipFile(BytesIO(blueprint_zip(Blueprint(seed=seed)))).infolist()]

    assert checksums(1) == checksums(1) != checksums(2)


@pytest.mark.parametrize(("name", "value"), list(extremes()))
def test_every_extreme_builds(name, value):
    choices = {"duration": 1, "regions": 3, "sites": 8, "size": 20} | {name: value}
    scenario, blueprint = built(**choices), Blueprint(**choices)
    assert scenario.truth.x.shape == (blueprint.persons, 6)
    assert len(scenario.regions) == blueprint.regions
    assert len(scenario.network.antennas) == blueprint.operators * (blueprint.sites + 2 * blueprint.sectored_sites)


def test_network_choices_reach_the_events():
    scenario = built(timing_advance="3G", shadowing=5, hysteresis=2, call_rate=30)
    conditions = scenario.truth.conditions
    assert (conditions.shadowing.sd, conditions.hysteresis, conditions.calls.per_hour) == (5, 2, 30)
    assert 0 < scenario.events.timing_advance.max() < 6
    assert served_share(built(overlap=0.6)) < 0.9


@pytest.mark.parametrize(
    ("operators", "owners", "asked", "met"), [(1, 0.4, 0.3, 0.3), (2, 0.4, 0.3, 0.3), (2, 0.75, 0, 1 / 3), (2, 1, 1, 1)]
)
def test_shares_of_phones_are_as_asked_or_as_near_as_can_be(operators, owners, asked, met):
    scenario = built(operators=operators, phone_share=owners, second_phone_share=asked, persons=8000, duration=1)
    phones = phones_per_person(scenario)
    assert [np.mean(phones > 0), np.mean(phones[phones > 0] == 2)] == pytest.approx([owners, met], abs=0.025)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"duration": 20_000}, "time steps"),
        ({"step": 3600}, "time steps"),
        ({"size": 1, "tile_size": 1000}, "tiles are too large"),
        ({"persons": 20_000, "duration": 800}, "persons x time steps"),
    ],
)
def test_choices_that_do_not_fit_together_are_refused(choices, reason):
    with pytest.raises(ValidationError, match=reason):
        Blueprint(**choices)
