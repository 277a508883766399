"""Sweeps, sensitivity indices and replications."""
