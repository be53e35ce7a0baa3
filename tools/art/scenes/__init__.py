"""Draws the set pieces of the Poker Palace and the cut scenes of the Durak story."""
