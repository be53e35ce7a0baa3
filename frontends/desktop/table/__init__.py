"""The table, laid out from a game's description and moved by its events."""
