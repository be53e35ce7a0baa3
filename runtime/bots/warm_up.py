"""Compiles for the bots in another process, so that a person can start to play at once.

Meanwhile the bots search on CPython, with few samples and no network. What the process makes is found in the cache.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pokerdsl.dsl.cache import cache_folder, write_atomically
from pokerdsl.runtime.bots import grids
from pokerdsl.runtime.bots.search import readiness
from pokerdsl.runtime.engine.rules import Rules

_children: list["subprocess.Popen[bytes]"] = []


def pending(rules: Rules) -> bool:
    """Whether a game is still being worked on."""
    return any(child.poll() is None for child in _children) and not _marker(rules).exists()


def is_warm(rules: Rules) -> bool:
    return all(_marker(member).exists() for member in rules.members())


def warm(rules: Rules, progress: Callable[[str], None]) -> None:
    """Does the work for one game, here and now."""
    if grids.fits(rules):
        grids.prepare(rules, progress)
    else:
        readiness.prepare(rules, progress, searching=True)
    with suppress(OSError):
        write_atomically(_marker(rules), b"")


@contextmanager
def in_background(rules: Rules) -> Iterator[None]:
    """The process is stopped on leaving. What it has finished by then is kept."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__]
    # A session of its own keeps Ctrl-C from it.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
    ) as child:
        _children.append(child)
        try:
            with suppress(OSError):
                assert child.stdin
                child.stdin.write(json.dumps(rules.to_json()).encode())
                child.stdin.close()
            yield
        finally:
            child.kill()
            _children.remove(child)


def _marker(rules: Rules) -> Path:
    return cache_folder() / f"warm-{rules.fingerprint}"


if __name__ == "__main__":
    for member in Rules.from_json(json.load(sys.stdin)).members():
        warm(member, lambda text: None)
