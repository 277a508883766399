"""Compiling kernels ahead of their use, as a process of its own: `python -m mndviz.pipeline.precompile`.

Numba compiles one kernel at a time in a process, and keeps the machine code on disk for all processes.
"""

from mndviz.formats.loading import load_scenario
from mndviz.pipeline.result import run
from mndviz.settings import Settings


def main() -> None:
    """Begin with the stages after geolocation, which a server reaches last, by way of the cheapest model."""
    town = load_scenario("town")
    run(town, Settings().replace({"geolocation.model": "track", "radio.softness": 0})).stages.density.transport()
    run(town, Settings.preset("published"))


if __name__ == "__main__":
    main()
