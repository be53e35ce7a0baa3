"""Syntax tree to checked tree: names, types and effects, whatever the options."""
