"""Hand rankings: lookup tables, and the names of hands."""
