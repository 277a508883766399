"""Timing named pieces of work that nest, and that may run on several threads at once."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Stopwatch:
    """`seconds` holds each name's own time. Threads that work at once share a moment, so the sum is the time passed."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.seconds: dict[str, float] = {}
        self._clock, self._last_read = clock, clock()
        self._names_by_thread: defaultdict[int, list[str]] = defaultdict(list)
        self._lock = threading.Lock()

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        """Count the block's time under `name`, except that of the blocks within it."""
        with self._lock:
            self._book()
            names = self._names_by_thread[threading.get_ident()]
            names.append(name)
        try:
            yield
        finally:
            with self._lock:
                self._book()
                names.pop()

    def _book(self) -> None:
        now, innermost = self._clock(), [names[-1] for names in self._names_by_thread.values() if names]
        for name in innermost:
            self.seconds[name] = self.seconds.get(name, 0) + (now - self._last_read) / len(innermost)
        self._last_read = now
