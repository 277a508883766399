"""Files to take away from a run. Each is made from a `Release`, which applies disclosure control.

>>> release = Release(mndviz.run(mndviz.load_scenario("town")))
>>> Path("report.html").write_text(report_html(release), encoding="utf-8")
"""

from mndviz.exports.animation import animation_gif, animation_names
from mndviz.exports.geopackage import geopackage, map_layers
from mndviz.exports.release import Release
from mndviz.exports.report import report_html
from mndviz.exports.tables import table, table_csv, table_names, tables_zip

__all__ = [
    "Release",
    "animation_gif",
    "animation_names",
    "geopackage",
    "map_layers",
    "report_html",
    "table",
    "table_csv",
    "table_names",
    "tables_zip",
]
