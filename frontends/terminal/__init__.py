"""A table in the terminal, for any script."""
