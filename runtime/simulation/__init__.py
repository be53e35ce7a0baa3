"""Bulk play between bots, cut into pieces that any process can play."""
