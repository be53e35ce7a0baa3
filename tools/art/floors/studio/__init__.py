"""Builds a set in metres, traces its light, and turns the result into the files of a place."""
