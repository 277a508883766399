"""Scores against the truth, and diagnostics that need none."""
