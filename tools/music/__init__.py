"""The music and the ambience of the desktop games."""
