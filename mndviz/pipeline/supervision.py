"""Seeing a long run through: who does the work, what the user sees meanwhile, and what survives an interruption."""

import hashlib
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

from mndviz.runtime.checkpoints import Checkpoints
from mndviz.runtime.cluster import cluster_at
from mndviz.runtime.threads import Plan, following, on_threads
from mndviz.scenario.clock import DAY
from mndviz.scenario.sampling import FEW_DEVICES
from mndviz.scenario.scenario import Scenario

_KEPT_S = 7 * DAY
_LINES_PER_MAP = 10


@contextmanager
def supervised(scenario: Scenario, out: Path, scheduler: str | None = None, resume: bool = True) -> Iterator[None]:
    """Run the block's stages on threads, or on a Dask `scheduler`: an address, or `local`.

    A scenario of many devices shows its progress on standard error. With `resume` its finished parts are kept, under
    the name of the results folder `out`, until the block succeeds.
    """
    is_large = len(scenario.events.device_ids) > FEW_DEVICES
    with ExitStack() as stack:
        workers = stack.enter_context(cluster_at(scheduler)) if scheduler else on_threads
        checkpoints = stack.enter_context(_checkpoints(Path(out))) if is_large and resume else None
        progress = stack.enter_context(_progress()) if is_large else Plan.progress
        with following(Plan(workers, checkpoints, progress)):
            yield


@contextmanager
def _checkpoints(out: Path) -> Iterator[Checkpoints | None]:
    """They stay out of the results folder, which is meant to be passed on."""
    root = platformdirs.user_cache_path("mndviz") / "unfinished"
    folder = root / hashlib.sha256(bytes(out.resolve())).hexdigest()[:16]
    with suppress(OSError):
        root.mkdir(0o700, parents=True, exist_ok=True)
        for old in root.iterdir():
            if time.time() - old.stat().st_mtime > _KEPT_S:
                shutil.rmtree(old)
        if any(folder.glob("*/*")):
            print(f"Resuming from {folder}", file=sys.stderr)
        folder.mkdir(exist_ok=True)
    yield Checkpoints(folder) if folder.is_dir() else None
    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    """Draw bars on a terminal, and write a line for each tenth to a log."""
    from rich.console import Console
    from rich.progress import Progress

    bars = Progress(console=Console(stderr=True), disable=not sys.stderr.isatty(), redirect_stdout=False)

    def show(name: str, done: int, count: int) -> None:
        if not done:
            bars.add_task(name, total=count)
        task = bars.tasks[-1]
        if bars.disable and _LINES_PER_MAP * done // max(count, 1) > _LINES_PER_MAP * task.completed // max(count, 1):
            print(f"{name}: {done:,} of {count:,}", file=sys.stderr, flush=True)
        bars.update(task.id, completed=done)

    with bars if sys.stderr.isatty() else ExitStack():
        yield show
