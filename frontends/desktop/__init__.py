"""The window: a table for any script, and the menus around it."""
