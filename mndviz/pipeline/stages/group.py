"""What every group of stages has in common."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from mndviz.pipeline.stages import Stages

Value = TypeVar("Value")


class Group:
    """The stages of one package. They reach those of other packages through `run`."""

    def __init__(self, run: "Stages") -> None:
        self.run, self.scenario, self.settings = run, run.scenario, run.settings


class stage(Generic[Value]):  # noqa: N801 - used like `property`
    """An attribute that is computed on first use, and whose own time is added to its group's.

    `functools.cached_property` would not do: before Python 3.12 it locks all instances at once.
    """

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, group: Group, owner: type) -> Value:
        seconds, name = group.run.seconds, owner.__name__.removesuffix("Stages").lower()
        started = time.perf_counter() - sum(seconds.values())
        value = vars(group)[self.compute.__name__] = self.compute(group)
        own = time.perf_counter() - sum(seconds.values()) - started
        seconds[name] = seconds.get(name, 0) + own
        return value
