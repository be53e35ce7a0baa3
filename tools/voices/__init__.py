"""Records the lines of the campaign and the story."""
