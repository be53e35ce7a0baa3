"""Draws the people: cast.toml says who wears what, and wardrobe/ holds the sketches."""
