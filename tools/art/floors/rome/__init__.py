"""The first floor: marble, gilt and crimson."""
