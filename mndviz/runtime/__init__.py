"""How work is run: compiled kernels, threads, random streams, the cache and bundled files."""
