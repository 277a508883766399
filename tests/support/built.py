"""Scenarios from the builder."""

from mndviz.formats.loading import load_scenario_bytes
from mndviz.formats.simulator.builder import blueprint_zip
from mndviz.simulation.blueprint import Blueprint


def built(**choices):
    return load_scenario_bytes(blueprint_zip(Blueprint(**choices)), "built.zip")
