"""Getting a server ready while the first browser loads."""

import gc
import subprocess
import sys
import threading
import time
from pathlib import Path

from numba.core import event

from mndviz.errors import InputError
from mndviz.pipeline.result import run
from mndviz.runtime.threads import THREADS
from mndviz.ui.catalogue import Catalogue, runnable


class _Compiler(event.Listener):
    """Hears of each kernel that is not on disk. At the first, it gives a second core the later ones to compile."""

    def __init__(self) -> None:
        self.last_heard = -float("inf")
        self._helper: subprocess.Popen[bytes] | None = None

    def on_start(self, event: event.Event) -> None:
        self.last_heard = time.monotonic()
        if self._helper is None and THREADS > 1:
            # From the folder that holds this package, so that the helper imports no other copy of it.
            command = [sys.executable, "-m", "mndviz.pipeline.precompile"]
            self._helper = subprocess.Popen(command, cwd=Path(__file__).parents[2])

    def on_end(self, event: event.Event) -> None:
        self.last_heard = time.monotonic()


_compiler = _Compiler()


def has_compiled_since(moment: float) -> bool:
    """Say whether a kernel has been compiled since a time of `time.monotonic`."""
    return _compiler.last_heard >= moment


def start_warming_up(catalogue: Catalogue) -> None:
    """Compile the kernels and cache the first results, in the background."""
    event.register("numba:compile", _compiler)
    threading.Thread(target=_warm_up, args=[catalogue], daemon=True).start()


def _warm_up(catalogue: Catalogue) -> None:
    try:
        if scenario := runnable(catalogue.load(catalogue.names[0])):
            run(scenario)
    except InputError:
        return  # each browser's own run will report it
    # Numba and Bokeh leave many lasting objects, and every full collection would pause to visit them.
    gc.collect()
    gc.freeze()
