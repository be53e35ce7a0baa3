"""The two machines. Each is the common table in a cabinet, where the deal and the bet are one press."""

from functools import partial
from math import pi, sin

from pokerdsl.frontends.campaign.profile import Seat
from pokerdsl.frontends.desktop.backroom import Backroom
from pokerdsl.frontends.desktop.palace.palace import Palace
from pokerdsl.frontends.desktop.palace.slot_room import SlotRoom, stated_return
from pokerdsl.frontends.desktop.table.move_bar import slots
from pokerdsl.frontends.desktop.table.scene import Scene
from pokerdsl.frontends.desktop.theatre import ornaments
from pokerdsl.frontends.desktop.theatre.salon import Venue
from pokerdsl.frontends.desktop.theatre.scenery import thing
from pokerdsl.frontends.desktop.toolkit import theme, widgets
from pokerdsl.frontends.desktop.toolkit.canvas import Canvas
from pokerdsl.frontends.desktop.toolkit.shapes import Box, Figure, Rect
from pokerdsl.frontends.model.snapshot import Snapshot
from pokerdsl.frontends.model.wording import capital, dollars

_MULTIPLES = (1, 2, 5, 10)
_STOPS = (0.8, 1.15, 1.5)
"""When each reel comes to rest."""
_SYMBOLS_A_SECOND = 11
_APART, _OUT_OF_SIGHT = 1.1, 1.9
"""In radians round a drum: between two symbols, and from the line to where one is hidden."""


class _Machine(Venue):
    place: str
    verb: str

    def __init__(self, palace: Palace, seat: Seat, snapshot: Snapshot) -> None:
        super().__init__(palace.app, snapshot, self.place, partial(self._step_back, palace))
        self.soundscape = (palace.floor.music, "slots")
        self._machine, (least, most) = palace.content.machines[seat.game], seat.bets
        self._sizes = [*(least * n for n in _MULTIPLES if least * n < most), most]
        self._bet = least

    @staticmethod
    def _step_back(palace: Palace) -> None:
        palace.member.refresh()
        palace.show(SlotRoom(palace))

    @property
    def leaving(self) -> str:
        return "Leave the machine"

    @property
    def _progress(self) -> str:
        return stated_return(self._machine)

    @property
    def _idle(self) -> bool:
        snapshot = self.director.snapshot
        betting = any(offer.action.role == "raise" for offer in snapshot.offers)
        return self.director.ready and (snapshot.phase == "between" or betting)

    @property
    def _meter(self) -> tuple[int, int]:
        """The cash, and what the last play paid."""
        snapshot, felt = self.director.snapshot, self.director.felt
        if not snapshot.order:
            return snapshot.stacks[0], 0
        stack = snapshot.named("accounts", "stack") or ""
        paid = [
            each
            for each in snapshot.events[: self.director.told]
            if each.kind == "pay" and each.target == (stack, 0)
        ]
        return felt.accounts[stack, 0], round(sum(each.amount or 0 for each in paid))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self._scenery.fade_in()

    def _paint_controls(self, canvas: Canvas, room: Rect) -> None:
        if not self._idle:
            super()._paint_controls(canvas, room)
            return
        upper, lower = room.cut_top(42, 8)
        cash, (_, middle, right) = self._meter[0], slots(lower)
        for size, cell in zip(self._sizes, upper.cut_right(570)[0].columns(len(self._sizes), 8), strict=True):
            press = partial(setattr, self, "_bet", size) if size <= cash else None
            ornaments.option(canvas, f"bet:{size}", cell, dollars(size), press, size == self._bet)
        widgets.button(canvas, "leave", middle, "Leave", self.leave, "wood", ["x"], 18)
        widgets.button(
            canvas,
            "play",
            right,
            f"{self.verb} for {dollars(min(cash, self._bet))}",
            self._play,
            "gold",
            ["enter"],
            20,
        )
        canvas.default = "play"

    def keyed(self, key: str) -> bool:
        if self._idle and key in ("left", "right") and self.focus is None:
            self._bet = self._sizes[
                (self._sizes.index(self._bet) + (1 if key == "right" else -1)) % len(self._sizes)
            ]
            return True
        return not self._idle and super().keyed(key)

    def _play(self) -> None:
        self._send(Backroom.stake)(self._bet)


class VideoPoker(_Machine):
    place, verb = "video_poker", "Deal"

    @property
    def cost_of_leaving(self) -> str:
        return "You will keep the five cards that you have." * (
            not self._idle and self.director.snapshot.actor is not None
        )

    def _in_sight(self) -> set[str]:
        snapshot = self.director.snapshot
        return set(snapshot.values[snapshot.named("zones", "hole") or ""][0])

    def _paint_table(self, canvas: Canvas, area: Rect) -> Scene:
        scene, screen = self._scene(canvas), self._scenery.spot("screen").inset(26, 16)
        meter, screen = screen.cut_bottom(44, 4)
        table, screen = screen.cut_top(screen.h * 0.4, 6)
        words, cards = screen.cut_top(40, 24)
        (cash, paid), before = self._meter, self.director.before
        bet = next(
            (round(each.amount or 0) for each in scene.snapshot.events if each.kind == "pay"), self._bet
        )
        bet = self._bet if self._idle and not (scene.over and paid) else bet
        canvas.add(Box(table, "#00000050", 8, edge="#ffe14a", border=2))
        for (name, times), row in zip(
            self._machine.pays, table.inset(10, 8).rows(len(self._machine.pays)), strict=True
        ):
            lit = scene.over and paid == times * bet
            canvas.add(Box(row, "#d8262b" if lit else theme.CLEAR, 4))
            for cell, text, align in zip(
                row.inset(120, 0).columns(3),
                (name, f"{times} for 1", dollars(times * bet)),
                (0, 0.5, 1),
                strict=True,
            ):
                canvas.write(cell, text, 18, "#ffffff" if lit else "#ffe14a", "bold", align)
        held = capital(next(iter(before.hands.get(0, ())), "")) if before else ""
        canvas.write(words, held or "Place your bet" * self._idle, 28, "#ffffff", "serif", 0.5)
        h = min(cards.h, cards.w / 5 / 0.82)
        places = Rect.around(*cards.centre, h * 0.8 * 5, h).columns(5)
        tokens = [token for zone in scene.own_zones for token in scene.tokens(zone, 0)]
        for i, cell in enumerate(places):
            rect = Rect.around(*cell.centre, h * scene.pack.aspect, h)
            if i < len(tokens):
                scene.lay(tokens[i], rect, key=str(i + 1))
            else:
                canvas.figures.append(Figure(scene.pack.parts(None, round(h)), *rect.centre))
        for cell, text, align in zip(
            meter.columns(3),
            (f"Bet {dollars(bet)}", f"Paid {dollars(paid)}" * bool(paid), f"Cash {dollars(cash)}"),
            (0, 0.5, 1),
            strict=True,
        ):
            canvas.write(cell, text, 26, "#ffe14a", "bold", align)
        scene.felt.flights.clear()
        scene.finish(cards.centre)
        self._scenery.front()
        return scene


