"""A real server in a process of its own, and bare connections to it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from pokerdsl.frontends.online.invitation import Invitation

PATIENCE = 25


def environment(home):
    """A home with its own database, and the tests' usual caches."""
    if not (home / "cache").exists():
        (cache := Path(os.environ["POKERDSL_HOME"]) / "cache").mkdir(parents=True, exist_ok=True)
        home.mkdir(parents=True, exist_ok=True)
        (home / "cache").symlink_to(cache)
    return os.environ | {"POKERDSL_HOME": str(home)}


class Host:
    def __init__(self, home, *words, program=("-m", "pokerdsl")):
        usual = ("--json", "--port", 0, "--pace", 0, "--bots", "none")
        self._command = [sys.executable, *map(str, (*program, "serve", *usual, *words))]
        self._home, self.wires = home, []
        self.start()

    def start(self, *more):
        self._log = self._home.with_suffix(".log")
        with self._log.open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self.process = subprocess.Popen(
                [*self._command, *more], text=True, env=environment(self._home), **pipes
            )
        line = self.process.stdout.readline()
        self.opened = json.loads(line) if line else None
        self.invitation = line and Invitation.read(self.opened["invitation"])

    @property
    def log(self):
        return self._log.read_text()

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def wire(self, **how):
        self.wires.append(Wire(self.invitation, **how))
        return self.wires[-1]

    def join(self, name, role="player", **more):
        wire = self.wire()
        wire.hello(name, role, **more)
        wire.welcome = wire.next("welcome")
        return wire


class Wire:
    def __init__(self, invitation, **how):
        self.code, self.raw, self.latest = invitation.code, [], {}
        self.socket = connect(
            invitation.server, proxy=None, close_timeout=0.1, **{"max_queue": None, **how}
        ).__enter__()

    def hello(self, name, role="player", **more):
        given = {
            "protocol": 1,
            "code": self.code,
            "name": name,
            "role": role,
            "token": f"secret of {name:12}",
        }
        self.send("hello", **given | more)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self, kind, **wanted):
        """Reads on to such a message."""
        while True:
            self.raw.append(self.socket.recv(PATIENCE))
            message = self.latest[json.loads(self.raw[-1])["type"]] = json.loads(self.raw[-1])
            if message["type"] == kind and wanted.items() <= message.items():
                return message

    def closed_with(self):
        try:
            self.next("nothing")
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    def turn(self):
        return self.next("state", actor=self.welcome["seat"])

    def move(self, name, *args):
        self.send("move", turn=self.latest["state"]["turn"], name=name, args=args)

    def seats(self, field):
        return [seat[field] for seat in self.latest["seats"]["seats"]]


def play_hand(*wires, choose=lambda offers: offers[0]):
    """To its end, which each wire has then read."""
    while True:
        states = [wire.next("state") for wire in wires]
        if states[0]["actor"] is None:
            return states
        for wire, state in zip(wires, states, strict=True):
            if state["offers"]:
                offer = choose(state["offers"])
                wire.move(offer["name"], *offer["args"])


def calling(offers):
    return next((each for each in offers if each["role"] in ("check", "call", "done", "pass")), offers[0])


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found
