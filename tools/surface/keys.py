"""The keys of JSON data."""

from collections.abc import Iterator

_BY_NAME = {"options", "cards", "values", "readouts", "colours", "amounts", "hands", "lines"}
"""Objects whose keys come from the game, and not from the format."""


def keys_of(data: object, path: str = "") -> Iterator[str]:
    """Like `seats.name`, for a key of the objects in the list `seats`."""
    if isinstance(data, list | tuple):
        for each in data:
            yield from keys_of(each, path)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield path + key
            if key not in _BY_NAME or not isinstance(value, dict):
                yield from keys_of(value, f"{path}{key}.")
