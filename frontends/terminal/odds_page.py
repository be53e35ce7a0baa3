"""Draws the odds page, with a primer on how to use it."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from pokerdsl.frontends.terminal.style import Painter, amount
from pokerdsl.runtime.analysis.odds import Odds, odds
from pokerdsl.runtime.analysis.odds.results import Chance, Hand, Price, Way
from pokerdsl.runtime.knowledge.view import View

_WIDTH = 80
_ODDS_WIDTH = 22
_WINS_WIDTH = 6
_MOST_COUNTED = 60
"""Odds are also given in whole draws, like 38 to 9, when there are no more than this."""
_PRIMER = (
    "Pot odds set what you can win against what you must pay. Odds against a hand set the draws that miss it "
    "against those that make it. A draw is worth a call when the pot odds are the longer: at 4 to 1 against, "
    "call 10 to win 50, but not to win 30. Count only hands that would win"
)


def odds_page(view: View, painter: Painter) -> RenderableType:
    """Raises ValueError, with the reason, if the viewer has no odds."""
    page = odds(view)
    parts: list[RenderableType] = [_prices(page), Text(), painter.words(_next_cards(page))]
    for way in page.ways:
        parts += [Text(), *_hands(page, way, painter)]
    primer = _PRIMER + (", and use the split odds if they win only a share." if len(page.ways) > 1 else ".")
    parts += [Text(), Text(" ".join(_notes(page)), "dim"), Text(), Text(primer, "italic")]
    return Panel(Group(*parts), title="Odds", box=box.ROUNDED, border_style="green4", width=_WIDTH)


def _to_one(ratio: float) -> str:
    longer = max(ratio, 1 / ratio) if ratio else 0
    number = amount(round(longer, 0 if longer >= 100 else 1))
    return f"1 to {number}" if 0 < ratio < 1 else f"{number} to 1"


def _prices(page: Odds) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_row("Pot odds now", *_price(page.pot_odds, "", "nothing is owed"))
    table.add_row("To the showdown", *_price(page.showdown_odds, "about ", "no more to pay"))
    return table


def _price(price: Price | None, about: str, otherwise: str) -> tuple[Text, ...]:
    if price is None:
        return (Text(otherwise),)
    split = "" if price.split_to_one is None else f", split {_to_one(price.split_to_one)}"
    chips = f"{about}{amount(price.cost)} to win {amount(price.pot)}"
    return Text(_to_one(price.to_one) + split, "bold"), Text(chips, "yellow")


def _next_cards(page: Odds) -> str:
    if page.next_cards == 0:
        return "You have no more cards to come." if page.discards != () else "You do best to stand pat."
    cards = {None: "cards", 1: "card"}.get(page.next_cards, f"{page.next_cards} cards")
    after = f"Without {' '.join(page.discards)}, the" if page.discards else "The"
    return f"{after} {'exact' if page.exact else 'sampled'} odds against improving with the next {cards}:"


def _hands(page: Odds, way: Way, painter: Painter) -> Iterator[Table]:
    titles = ("Just that", "That or better") if way.improvements else ()
    yield _row(painter.words(f"For {way.name}", "bold"), *titles, "Wins", style="dim")
    yield _row(_labelled("Now", way.now, painter), _wins(way.now))
    for step in way.improvements:
        chances = (_chance(chance, page.exact) for chance in (step.exactly, step.at_least))
        yield _row(painter.words(f"  {step.hand.name}"), *chances, _wins(step.hand))
    if page.next_cards != 0 and not way.improvements:
        yield _row(
            Text(
                "  no better kind of hand can come next" if page.exact else "  nothing better came up", "dim"
            ),
            "",
        )
    if way.best != way.now or way.improvements:
        label = "Best possible" if page.best_exact else "Best found"
        yield _row(_labelled(label, way.best, painter), _wins(way.best))


def _row(name: Text, *cells: str, style: str = "") -> Table:
    """Each row is a table, so that a long name can take the room of the columns that it does not use."""
    row = Table.grid(expand=True)
    row.add_column(ratio=1, overflow="fold")
    for width in (*[_ODDS_WIDTH] * (len(cells) - 1), _WINS_WIDTH):
        row.add_column(width=width, justify="right", style=style)
    row.add_row(name, *cells)
    return row


def _labelled(label: str, hand: Hand | None, painter: Painter) -> Text:
    return Text.assemble((f"{label}: ", "dim"), painter.words(hand.name if hand else "nothing"))


def _chance(chance: Chance, exact: bool) -> str:
    if not chance.misses:
        return "certain" if exact else "every time"
    ratio = _to_one(chance.misses / chance.hits)
    counted = exact and chance.misses + chance.hits <= _MOST_COUNTED and str(chance) != ratio
    return f"{chance} = {ratio}" if counted else ratio


def _wins(hand: Hand | None) -> str:
    if hand is None or hand.wins is None:
        return ""
    return ">99%" if hand.wins > 0.99 else "<1%" if hand.wins < 0.01 else f"{hand.wins:.0%}"


def _notes(page: Odds) -> Iterator[str]:
    yield f"Wins is how often such a hand beats the rest when {page.players} players all stay to the end,"
    yield f"from {page.showdowns:,} deals."
    if page.showdown_odds:
        yield "The price of the showdown supposes one bet a round, which everyone calls."
