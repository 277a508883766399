"""The stage graph, and the results that come out of it."""
