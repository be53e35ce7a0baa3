"""Doric architecture, and what lights it."""

from itertools import pairwise

import numpy as np

from tools.art.floors.doors import doorway
from tools.art.floors.furniture import BRONZE, GILT, LAMPLIGHT, fire, swag
from tools.art.floors.rome import surfaces as s
from tools.art.floors.studio.paint import Paint
from tools.art.floors.studio.stage import Point, Stage

_CRYSTAL = Paint("#ffe9c0", size=(8, 8), mottle=0, glow=0.9)


def column(stage: Stage, base: Point, h: float, r: float) -> None:
    with stage.at(*base):
        stage.box(s.PORPHYRY, (r * 2.4, 0.16, r * 2.4))
        stage.lathe(s.FLUTES, [(r, 0.16), (r * 0.97, h * 0.35), (r * 0.78, h - r * 1.3)])
        stage.lathe(GILT, [(r * 0.84, h - r * 1.4), (r * 0.84, h - r * 1.05)])
        stage.lathe(s.MARBLE, [(r * 0.8, h - r * 1.05), (r * 1.15, h - r * 0.7), (r * 1.25, h - r * 0.45)])
        stage.box(s.MARBLE, (r * 2.6, r * 0.45, r * 2.6), (0, h - r * 0.45, 0))


def entablature(stage: Stage, w: float, y: float, out: float) -> None:
    stage.box(s.FRIEZE, (w, 0.9, out * 2), (0, y, 0), lid=s.MARBLE)
    stage.box(s.MARBLE, (w, 0.14, out * 2 + 0.1), (0, y + 0.9, 0), 0.12)
    stage.box(GILT, (w + 0.2, 0.06, out * 2 + 0.4), (0, y + 1.04, 0))


def pediment(stage: Stage, w: float, y: float, out: float) -> None:
    rise = w / 4
    stage.box(s.MARBLE, (w, 0.09, out * 2 + 0.1), (0, y, 0), 0.04)
    stage.panel(s.TYMPANUM, w, rise, (0, y + 0.09, -out + 0.03))
    for side in (-1, 1):
        x, z = side * (w / 2 + 0.06), -out - 0.1
        stage.quad(
            s.MARBLE, (x, y + 0.2, z), (0, y + rise + 0.22, z), (x, y + 0.09, z), (0, y + rise + 0.09, z)
        )
        stage.quad(
            s.MARBLE, (x, y + 0.09, 0), (0, y + rise + 0.09, 0), (x, y + 0.09, z), (0, y + rise + 0.09, z)
        )
        stage.tube(GILT, [(x, y + 0.21, z), (0, y + rise + 0.23, z)], 0.025)
    stage.ball(GILT, 0.08, (0, y + rise + 0.32, -out), 1.4)


def portal(stage: Stage, name: str, w: float, sign: float) -> None:
    h = doorway(stage, s.JOINERY, name, w, (sign, 0.76), 0.2, 0.62)
    for side in (-1, 1):
        stage.box(s.MARBLE, (0.16, h, 0.4), (side * (w / 2 + 0.08), 0, 0))
    stage.box(s.KEY, (w + 0.36, 0.2, 0.5), (0, h, 0), lid=s.MARBLE)
    stage.box(s.MARBLE, (sign, 0.76, 1.2), (0, h + 0.2, 0))
    pediment(stage, sign, h + 0.96, 0.6)


def brazier(stage: Stage, power: float) -> None:
    t = np.linspace(0, 1, 10)
    for k in range(3):
        with stage.at(turn=k * 120):
            stage.tube(GILT, np.c_[0 * t, t * 1.25, 0.2 + 0.11 * np.cos(t * 6)], 0.026)
            stage.ball(GILT, 0.055, (0, 0.05, 0.31))
    stage.lathe(BRONZE, [(0.03, 0.55), (0.14, 0.6), (0.03, 0.66)])
    bowl(stage, (0, 1.1, 0), power)


def bowl(stage: Stage, base: Point, power: float) -> None:
    with stage.at(*base):
        stage.lathe(
            GILT, [(0.02, -0.06), (0.06, 0), (0.22, 0.07), (0.33, 0.2), (0.38, 0.26), (0.3, 0.24), (0, 0.2)]
        )
        fire(stage, (0, 0.25, 0), 0.78, power)


def chandelier(stage: Stage, centre: Point, power: float) -> None:
    with stage.at(*centre):
        stage.lathe(
            GILT, [(0, -0.5), (0.09, -0.4), (0.04, -0.3), (0.16, -0.15), (0.04, 0.05), (0.02, 0.4), (0.02, 3)]
        )
        stage.lathe(GILT, [(0.7, -0.05), (0.73, 0), (0.7, 0.05)], sides=24)
        for k in range(9):
            with stage.at(turn=k * 40 + 8):
                stage.tube(GILT, swag((0, 0.9, 0), (0, 0, 0.7), 0.2), 0.009)
                for bead in swag((0, -0.3, 0.1), (0, -0.05, 0.7), 0.2)[2::2]:
                    stage.lathe(_CRYSTAL, [(0, -0.04), (0.02, 0), (0, 0.04)], tuple(bead), 4)
                stage.lathe(_CRYSTAL, [(0.022, 0.05), (0.02, 0.24)], (0, 0, 0.71), 6)
                fire(stage, (0, 0.25, 0.71), 0.17, 0)
        stage.lamp((0, -0.9, 0), LAMPLIGHT, power, 0.6)
        stage.spark("aura", (0, 0, -0.75), 0.9)


def mirrored_dome(stage: Stage, rim: list[Point], crown: Point) -> None:
    """Panes of mirror between gilded ribs, from a rim up to a crown."""
    edge = np.array(rim)
    hoops = [edge + (crown - edge) * t for t in (0, 0.11, 0.24, 0.4, 0.6, 0.98)]
    for outer, inner in pairwise(hoops):
        stage.tube(GILT, inner, 0.045)
        for k in range(len(rim) - 1):
            stage.quad(s.MIRROR, inner[k], inner[k + 1], outer[k], outer[k + 1])
            stage.tube(GILT, [outer[k], inner[k]], 0.05)
            stage.ball(GILT, 0.13, inner[k], 0.6)
