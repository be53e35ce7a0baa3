"""A script as rules that can be read aloud."""
