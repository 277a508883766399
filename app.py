"""For `panel serve app.py [--args SCENARIO...]`."""

import sys

from mndviz.ui.server import create_app

create_app(sys.argv[1:]).servable(title="mndviz")
