"""The bots, the tutor and the odds. They think in a thread of their own, so that no table waits for them."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from random import Random
from typing import TypeVar

from pokerdsl.frontends.model.odds_page import odds_page
from pokerdsl.frontends.model.pages import Page, Paragraph
from pokerdsl.runtime.bots import warm_up
from pokerdsl.runtime.bots.thinkers import Thinker
from pokerdsl.runtime.bots.tutor import tutor
from pokerdsl.runtime.engine.actions import Action
from pokerdsl.runtime.engine.game import game_of
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.state import State
from pokerdsl.runtime.knowledge.view import View
from pokerdsl.runtime.sessions.company import Company
from pokerdsl.runtime.sessions.players import BOT_NAMES, Player

_T = TypeVar("_T")

_THINKER = ThreadPoolExecutor(1, "thinker")
"""One for the process, as the bots of a game share their scratch space."""


def company_for(rules: Rules, bots: Sequence[str]) -> Company:
    """Every seat has a bot, which plays while no person has the seat. Raises ValueError if one cannot."""
    players = [Player(name, bot) for name, bot in zip(BOT_NAMES[: rules.seats], cycle(bots))]
    return Company(players, [*map(game_of, rules.members())], strict=False)


class Minds:
    def __init__(self, rules: Rules, bots: Sequence[str], tutoring: bool) -> None:
        self._company, self._study, self._rules = company_for(rules, bots), warm_up.Study(), rules
        self._studies = tutoring or any(isinstance(each.bot, Thinker) for each in self._company.bots.values())

    def start(self) -> None:
        if self._studies:
            self._study.ask(self._rules)

    def close(self) -> None:
        self._study.close()

    async def move(self, view: View) -> Action:
        return await _think(partial(self._company.move, view, Random()))

    def finish(self, state: State, seats: Sequence[int]) -> None:
        if seats:
            _THINKER.submit(self._company.finish, state.clone(), seats)

    async def advice(self, view: View) -> Page:
        if warm_up.pending(view._rules):
            raise ValueError("the tutor is still studying this game, which is slow only the first time")
        advice = await _think(partial(tutor, view))
        return Page(f"The tutor would {advice.action}.", [Paragraph(advice.reason)])

    async def odds(self, view: View) -> Page:
        return await _think(partial(odds_page, view))


async def _think(work: Callable[[], _T]) -> _T:
    return await asyncio.get_running_loop().run_in_executor(_THINKER, work)
