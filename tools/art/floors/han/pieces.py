"""Timber framing, tiled eaves, lanterns and bronzes."""

import numpy as np

from tools.art.floors.doors import doorway
from tools.art.floors.furniture import BRONZE, GILT, VELVET, fire
from tools.art.floors.han import surfaces as s
from tools.art.floors.studio.paint import Paint
from tools.art.floors.studio.stage import Point, Stage

_COALS = Paint("#c8400c", mottle=0.3, glow=1.4)


def column(stage: Stage, base: Point, h: float, r: float = 0.22) -> None:
    """With its stack of brackets."""
    with stage.at(*base):
        stage.lathe(s.STONE, [(r * 1.4, 0), (r * 1.7, 0.12), (r * 1.5, 0.26), (r, 0.3)])
        stage.lathe(s.LACQUER, [(r, 0.3), (r, h)])
        for y in (0.32, h - 0.85):
            stage.lathe(GILT, [(r * 1.06, y), (r * 1.06, y + 0.12)])
        for k in range(3):
            y, reach = h - 0.66 + k * 0.22, 0.7 + k * 0.42
            for size in ((reach, 0.11, 0.2), (0.2, 0.11, reach)):
                stage.box(s.BEAM, size, (0, y, 0), 0.03, s.LACQUER)
            for x, z in ((-1, 0), (1, 0), (0, -1)):
                stage.box(GILT, (0.12, 0.11, 0.12), (x * reach * 0.45, y + 0.11, z * reach * 0.45), 0.03)


def roof(stage: Stage, w: float, d: float, rise: float, base: Point) -> None:
    """Hipped, and swept up at the corners."""
    u, v = np.meshgrid(np.linspace(-1, 1, 17), np.linspace(0, 1, 7))
    with stage.at(*base):
        for turn, along, out in ((0, w, d), (90, d, w), (-90, d, w)):
            inset = (1 - v) * d * 0.4
            y = rise * (1 - v) ** 1.6 + 0.42 * rise * v**2 * np.abs(u) ** 4
            grid = np.dstack([u * (along / 2 - inset), y, inset - out / 2])
            with stage.at(turn=turn):
                stage.sheet(s.TILES, grid)
                stage.sheet(s.TIMBER, grid - (0, 0.05, 0))
                for edge in (grid[0], grid[-1], grid[:, 0], grid[:, -1]):
                    stage.tube(GILT, edge, 0.04)
                for corner in grid[-1, ::16]:
                    stage.ball(GILT, 0.07, np.add(corner, (0, 0.07, 0)), 1.5)


def timber_ceiling(stage: Stage, w: float, y: float, near: float, far: float) -> None:
    stage.level(s.COFFER, w, near, far, y + 0.3)
    for z in np.arange(far - 0.6, near, -3.1):
        stage.box(s.BEAM, (w, 0.4, 0.2), (0, y - 0.2, z), lid=s.TIMBER)
    for x in np.arange(-w / 2, w / 2 + 0.1, 1):
        stage.box(s.TIMBER, (0.16, 0.22, far - near), (x, y + 0.08, (near + far) / 2))


def lantern(stage: Stage, centre: Point, power: float, size: float = 1) -> None:
    with stage.at(*centre, scale=size):
        stage.lathe(s.LANTERN, [(0.34 * np.sin(a), -0.3 * np.cos(a)) for a in np.linspace(0.35, 2.8, 9)])
        for y in (-0.34, 0.27):
            stage.lathe(GILT, [(0.13, y), (0.13, y + 0.07)])
        stage.tube(s.EBONY, [(0, 0.3, 0), (0, 2.4, 0)], 0.012)
        stage.lathe(GILT, [(0.05, -0.75), (0.035, -0.5), (0.008, -0.45), (0.008, -0.3)], sides=8)
        stage.lamp((0, 0, -0.1), "#ff9a58", power)
        stage.spark("aura", (0, -0.18, -0.3), 0.6)


