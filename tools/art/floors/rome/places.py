"""A rotunda, a loggia at dusk, and an amphitheatre."""

import math
from itertools import pairwise

from tools.art.floors import furniture as f
from tools.art.floors.ornament import SUITS
from tools.art.floors.rome import pieces as p
from tools.art.floors.rome import surfaces as s
from tools.art.floors.studio.stage import Camera, Mood, Stage

_BAYS = ("exit", "cashier", "slots", "poker", "tournaments", "vault", "online", None, "lift")
_PIERS = ((-130, 9.2), (92, 10.9), (246, 12), (392, 12.8), (536, 13.3), (682, 13.6))
"""The left half of the rotunda: each pier's place in the picture, and its distance."""


def lobby() -> Stage:
    stage = Stage(Camera(2.7, 410), Mood("#4c4a66", "#120c10"))
    left = [(stage.across(x, z), z) for x, z in _PIERS]
    piers = [*left, *((-x, z) for x, z in reversed(left))]
    stage.level(s.FLOOR, 25.2, 2, 15)
    stage.level(s.RUG, 7.6, 5.3, 11.7, 0.02)
    for name, ((x0, z0), (x1, z1)) in zip((None, *_BAYS, None), pairwise(piers), strict=True):
        w = math.hypot(x1 - x0, z1 - z0)
        with stage.at((x0 + x1) / 2, 0, (z0 + z1) / 2, turn=math.degrees(math.atan2(z0 - z1, x1 - x0))):
            stage.panel(s.FRESCO, w + 0.02, 5.1)
            p.entablature(stage, w + 0.04, 4.9, 0.5)
            if name == "tournaments":
                p.portal(stage, name, 1.7, 2.6)
            elif name:
                p.portal(stage, name, 1.26, w * 0.72)
            else:
                with stage.at(0, 4.6, -0.3):
                    f.banner(stage, s.banner(SUITS[0], s.NIGHT), 1, 2.6)
            stage.lamp((0, 2.6, -2), f.LAMPLIGHT, 1.1)
    for x, z in piers:
        p.column(stage, (x * 0.975, 0, z - 0.32), 4.9, 0.235)
    p.mirrored_dome(stage, [(x, 6, z - 0.3) for x, z in piers], (0, 7.5, 5))
    for side in (-1, 1):
        p.chandelier(stage, (side * 3.1, 5.2, 9), 8)
        with stage.at(side * 1.42, 0, 11.9):
            p.brazier(stage, 4)
        p.column(stage, (side * 5.1, 0, 6.2), 7, 0.42)
    with stage.at(-4.05, 0, 6.1, scale=0.72):
        f.palm(stage, s.VASE, 1.15)
    stage.lamp((0, 4.5, 6), f.LAMPLIGHT, 7, 1)
    f.podium(stage, 1272, 8.2, s.PLAQUE, s.PORPHYRY, 1.75)
    stage.spots["championship"] = 650, 690, 300, 110
    return stage


def room() -> Stage:
    stage = Stage(Camera(2.1, 305), Mood("#4c4862", "#160e10", 0.8, 1.0))
    stage.level(s.CARPET, 24, 2, 11)
    stage.panel(s.DUSK, 32, 12, (0, -3.6, 19))
    with stage.at(z=10):
        p.entablature(stage, 20, 3.05, 0.35)
        stage.box(s.KEY, (20, 0.2, 0.36), (0, 0.95, 0.2), lid=s.MARBLE)
        stage.box(s.MARBLE, (20, 0.2, 0.4), (0, 0, 0.2))
        baluster = [(0.08, 0.2), (0.05, 0.28), (0.11, 0.42), (0.09, 0.55), (0.04, 0.8), (0.08, 0.95)]
        for k in range(-28, 29):
            stage.lathe(s.MARBLE, baluster, (k * 0.3, 0, 0.2), 8)
        for x in (-6, -2, 2, 6):
            stage.box(s.FRESCO, (0.8, 3.05, 0.3), (x, 0, 0))
            with stage.at(x * 0.92, 0, -0.8):
                f.pedestal(stage, s.PORPHYRY, s.MARBLE, 0.4, 0.75)
                with stage.at(y=0.75, scale=0.92):
                    p.brazier(stage, 5)
            for side in (-1, 1):
                p.column(stage, (x + side * 0.55, 0, -0.2), 3.05, 0.21)
                with stage.at(x + side * 0.6, 0, 0.05):
                    f.curtain(stage, f.VELVET, side * 0.95, 3.1, 0.5)
    p.mirrored_dome(stage, [(x * 1.5, 4.1, 9.7) for x in range(-7, 8)], (0, 5.6, 1))
    for side in (-1, 1):
        with stage.at(side * 4.55, 0, 6):
            f.palm(stage, s.VASE, 1.1)
        stage.lamp((side * 2.5, 3.2, 4.5), f.LAMPLIGHT, 11, 1)
    return stage


