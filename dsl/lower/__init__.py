"""Checked tree to IR, for one seat count and one set of options."""
