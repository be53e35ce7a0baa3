"""Colours."""

from typing import NamedTuple

TEXT, DIM, FAINT = "#f2f4f8", "#aab3c2", "#6f7a8c"
GOLD, INK = "#f0c75e", "#15181e"
GOOD, BAD = "#6fdc8c", "#ff8b82"
PANEL, PANEL_SHADE, LINE = "#222833", "#181c25", "#ffffff22"
WOOD = ("#26170f", "#110a08", "#d8b25c")
"""A board's top, bottom and edge."""
ROOM, ROOM_RIM = "#232a38", "#090b10"
WELL, SHADOW, CLEAR = "#0b0e13c0", "#00000080", "#00000000"


class Paint(NamedTuple):
    top: str
    bottom: str
    text: str = TEXT


BUTTONS = {
    "plain": Paint("#3b4455", "#2b3240"),
    "gold": Paint("#f6d477", "#d9a53a", INK),
    "red": Paint("#b8453e", "#8a2c27"),
    "green": Paint("#2f9058", "#1f6b3f"),
    "wood": Paint("#5a3622", "#382013"),
    "off": Paint("#252a34", "#21262f", FAINT),
}
CLOTHS = {
    "green": Paint("#24905a", "#0c4529"),
    "blue": Paint("#2a72b5", "#0f3059"),
    "monochrome": Paint("#676b72", "#2a2c30"),
}
RAILS = {
    "green": Paint("#5a3a26", "#2c1a10"),
    "blue": Paint("#3c3f48", "#17181c"),
    "monochrome": Paint("#3a3a3a", "#151515"),
}
BACKS = {
    "green": Paint("#b5323a", "#7c1b24"),
    "blue": Paint("#b5323a", "#7c1b24"),
    "monochrome": Paint("#40444c", "#1e2025"),
}
SUITS = {
    "two_colour": {"s": "#16181d", "h": "#d01f2e", "d": "#d01f2e", "c": "#16181d"},
    "four_colour": {"s": "#16181d", "h": "#d01f2e", "d": "#1663d6", "c": "#11843a"},
}