def hall() -> Stage:
    stage = Stage(Camera(2.6, 360), Mood("#504c6a", "#140c14", 0.72, 0.7))
    stage.level(s.FLOOR, 33.6, 2, 24)
    stage.level(s.RUG, 9, 3.6, 12.6, 0.02)
    stage.panel(s.DUSK, 60, 22, (0, -3.5, 32))
    with stage.at(z=9):
        for k in range(6):
            r, y = 8 + k * 0.7, k * 0.42 + 0.9
            stage.lathe(s.SEATS, [(r, y - 0.9), (r, y)], sides=48, arc=220)
            stage.lathe(
                f.VELVET, [(r - 0.03, y - 0.05), (r - 0.03, y + 0.04), (r + 0.7, y + 0.04)], sides=48, arc=220
            )
        stage.lathe(s.KEY, [(7.95, 0.4), (7.95, 0.8)], sides=48, arc=220)
        for k in range(-10, 11):
            with stage.at(turn=k * 10), stage.at(z=12):
                p.column(stage, (1.05, 3, -0.2), 3.9, 0.3)
                p.entablature(stage, 2.14, 6.9, 0.35)
                if k % 2:
                    with stage.at(0, 3, -0.7, scale=1.3):
                        p.brazier(stage, 7)
    for k, x in enumerate((-5.4, -2.35, 2.35, 5.4)):
        z = 9 if abs(x) > 3 else 12
        with stage.at(x, 2.6 + z * 0.3, z):
            f.banner(stage, s.banner(SUITS[k], (s.CRIMSON, s.NIGHT)[z == 12]), 1, 2.5)
    with stage.at(z=13.4):
        f.steps(stage, s.KEY, s.MARBLE, (6, 1, 3.5), 5, 0.5)
        with stage.at(0, 1, 3.2):
            stage.panel(s.FRESCO, 3.6, 4.4)
            for x in (-1.7, 1.7):
                p.column(stage, (x, 0, -0.3), 4.2, 0.28)
            p.entablature(stage, 4.2, 4.2, 0.6)
            p.pediment(stage, 4.6, 5.3, 0.7)
            with stage.at(z=-0.8):
                f.pedestal(stage, s.PLAQUE, s.PORPHYRY, 1.2, 1.2)
                with stage.at(y=1.2, scale=1.9):
                    f.trophy(stage, s.PORPHYRY)
    stage.lamp((0, 5, 12.5), f.LAMPLIGHT, 20)
    for side in (-1, 1):
        with stage.at(side * 3.9, 0, 7):
            f.pedestal(stage, s.PLAQUE, s.PORPHYRY, 0.85, 1.25)
            with stage.at(y=1.25, scale=1.25):
                f.trophy(stage, s.PORPHYRY)
        with stage.at(side * 5.85, 0, 8.2, scale=1.6):
            p.brazier(stage, 8)
        stage.lamp((side * 2.8, 4.2, 5), f.LAMPLIGHT, 17, 1)
    return stage
