"""Games, states and actions."""
