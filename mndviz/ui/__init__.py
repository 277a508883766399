"""The Panel app: pages, knobs and the state of each browser."""
