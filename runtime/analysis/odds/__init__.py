"""The odds page: what the pot lays a player, and what their hand may become."""

from pokerdsl.runtime.analysis.odds.page import odds
from pokerdsl.runtime.analysis.odds.results import Odds

__all__ = ["Odds", "odds"]
