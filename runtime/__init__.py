"""Plays compiled games. Private: the public names are in pokerdsl.__all__."""