def urn(stage: Stage, power: float) -> None:
    stage.lathe(s.STONE, [(0.68, 0), (0.68, 0.1), (0.6, 0.12), (0, 0.12)], sides=24)
    belly = [(0.05, 0.42), (0.35, 0.47), (0.55, 0.64), (0.6, 0.85), (0.53, 1.05), (0.45, 1.14), (0.56, 1.24)]
    stage.lathe(s.URN, belly, sides=28)
    stage.lathe(GILT, [(0.56, 1.22), (0.6, 1.26), (0.5, 1.28)], sides=28)
    stage.lathe(_COALS, [(0.5, 1.25), (0, 1.3)])
    for k in range(3):
        with stage.at(turn=k * 120):
            stage.lathe(
                BRONZE, [(0.11, 0.12), (0.06, 0.2), (0.07, 0.36), (0.15, 0.56), (0.08, 0.68)], (0, 0, -0.4)
            )
    for side in (-1, 1):
        stage.tube(
            GILT,
            [
                (side * x, y, 0)
                for x, y in ((0.56, 0.9), (0.72, 0.98), (0.74, 1.25), (0.8, 1.42), (0.88, 1.4))
            ],
            0.04,
        )
    fire(stage, (0, 1.26, 0), 1.45, power, "coil")


def scroll(stage: Stage, painting: str, w: float, base: Point) -> None:
    x, y, z = base
    h = w * 300 / 224
    stage.panel(s.mounted(painting), w, h, base)
    for end in (y, y + h):
        stage.tube(GILT, [(x - w * 0.55, end, z), (x + w * 0.55, end, z)], 0.035)


def gate(stage: Stage, name: str, w: float = 1.42) -> None:
    h = doorway(stage, s.JOINERY, name, w, (2.3, 0.62), 0.08, 0.75)
    stage.box(s.EBONY, (w + 0.4, 0.7, 0.5), (0, h, 0))
    for side in (-1, 1):
        stage.box(s.EBONY, (0.16, h, 0.4), (side * (w / 2 + 0.08), 0, 0))
        stage.panel(s.SCREEN, 0.4, 1.6, (side * (w / 2 + 0.42), 0.8, -0.03))


def hoop(stage: Stage, r: float, centre: Point) -> None:
    t = np.linspace(0, 2 * np.pi, 41)
    for paint, grow, girth in ((s.LACQUER, 0, 0.1), (GILT, 0.11, 0.03), (GILT, -0.11, 0.025)):
        stage.tube(paint, np.c_[np.cos(t), np.sin(t), 0 * t] * (r + grow) + centre, girth)


def moon_gate(stage: Stage, name: str) -> None:
    doorway(stage, s.JOINERY, name, 1.2, (2.55, 0.64), 0.14, 0.4)
    t = np.linspace(-1.05, 1.05, 12)
    for side in (-1, 1):
        with stage.at(side * 0.9, 0, -0.02):
            stage.panel(s.DARK_SCREEN, 0.6, 2.1)
        # Masks the corners of the lattice outside the hoop.
        rim = np.c_[side * 1.22 * np.cos(t), 1.05 + 1.22 * np.sin(t), 0 * t - 0.05]
        stage.sheet(s.EBONY, np.stack([rim, rim * (0, 1, 1) + (side * 1.23, 0, 0)], axis=1))
    hoop(stage, 1.28, (0, 1.05, -0.16))


def railing(stage: Stage, w: float, base: Point) -> None:
    x, y, z = base
    stage.panel(s.RAILING, w, 0.4, base)
    stage.tube(GILT, [(x - w / 2, y + 0.43, z), (x + w / 2, y + 0.43, z)], 0.035)


def gong(stage: Stage, r: float, centre: Point) -> None:
    with stage.at(*centre, tip=-90, scale=r):
        stage.lathe(
            GILT,
            [
                (1, 0),
                (0.96, 0.08),
                (0.85, 0.05),
                (0.7, 0.1),
                (0.55, 0.07),
                (0.3, 0.12),
                (0.2, 0.22),
                (0, 0.26),
            ],
            sides=36,
        )
    hoop(stage, r * 1.25, centre)
    x, y, z = centre
    stage.tube(VELVET, [(x, y + r, z), (x, y + r * 1.25, z)], 0.04)
