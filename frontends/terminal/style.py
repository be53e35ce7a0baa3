"""Cards, names and amounts as coloured text. Nothing that a script wrote is ever read as markup."""

import re
from collections.abc import Iterable

from rich.text import Text

_SUITS = {"c": ("♣", "green3"), "d": ("♦", "dodger_blue1"), "h": ("♥", "red1"), "s": ("♠", "default")}
_CARD = re.compile(r"\b([2-9TJQKA])([cdhs])(?!\w)")
_COPY = re.compile(r"(?<=\w)#\d+")


class Painter:
    """A terminal that cannot show the suits' symbols gets their letters."""

    def __init__(self, encoding: str) -> None:
        self.symbols = encoding.lower().startswith("utf")

    def words(self, text: str, style: str = "") -> Text:
        """The text without control characters, and with any cards in it coloured."""
        text = "".join(c if c.isprintable() else " " for c in _COPY.sub("", text))
        result, at = Text(style=style), 0
        for card in _CARD.finditer(text):
            symbol, colour = _SUITS[card[2]]
            result.append(text[at : card.start()])
            result.append(card[1] + (symbol if self.symbols else card[2]), f"bold not dim {colour}")
            at = card.end()
        return result.append(text[at:])

    def cards(self, names: Iterable[str | None]) -> Text:
        back = Text("░░" if self.symbols else "??", "dim")
        return Text(" ").join(back if name is None else self.words(name, "bold") for name in names)


def amount(value: float, signed: bool = False) -> str:
    text = f"{value:{'+' if signed and round(value, 2) else ''},.2f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def spoken(name: str) -> str:
    return name.replace("_", " ")
