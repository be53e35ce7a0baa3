"""Lays a script out, keeping its comments and its meaning."""
