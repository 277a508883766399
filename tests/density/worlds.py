"""Tiny networks, written out as matrices."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from mndviz.density.estimate import Method
from mndviz.density.sections import tessellate
from mndviz.radio.priors import Prior
from mndviz.scenario.counters import CellMaps, Cells, Counters
from mndviz.scenario.grid import Grid
from mndviz.settings.density import DensitySettings

TWO_CELLS = [[1, 1, 0], [0, 1, 1]]


def cells(count, operator=0, area=0, x=0.0):
    x, operator, area = (np.broadcast_to(values, count) for values in (x, operator, area))
    return Cells(np.array([f"c{cell}" for cell in range(count)]), x, np.full(count, 50.0), operator, area)


def sections(weight, prior=1.0, rows=1, **of_cells):
    """`weight` is (cells, tiles), on `rows` rows of 100 m tiles."""
    weight = sparse.csr_array(np.array(weight, float))
    grid = Grid(0, 0, 100, 100, weight.shape[1] // rows, rows)
    prior = np.broadcast_to(prior, grid.size).reshape(grid.shape)
    return tessellate(CellMaps(cells(weight.shape[0], **of_cells), grid, weight), Prior(prior / prior.sum()))


def counters(in_cell, in_area=(0,)):
    return Counters.once(np.array(in_cell, float), np.array(in_area, float))


def method(**changes):
    """The report's method, run to the end and not smoothed."""
    exact = {"smoothing": 0, "refinements": 0, "tolerance": 0, "fusion": "joint"}
    return replace(Method.of(DensitySettings()), **exact | changes)
