"""Hot functions shared by all games, in the subset of Python that numba compiles."""
