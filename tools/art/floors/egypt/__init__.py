"""The third floor: sandstone, lapis and the night sky."""
