"""What can be done from the table other than moving: its menu, its pages, and a night's business between hands."""

from collections.abc import Callable
from functools import partial

from pokerdsl.frontends.desktop.app import App
from pokerdsl.frontends.desktop.backroom import Backroom
from pokerdsl.frontends.desktop.screens.forms import RulesScreen, SettingsScreen
from pokerdsl.frontends.desktop.screens.games import AllowGames, PickGame
from pokerdsl.frontends.desktop.screens.list_menu import ListMenu
from pokerdsl.frontends.desktop.screens.reading import Reading
from pokerdsl.frontends.desktop.table.director import Director
from pokerdsl.frontends.desktop.toolkit.canvas import Act
from pokerdsl.frontends.desktop.toolkit.desk import Screen
from pokerdsl.frontends.model.pages import Page, Paragraph
from pokerdsl.frontends.model.snapshot import Snapshot
from pokerdsl.frontends.night.house import Cell, House

_PAGES = {
    "about": "How to play",
    "rankings": "Hand rankings",
    "standings": "Standings",
    "players": "Players",
    "statistics": "Statistics",
    "scores": "Scoreboard",
    "version": "Version",
}
_BETWEEN_HANDS = 3
"""How many moves' pause is left between hands that are only watched."""


class TableMenus:
    def __init__(self, app: App, table: Screen, director: Director) -> None:
        self.app, self._table, self._director = app, table, director
        self.watching = False

    @property
    def _at_a_night(self) -> bool:
        return "save" in self._director.snapshot.commands

    def open(self) -> None:
        snapshot = self._director.snapshot
        items: list[tuple[str, Act | None]] = [
            (label, partial(self.read, name)) for name, label in _PAGES.items() if name in snapshot.pages
        ]
        items.append(("Settings", lambda: self.app.push(SettingsScreen(self.app))))
        self.app.push(ListMenu(self.app, "Menu", [*items, *self._own_items(), (self.leaving, self.leave)]))

    def _own_items(self) -> list[tuple[str, Act | None]]:
        if not self._at_a_night:
            return []
        between = self._director.snapshot.phase in ("between", "pick") and self._director.ready
        editors = (("House rules", RulesScreen), ("Games", AllowGames))
        return [
            *((label, partial(self._edit, editor) if between else None) for label, editor in editors),
            ("Save and leave", self._close),
        ]

    def read(self, page: str) -> None:
        self.app.ask(Backroom.page, self.app.read)(page)

    def read_log(self) -> None:
        lines = [Paragraph(line, "heading" if heading else "line") for heading, line in self._director.log]
        self.app.push(Reading(self.app, Page("Hand log", lines), from_the_end=True))

    # Leaving

    @property
    def leaving(self) -> str:
        return "Quit to the scoreboard" if self._at_a_night else "Leave the table"

    def leave(self) -> None:
        def part(page: Page) -> None:
            self._close()
            if self.app.screens:
                self.app.read(page)

        self._director.stop()
        self.app.ask(Backroom.page, part, lambda reason: self._close())(
            "scores" if self._at_a_night else "standings"
        )

    def _close(self) -> None:
        self._director.stop()
        self.app.ask(Backroom.leave, lambda _: None, lambda _: None)()
        self.app.close(self._table)

    # Between the hands of a night

    def between_hands(self) -> list[tuple[str, str, Act | None, str]]:
        if not self._at_a_night:
            return []
        reveal = self._request(Backroom.reveal) if "reveal" in self._director.snapshot.commands else None
        return [
            ("reveal", "Reveal", reveal, "v"),
            ("watch", "Watch", self.watch, "w"),
            ("save", "Save", self.app.ask(Backroom.save, self._saved), "s"),
        ]

    def pick(self) -> None:
        def offer(found: tuple[House, list[Cell]]) -> None:
            if self.app.screens[-1:] == [self._table] and self._director.snapshot.phase == "pick":
                self.app.push(PickGame(self.app, *found, lambda cell: self._request(Backroom.pick, cell)()))

        self.app.ask(Backroom.house, offer)()

    def stop_watching(self) -> None:
        """From the next hand."""
        self.watching = False

    def watch_on(self) -> None:
        director = self._director
        if director.snapshot.seat is not None and not self.watching:
            self._request(Backroom.watch, False)()
        else:
            director.later(_BETWEEN_HANDS * self.app.settings.pause(in_hand=False) + 0.6, director.step)

    def watch(self) -> None:
        self.watching = True
        self._request(Backroom.watch, True)()

    def _saved(self, message: str) -> None:
        self._director.log.append((False, message))

    def _edit(self, editor: Callable[[App, House, Callable[[House], object]], Screen]) -> None:
        def open_editor(found: tuple[House, list[Cell]]) -> None:
            self.app.push(
                editor(self.app, found[0], lambda house: self._request(Backroom.set_house, house)())
            )

        self.app.ask(Backroom.house, open_editor)()

    def _request(self, job: Callable[..., Snapshot], *args: object) -> Act:
        def refused(reason: str) -> None:
            self._director.asking = self.watching = False
            self.app.complain(reason)

        def send() -> None:
            self._director.asking = True
            self.app.ask(job, self._director.present, refused)(*args)

        return send
