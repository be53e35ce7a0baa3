"""The screens of the Poker Palace."""
