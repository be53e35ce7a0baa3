"""The second floor: lacquer, bronze and jade."""
