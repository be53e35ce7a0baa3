"""The pokerdsl command."""
