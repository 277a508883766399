"""Makes `python -m mndviz` the same as `mndviz`."""

from mndviz.cli import main

main()
