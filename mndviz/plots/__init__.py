"""Charts of results. They need no server, so they also work in a notebook.

A chart is built once, empty. Its `changes` method turns results into updates without touching the
figure, so that any thread may call it; `apply` then makes them.
"""
