"""A person plays the real command through a pseudo-terminal."""

import re
import sys
from io import StringIO
from random import Random

import pexpect
import pytest
from rich.console import Console

import pokerdsl
from pokerdsl.frontends.terminal.play import TerminalGame
from pokerdsl.runtime.sessions.players import house_players
from tests.helpers import CATALOGUE


def start(*words):
    return pexpect.spawn(sys.executable, ["-m", "pokerdsl", "run", *words], encoding="utf-8", timeout=60)


def answer(terminal, line):
    """Waits for the prompt, types a line, and gives what was on the screen before the prompt."""
    terminal.expect(r"\n(\x1b\[\?\d+h)?> ")
    shown = terminal.before
    terminal.sendline(line)
    return shown


def test_a_typo_and_an_illegal_amount_get_a_second_chance(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    terminal = start("games/omaha.poker", "--seats", "2", "--seed", "1", "--hands", "1")
    assert re.search(r"\x1b\[[\d;]+m[2-9TJQKA][♣♦♥♠]", answer(terminal, "rase 6"))
    assert "did you mean 'raise'" in answer(terminal, "raise 99")
    assert "must be from 4 to 6" in answer(terminal, "6")
    assert "You raise to 6" in answer(terminal, "check")
    answer(terminal, "k")
    answer(terminal, "c")
    terminal.expect("After 1 hand")
    assert terminal.wait() == 0


@pytest.mark.parametrize("key", ["c", "d"])
def test_control_keys_leave_cleanly(key):
    terminal = start("durak", "--seed", "1")
    terminal.expect(r"\n(\x1b\[\?\d+h)?> ")
    terminal.sendcontrol(key)
    assert "After 0 hands" in terminal.read()
    assert terminal.wait() == 0


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_person_can_type_their_way_through_any_game(name, monkeypatch):
    game = pokerdsl.load(name)
    session = pokerdsl.Session(game, house_players(game._rules, ["random"], person=True), seed=2)
    console, typed = Console(file=StringIO(), width=100), []

    def type_a_move(prompt):
        assert len(typed) < 5000
        action = Random(len(typed)).choice(session.view(session.actor).legal_actions())
        typed.append(action)
        return " ".join(map(str, (action.name, *action.args)))

    monkeypatch.setattr("builtins.input", type_a_move)
    TerminalGame(session, console).play(1)
    assert session.hands == 1
    assert not re.search(r"None|Cannot|is not a move|[{}]", console.file.getvalue())
