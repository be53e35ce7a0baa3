"""The English text that PokerStars saves, for its hold'em and Omaha games."""
