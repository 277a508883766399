"""The CPU time and size of each download, after a finished run: `python -m benchmarks.exports [SCENARIO]`."""

import sys
import time

import mndviz
from benchmarks.timing import report
from mndviz import exports
from mndviz.runtime.cache import forget_all

FILES = {
    "one table": lambda release: exports.table_csv(release, "detected_flows"),
    "all tables": exports.tables_zip,
    "GeoPackage": exports.geopackage,
    "GIF": exports.animation_gif,
    "HTML report": exports.report_html,
}


def main(source: str = "town") -> None:
    """Make each file twice, each time from a new run, and time the second, which has no kernel to load."""
    scenario = mndviz.load_scenario(source)
    for name, make in FILES.items():
        for _ in range(2):
            forget_all()
            release, started = exports.Release(mndviz.run(scenario)), time.process_time()
            size = len(make(release))
        report(f"{name} ({size / 1e6:.1f} MB)", time.process_time() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