class Reels(_Machine):
    place, verb = "slot_machine", "Spin"
    _spun_at = -_STOPS[-1]
    _cash_while_spinning = 0
    _coming: Snapshot | None = None
    """The last spin, which the reels show before the table is told of it."""

    def _in_sight(self) -> set[str]:
        return set()

    def _play(self) -> None:
        def shown(snapshot: Snapshot | str) -> None:
            if isinstance(snapshot, str):
                self.director.fail(snapshot)
                return
            self.director.present(snapshot)
            self.director.skip()
            self.app.sound("coins" if self._meter[1] else "reel_stop")

        def spun(snapshot: Snapshot | str) -> None:
            self._spun_at, self._coming = self.app.clock(), None if isinstance(snapshot, str) else snapshot
            for stop in _STOPS[:-1]:
                self.app.after(stop, partial(self.app.sound, "reel_stop"))
            self.director.asking = False
            self.director.later(_STOPS[-1], partial(shown, snapshot))

        self.director.asking, self.focus = True, None
        self._cash_while_spinning = max(0, self._meter[0] - self._bet)
        self.app.sound("reels")
        self.app.ask(Backroom.stake, spun, self.director.fail)(self._bet)

    def _paint_table(self, canvas: Canvas, area: Rect) -> Scene:
        scenery, snapshot = self._scenery, self.director.snapshot
        spinning = self._coming is not None and self._coming is not snapshot
        shown = self._coming or snapshot
        strip = list(dict.fromkeys(card["symbol"] for card in shown.game["cards"].values()))
        stopped = [shown.game["cards"][card]["symbol"] for card in shown.values.get("reels", ())] or strip[
            -3:
        ]
        for i, (symbol, stop) in enumerate(zip(stopped, _STOPS, strict=True)):
            left = max(0, self._spun_at + stop - canvas.now) if spinning else 0
            _paint_reel(
                canvas, scenery.spot(f"reel{i + 1}"), strip, strip.index(symbol) + left * _SYMBOLS_A_SECOND
            )
        if spinning:
            canvas.stale_at = canvas.now + 1 / 60
        scenery.door("lever", self._play if self._idle else None)
        scenery.front()
        cash, paid = (self._cash_while_spinning, 0) if spinning else self._meter
        meter = scenery.spot("meter").inset(14, 0)
        canvas.write(meter.cut_left(meter.w * 0.55)[0], f"Cash {dollars(cash)}", 23, "#ffb84a", "bold")
        canvas.write(
            meter.cut_left(meter.w * 0.55)[1], f"Paid {dollars(paid)}" * bool(paid), 23, theme.GOOD, "bold", 1
        )
        self._paint_pays(canvas, scenery.spot("pay_table").inset(18, 14), stopped if paid else [])
        return self._scene(canvas)

    def _paint_pays(self, canvas: Canvas, room: Rect, winning: list[str]) -> None:
        pays = self._machine.pays
        made = [all(winning.count(each) >= line.count(each) for each in line if each) for line, _ in pays]
        for i, ((line, times), row) in enumerate(zip(pays, room.rows(len(pays), 2), strict=True)):
            canvas.add(
                Box(row.inset(-6, 0), theme.GOLD + "60" if made[i] and not any(made[:i]) else theme.CLEAR, 6)
            )
            for symbol in filter(None, line):
                cell, row = row.cut_left(row.h, 3)
                canvas.add(thing(f"reel_{symbol}", cell))
            canvas.write(row, dollars(times * self._bet), 20, theme.GOLD, "bold", 1)


def _paint_reel(canvas: Canvas, window: Rect, strip: list[str], turned: float) -> None:
    """The symbols squeeze as they go round the drum, which keeps them inside the window."""
    side = window.w * 0.74
    for place in range(int(turned) - 1, int(turned) + 3):
        angle = (turned - place) * _APART
        if abs(angle) < _OUT_OF_SIGHT:
            top, bottom = (sin(max(-pi / 2, min(pi / 2, angle + way * _APART * 0.46))) for way in (-1, 1))
            tall, y = (bottom - top) * window.h / 2, window.cy + (top + bottom) * window.h / 4
            picture = (thing(f"reel_{strip[place % len(strip)]}", Rect.around(0, 0, side, side)),)
            canvas.figures.append(Figure(picture, window.cx, y, squash=round(tall / side, 2)))


MACHINES: dict[str, type[_Machine]] = {"slots": Reels, "video_poker": VideoPoker}
