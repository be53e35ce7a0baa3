"""IR to Python source, and the two ways of running that source."""
