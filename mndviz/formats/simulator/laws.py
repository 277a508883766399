"""Distributions in a configuration: an attribute `type`, and parameters as children."""

from typing import Any

from mndviz.formats.xml import Node
from mndviz.simulation.laws import Normal, Uniform

FASTEST = 10_000  # m/s; the simulator's own examples reach 1,000
LONGEST = 1e9  # seconds


def read_law(node: Node, low: float, high: float) -> Normal | Uniform:
    """Read a Normal or Uniform distribution, whose mean or bounds must lie from `low` to `high`."""
    if node.kind({"Normal": Normal, "Uniform": Uniform}) is Normal:
        return Normal(node.number("mean", 10, low, high), node.number("sd", 0.1, 0, high - low))
    least = node.number("min", max(-10, low), low, high)
    return Uniform(least, node.number("max", 10 if least <= 10 else None, least, high))


def read_exponential_mean(node: Node) -> float:
    """Read an Exponential distribution. Its `scale`, if given, is a rate, as in the ESSnet simulator."""
    node.kind({"Exponential": None})
    return 1 / node.number("scale", low=1 / LONGEST) if "scale" in node else node.number("mean", 10, 0, LONGEST)


def law_element(kind: str, **parameters: object) -> dict[str, Any]:
    """Return the content of a distribution's element, for `xml.put`."""
    return {"@type": kind} | parameters
