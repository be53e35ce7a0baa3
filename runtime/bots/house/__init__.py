"""The house players: regulars who play eight games by a rule book, with one file for each game."""

from pokerdsl.runtime.bots.house.player import House

__all__ = ["House"]
