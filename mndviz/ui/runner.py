"""Runs one browser's work off the event loop. It is the only code in the app that knows of threads."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from bokeh.document import Document
from panel.io import unlocked
from panel.io.state import set_curdoc

from mndviz.errors import InputError
from mndviz.plots.chart import Changes, apply
from mndviz.runtime.threads import THREADS

Job = Iterator[Changes]

# Not the kernels' pool: a job waits for kernels, and must not take their threads.
_jobs = ThreadPoolExecutor(2 * THREADS, thread_name_prefix="mndviz-job")
_log = logging.getLogger(__name__)


class Runner:
    """Latest wins: one job runs at a time, and when inputs change it is dropped for a fresh one.

    A job yields changes to the page. Each of its steps queues anew behind other browsers' work, so a
    long job does not starve them. Call every method from a callback, with the document locked.
    """

    def __init__(
        self,
        document: Document,
        make_job: Callable[[], Job],
        on_request: Callable[[], Changes],
        on_problem: Callable[[str], Changes],
    ) -> None:
        self._document, self._make_job = document, make_job
        self._on_request, self._on_problem = on_request, on_problem
        self._is_running = self._is_outdated = False
        self.is_applying = False

    def request(self) -> None:
        """Bring the page up to date with the present inputs."""
        self._is_outdated = True
        if not self._is_running:
            self._start()
        self.show(self._on_request())  # second, so that the job need not wait for it

    def aside[Value](
        self, work: Callable[[], Value], then: Callable[[Value], None], on_problem: Callable[[str], None]
    ) -> None:
        """Do work that later requests must not drop, and pass on its value or its problem in the event loop."""
        _jobs.submit(self._attempt, work, then, on_problem)

    def show(self, changes: Changes) -> None:
        """Apply changes, in one message. Widgets' callbacks can tell them from a user's by `is_applying`."""
        # Not `hold`: begun on one of Bokeh's worker threads, that outlasts the lock. What the browser sends meanwhile
        # is held too, and the next message then takes it back to the browser unheard.
        with self.applying(), unlocked():
            apply(changes)

    @contextmanager
    def applying(self) -> Iterator[None]:
        """Mark the changes to widgets within as the app's own."""
        was_applying, self.is_applying = self.is_applying, True
        try:
            yield
        finally:
            self.is_applying = was_applying

    def _start(self) -> None:
        self._is_outdated = False
        self._advance(self._make_job())

    def _advance(self, job: Job) -> None:
        self._is_running = True
        after = partial(self._after_step, job)
        self.aside(lambda: next(job, None), after, lambda message: after(self._on_problem(message)))

    def _after_step(self, job: Job, changes: Changes | None) -> None:
        self._is_running = False
        if self._is_outdated:
            self._start()
        elif changes is not None:
            self.show(changes)
            self._advance(job)

    def _attempt[Value](
        self, work: Callable[[], Value], then: Callable[[Value], None], on_problem: Callable[[str], None]
    ) -> None:
        """Runs on a worker thread."""
        follow_up: Callable[[], None]
        try:
            follow_up = partial(then, work())
        except InputError as error:
            follow_up = partial(on_problem, str(error))
        except Exception as error:
            follow_up = partial(on_problem, _logged(error))
        if (context := self._document.session_context) is not None:  # else the browser has gone
            # Not `add_next_tick_callback`: that is an event, and is lost if another thread is holding the document.
            loop = context.server_context.application_context.io_loop
            locked = context.with_locked_document(partial(self._in_document, follow_up))
            asyncio.run_coroutine_threadsafe(locked, getattr(loop, "asyncio_loop", loop))

    def _in_document(self, follow_up: Callable[[], None], document: Document) -> None:
        with set_curdoc(document):
            try:
                follow_up()
            except Exception as error:
                self.show(self._on_problem(_logged(error)))


def _logged(error: Exception) -> str:
    """Log a fault of our own, and return what to tell the user. Its message could hold a path or data."""
    _log.error("A job failed", exc_info=error)
    return f"That failed ({type(error).__name__}); the server's log has the details."
