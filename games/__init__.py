"""The catalogue of games and, in lib/, the standard library. All of it is .poker text."""
