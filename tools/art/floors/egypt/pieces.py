"""Pylons, papyrus columns, torches, the sun and the glass roof."""

import numpy as np

from tools.art.floors.doors import doorway
from tools.art.floors.egypt import surfaces as s
from tools.art.floors.furniture import BRONZE, GILT, fire
from tools.art.floors.studio.stage import SKY, Point, Stage


def column(stage: Stage, base: Point, h: float, r: float) -> None:
    with stage.at(*base):
        neck = h - r * 2.3
        stage.lathe(s.BASALT, [(r * 1.35, 0), (r * 1.35, 0.14), (0, 0.15)])
        stage.lathe(
            s.SHAFT, [(r * 0.88, 0.15), (r * 1.04, h * 0.12), (r, h * 0.3), (r * 0.82, neck)], sides=24
        )
        bell = [(0.84, 0), (0.95, 0.6), (1.15, 1.2), (1.55, 1.7), (1.8, 1.85)]
        stage.lathe(s.CAPITAL, [(r * a, neck + r * b) for a, b in bell], sides=24)
        stage.box(s.STONE, (r * 1.6, r * 0.6, r * 1.6), (0, h - r * 0.6, 0))


def cornice(stage: Stage, w: float, d: float, base: Point, h: float = 0.4) -> None:
    with stage.at(*base):
        stage.tube(GILT, [(-w / 2, 0, -d / 2), (w / 2, 0, -d / 2)], 0.05)
        stage.box(s.CORNICE, (w, h, d), flare=h * 0.4, lid=s.STONE)
        stage.box(s.STONE, (w + h * 0.9, 0.09, d + h * 0.9), (0, h, 0))


def pylon(stage: Stage, name: str, w: float, sign: tuple[float, float]) -> None:
    """A gateway with leaning sides."""
    h = doorway(stage, s.JOINERY, name, w, sign, 0.06, 0.42)
    top, half, deep = h + sign[1] + 0.14, sign[0] / 2 + 0.04, 0.7
    stage.box(s.WALL, (half * 2 + 0.36, top, deep), (0, 0, deep / 2 + 0.02), -0.18)
    stage.box(s.STONE, (half * 2, top - h, 0.6), (0, h, 0))
    for side in (-1, 1):
        stage.box(s.JAMB, (0.3, h, 0.5), (side * (w / 2 + 0.15), 0, 0))
        stage.tube(GILT, [(side * (half + 0.18), 0, 0), (side * half, top, -0.1)], 0.04)
    cornice(stage, half * 2, deep + 0.3, (0, top, deep / 2 - 0.15))
    stage.panel(s.WINGS, 1.7, 0.42, (0, top, -0.5))


def torch(stage: Stage, foot: Point, h: float, power: float) -> None:
    """On a stand of height `h`."""
    with stage.at(*foot):
        stage.lathe(BRONZE, [(0.2, 0), (0.16, 0.05), (0.04, 0.14), (0.03, h - 0.3)], sides=10)
        cup = [(0.03, -0.42), (0.07, -0.37), (0.04, -0.3), (0.09, -0.16), (0.2, 0), (0, -0.02)]
        stage.lathe(GILT, cup, (0, h, 0))
        fire(stage, (0, h, 0), 0.68, power)


def obelisk(stage: Stage, base: Point, h: float) -> None:
    with stage.at(*base, scale=h / 5):
        stage.box(s.BASALT, (0.85, 0.35, 0.85))
        stage.box(s.JAMB, (0.6, 4.15, 0.6), (0, 0.35, 0), -0.1)
        stage.box(GILT, (0.4, 0.5, 0.4), (0, 4.5, 0), -0.198)
        stage.spark("glint", (0, 4.85, -0.1), 0.6)


def sun(stage: Stage, centre: Point, r: float, power: float) -> None:
    with stage.at(*centre, scale=r):
        stage.panel(s.RAYS, 4.6, 4.6, (0, -2.3, 0.1))
        stage.panel(s.WINGS, 11.5, 2.74, (0, -1.75, 0.05))
        stage.panel(s.SUN, 2, 2, (0, -1, 0))
        stage.spark("aura", (0, -0.6, 0), 2)
        stage.lamp((0, 0, -1.5), "#ffb860", power, 0.8)


def glass_roof(stage: Stage, w: float, eaves: float, far: float, skyline: float) -> None:
    """A face of a glass pyramid leans in from the far wall. The desert lies at `skyline` in the picture."""
    with stage.marked(layer=SKY):
        foot = stage.camera.height + (stage.camera.horizon - skyline) * 0.04
        stage.panel(s.NIGHT, 66, 24.75 * min(1, skyline / 480), (0, foot, 40))
    with stage.at(0, eaves, far, tip=-42):
        for x in np.arange(-w / 2 - 9.6, w / 2 + 9.7, 2.4):
            for lean in (-6, 6):
                stage.tube(BRONZE, [(x, 0, 0), (x + lean, 10, 0)], 0.035)
        for y in (0, 2, 4, 6):
            stage.tube(BRONZE, [(-w / 2, y, 0), (w / 2, y, 0)], 0.035)
    stage.lamp((-4, 16, far * 0.3), "#7f9cff", 60, 1)
