"""What may be shown to a person."""

import unicodedata


def is_plain(text: str) -> bool:
    """Whether a terminal would only print it."""
    return not any(unicodedata.category(each) in ("Cc", "Cs") for each in set(text))
