"""Draws the service rooms of the Poker Palace, its prizes and its reel symbols."""
