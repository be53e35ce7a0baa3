"""Many hands at one table."""
