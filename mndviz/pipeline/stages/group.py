"""What every group of stages has in common."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from mndviz.runtime.stopwatch import Stopwatch

if TYPE_CHECKING:
    from mndviz.pipeline.stages import Stages


_underway: ContextVar[list[str] | None] = ContextVar("underway", default=None)


@contextmanager
def reporting_to(underway: list[str]) -> Iterator[None]:
    """Keep in `underway` the groups whose stages the block is in, the latest last, for another thread to watch."""
    with _underway.set(underway):
        yield


@contextmanager
def _listed(name: str) -> Iterator[None]:
    underway = watched if (watched := _underway.get()) is not None else []
    underway.append(name)
    try:
        yield
    finally:
        underway.remove(name)


class Workings:
    """What a run has `computed` so far, a lock for each stage, and the time taken."""

    def __init__(self) -> None:
        self.computed: dict[Any, Any] = {}
        self.locks: dict[Any, threading.Lock] = {}
        self.stopwatch = Stopwatch()

    @property
    def seconds(self) -> dict[str, float]:
        """The time that each group's stages have taken."""
        return dict(self.stopwatch.seconds)


class Group:
    """The stages of one package. They reach those of other packages through `run`."""

    def __init__(self, run: Stages) -> None:
        self.run, self.scenario, self.settings = run, run.scenario, run.settings


class group_of[Kind: Group]:  # noqa: N801 - used like `property`
    """An attribute of `Stages` that gives a group, made anew each time.

    A group that was kept would form a cycle with its run, and hold the run's arrays until a full collection.
    """

    def __init__(self, kind: type[Kind]) -> None:
        self.kind = kind

    def __get__(self, run: Stages, owner: type) -> Kind:
        return self.kind(run)


class stage[Value]:  # noqa: N801 - used like `property`
    """An attribute that is computed on first use, and whose own time is added to its group's.

    A second thread that asks for it meanwhile waits for the first, which `functools.cached_property` would not.
    """

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, stages: Group, owner: type) -> Value:
        run, name = stages.run, owner.__name__.removesuffix("Stages").lower()
        if self not in run.computed:
            with _listed(name), run.stopwatch.timing(name), run.locks.setdefault(self, threading.Lock()):
                if self not in run.computed:
                    run.computed[self] = self.compute(stages)
        return run.computed[self]

    def __set__(self, stages: Group, value: Value) -> None:
        """Put a value of the caller's in place of the stage's own, before anything has used it."""
        stages.run.computed[self] = value
