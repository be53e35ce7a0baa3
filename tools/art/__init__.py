"""Draws what is in frontends/desktop/assets."""
