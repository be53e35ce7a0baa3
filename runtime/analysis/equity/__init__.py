"""What share of the pot each hand wins, on average, when everyone is all in."""
