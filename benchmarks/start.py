"""Until the app shows its first results, in Chromium: `python -m benchmarks.start [SCENARIO]`.

The first start has an empty cache of compiled kernels, and is timed from the command. A warm server is timed from
the request, in a browser with nothing cached. The page keeps the time itself, as polling from outside would add to it.
"""

import statistics
import sys
import tempfile
import time

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import report, yardstick
from tests.support.browser import launch, served

_VISITS = 5
_PATIENCE_MS = 600_000
# Notes, in seconds since 1970, when a progress bar arrives, and when the first charts have been painted.
_WATCH = """
window.seen = {}
const check = () => {
  const models = [...window.Bokeh?.documents?.[0]?.all_models ?? []]
  if (models.some((model) => model.text?.includes?.("&lt;progress"))) seen.progress ??= Date.now() / 1000
  const frames = models.find((model) => model.name === "timeline")?.tags[0]
  const plots = frames ? [...Bokeh.index.query((view) => view.model.type === "Figure")] : []
  if (!plots.length || !plots.every((plot) => plot.has_finished())) return setTimeout(check, 20)
  requestAnimationFrame(() => { seen.painted = Date.now() / 1000 })
}
check()
"""


def visit(browser: Browser, url: str) -> dict[str, float]:
    """Open the app, and return the times at which it was `asked` for, showed `progress` if at all, and `painted`."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        page.goto(url, timeout=_PATIENCE_MS)
        page.wait_for_function("seen.painted", polling=500, timeout=_PATIENCE_MS)
        return page.evaluate("({ ...seen, asked: performance.timeOrigin / 1000 })")


def main(source: str = "town") -> bool:
    """Print the times, and return whether all targets are met."""
    print(f"One yardstick is {yardstick():.3f} s.")
    with tempfile.TemporaryDirectory() as cache, sync_playwright() as playwright:
        browser, started = launch(playwright), time.time()
        with served(source, environment={"NUMBA_CACHE_DIR": cache}) as (url, server):
            first = visit(browser, url)
            report("first start: progress on screen", first["progress"] - started)
            is_usable = report("first start: first results", first["painted"] - started, 150)
            while any(child.status() != psutil.STATUS_ZOMBIE for child in psutil.Process(server.pid).children()):
                time.sleep(0.2)  # kernels for other pages are still being compiled
            waits = [seen["painted"] - seen["asked"] for seen in (visit(browser, url) for _ in range(_VISITS))]
            return report("first results from a warm server", statistics.median(waits), 10) and is_usable


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
