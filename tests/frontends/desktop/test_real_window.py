"""The command itself, with a real X server and without one."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.frontends.desktop.conftest import do_without

COMMAND = [sys.executable, "-m", "pokerdsl"]
NOTING = """
from pathlib import Path

def Noting(view):
    mine = [event.text for event in view.events if event.kind == "choose" and event.seat == 0]
    Path(__file__).with_suffix(".txt").write_text(", ".join(mine))
    return next(action for action in view.legal_actions() if action.role in ("check", "call"))
"""


@pytest.fixture
def display(opengl):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        do_without("this test needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield {**os.environ, "LC_ALL": "C", "DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


def until(done, nudge):
    for _ in range(240):
        if result := done():
            return result
        nudge()
        time.sleep(0.5)
    pytest.fail("the window did not respond")


def test_a_real_window_takes_keys_and_clicks_in_any_locale_and_closes_cleanly(display, tmp_path):
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=display, capture_output=True, text=True).stdout.strip()

    def noted():
        return notes.read_text() if notes.exists() else ""

    (tmp_path / "bot.py").write_text(NOTING)
    notes = tmp_path / "bot.txt"
    words = ["run", "holdem", "--gui", "--seats", "2", "--seed", "1", "--bots", f"{tmp_path}/bot.py:Noting"]
    with subprocess.Popen([*COMMAND, *words], env=display, stderr=subprocess.PIPE, text=True) as game:
        try:
            window = until(lambda: xdotool("search", "--onlyvisible", "--name", "pokerdsl"), lambda: None)
            xdotool(
                "windowsize", window, "1280", "800", "windowmove", window, "0", "0", "windowfocus", window
            )
            until(noted, lambda: xdotool("key", "plusminus", "BackSpace", "BackSpace", "1", "7", "Return"))
            assert noted() in ("raise to 17", "raise to 7")
            first = noted()
            until(lambda: noted() != first, lambda: xdotool("mousemove", "1150", "765", "click", "1"))
            assert noted().startswith(f"{first}, bet 2")
            xdotool("key", "ctrl+c")
            assert game.wait(30) == 0
        finally:
            game.kill()
        assert game.stderr.read() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
@pytest.mark.parametrize(
    ("words", "advice"), [(["play"], "pokerdsl play --text"), (["run", "kuhn", "--gui"], "in the terminal")]
)
def test_with_no_display_the_terminal_is_suggested(words, advice):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    result = subprocess.run([*COMMAND, *words], env=env, capture_output=True, text=True)
    assert result.returncode == 1
    assert "there is no display" in result.stderr
    assert advice in result.stderr
    assert "Traceback" not in result.stderr
