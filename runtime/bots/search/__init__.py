"""Thinking about any game by playing guessed deals of it, in machine code."""
