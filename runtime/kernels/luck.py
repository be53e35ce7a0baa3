"""A multiply-with-carry generator, for the guesses and trials that BLAKE2b is too slow for."""


def next_luck(luck: int) -> int:
    """The low 32 bits of the new state are the random number."""
    return 2083801278 * (luck & 0xFFFFFFFF) + (luck >> 32)
