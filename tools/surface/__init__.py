"""Lists all that is public, and holds each release to what the list had before."""
