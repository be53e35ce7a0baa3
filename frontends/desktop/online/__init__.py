"""Playing with friends, in the window."""
