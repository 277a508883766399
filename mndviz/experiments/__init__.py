"""Sweeps, sensitivity indices and replications.

A `Study` says which runs to make, `carry_out` makes them one at a time, and `Findings` keeps what they gave.
"""

from mndviz.experiments.engine import carry_out, run_study
from mndviz.experiments.findings import Findings
from mndviz.experiments.ready import ready_study
from mndviz.experiments.study import Study

__all__ = ["Findings", "Study", "carry_out", "ready_study", "run_study"]
