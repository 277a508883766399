"""From letting go of a knob to the painted page, in Chromium: `python -m benchmarks.repaint [SCENARIO]`."""

import statistics
import sys

from playwright.sync_api import sync_playwright

from benchmarks.timing import report, yardstick
from tests.support.browser import App, launch, served

# Page, slider, values that no earlier run has used, and the target in yardsticks.
KNOBS = (
    ("Geolocation", "Mast height", (1005, 1010, 995, 990, 1015), 3),
    ("Geolocation", "Uniform prior", (0.5, 0.6, 0.7, 0.8, 0.9), 3),
    ("Geolocation", "Tile size", (275, 300, 225, 325, 350), 3),
    ("Geolocation", "Path-loss exponent", (3.8, 3.85, 3.9, 3.95, 3.75), 3),
    ("Population", "Register bias", (0.05, 0.1, 0.15, 0.2, 0.25), 0.8),
    ("Density", "Share that follows activity", (0.9, 0.8, 0.7, 0.6, 0.5), 0.8),
)
# Resolves two frames after the link of a new run arrives, which is in the same message as its charts.
_WATCH = """() => {
  const slider = Bokeh.documents[0].get_model_by_name("timeline"), before = slider.tags[1]
  let released
  addEventListener("change", () => { released = performance.now() }, { capture: true, once: true })
  addEventListener("input", () => { released = performance.now() }, { capture: true, once: true })
  window.painted = new Promise((resolve) => {
    const check = () => slider.tags[1] === before ? setTimeout(check, 2)
      : requestAnimationFrame(() => requestAnimationFrame(() => resolve(performance.now() - released)))
    check()
  })
}"""


def seconds_to_repaint(app: App, slider: str, value: float) -> float:
    """Move a slider, and return how long the page takes to show the new run."""
    app.page.evaluate(_WATCH)
    app.slide(slider, value)
    seconds = app.page.evaluate("window.painted") / 1000
    app.settle()
    return seconds


def main(source: str = "town") -> None:
    """Print the median wait for each knob under each preset."""
    print(f"One yardstick is {yardstick():.3f} s.")
    with served(source) as (url, _), sync_playwright() as playwright:
        browser = launch(playwright)
        for preset in ("recommended", "published"):
            for page, slider, values, target in KNOBS:
                app = App(browser, f"{url}?page={page}")
                app.choose("Preset", preset)
                waits = [seconds_to_repaint(app, slider, value) for value in values]
                report(f"{preset}: {slider}", statistics.median(waits), target)
                app.context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
