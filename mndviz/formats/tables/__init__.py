"""Table scenarios: an operator's own cells and events, as CSV, Parquet or Excel."""
