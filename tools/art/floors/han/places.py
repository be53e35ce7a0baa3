"""A galleried hall round a pagoda, a painted chamber, and a throne hall."""

from tools.art.floors import furniture as f
from tools.art.floors.han import paintings as art
from tools.art.floors.han import pieces as p
from tools.art.floors.han import surfaces as s
from tools.art.floors.ornament import SUITS
from tools.art.floors.studio.stage import Camera, Mood, Stage

_BAYS = (
    (-7.8, "exit", "slots"),
    (-3.9, "cashier", "tournaments"),
    (3.9, None, "vault"),
    (7.8, "poker", "online"),
)
"""Each bay's place, and its doors below and on the gallery."""


def _pagoda(stage: Stage) -> None:
    stage.box(s.WALL, (2.7, 7.4, 1.6), (0, 0, 0.8))
    p.gate(stage, "lift", 1.5)
    p.scroll(stage, art.CRANES, 1.5, (0, 4.35, -0.1))
    for side in (-1, 1):
        stage.lathe(s.LACQUER, [(0.15, 0), (0.15, 6.6)], (side * 1.4, 0, -0.15))
        p.lantern(stage, (side * 1.85, 3, -0.8), 1.5, 0.6)
    p.roof(stage, 4.3, 3.4, 0.85, (0, 3.45, 0.6))
    p.roof(stage, 3.8, 3, 0.8, (0, 6.4, 0.7))


def lobby() -> Stage:
    stage = Stage(Camera(2.5, 505), Mood("#4c5c66", "#0e1414", 1.1))
    stage.level(s.FLOOR, 26.4, 2, 15)
    stage.level(s.runner(640), 4, 5.9, 12, 0.02)
    stage.panel(s.WALL, 26, 8.2, (0, 0, 14.05))
    p.timber_ceiling(stage, 26, 7.7, 6, 14.1)
    stage.box(s.BEAM, (26, 0.4, 0.9), (0, 3.3, 13.9), lid=s.TIMBER)
    for x, below, above in _BAYS:
        with stage.at(x, 0, 14):
            if below:
                p.gate(stage, below)
            else:
                p.scroll(stage, art.PLUM, 1.9, (0.3, 0.5, -0.05))
            with stage.at(y=3.95):
                p.moon_gate(stage, above)
            stage.lamp((0, 2.6, -2.2), f.LAMPLIGHT, 3)
            stage.lamp((0, 6, -2.6), f.LAMPLIGHT, 4.5)
    for side in (-1, 1):
        p.scroll(stage, (art.MOUNTAINS, art.BAMBOO)[side > 0], 1.05, (side * 5.85, 4.5, 13.9))
        p.railing(stage, 1.7, (side * 5.7, 3.7, 13.5))
        p.column(stage, (side * 5.7, 0, 13.6), 3.3, 0.2)
        p.column(stage, (side * 9.35, 0, 13.4), 7.4, 0.24)
        p.column(stage, (side * 6.55, 0, 8.5), 7.4, 0.33)
        p.lantern(stage, (side * 4.55, 6.3, 11), 3)
        p.lantern(stage, (side * 6.6, 5.9, 9.5), 2)
        with stage.at(side * 3.35, 0, 8.1, scale=0.84):
            p.urn(stage, 9)
    with stage.at(z=12.4):
        _pagoda(stage)
    stage.lamp((0, 4.6, 8.5), f.LAMPLIGHT, 11, 1)
    stage.lamp((0, 2, 4), f.LAMPLIGHT, 5, 1)
    f.podium(stage, 1000, 8.9, s.PLAQUE, s.EBONY, -1.5)
    stage.spots["championship"] = 485, 720, 300, 110
    return stage


def room() -> Stage:
    stage = Stage(Camera(2.1, 320), Mood("#48565e", "#0c1212", 0.8, 1.0))
    stage.level(s.CARPET, 24, 2, 11)
    stage.panel(s.WALL, 21, 5.2, (0, 0, 10))
    p.timber_ceiling(stage, 20, 3.85, 5, 10.45)
    for x in (-4, 0, 4):
        stage.panel(s.MOON_WINDOW, 2.1, 2.1, (x, 1.35, 9.95))
        p.hoop(stage, 1.05, (x, 2.4, 9.9))
    for side in (-1, 1):
        p.scroll(stage, (art.MOUNTAINS, art.CRANES)[side > 0], 1.1, (side * 2, 1.65, 9.9))
        stage.panel(s.DARK_SCREEN, 1.2, 2.4, (side * 6.1, 1.1, 9.95))
        for x in (5.45, 6.8):
            p.column(stage, (side * x, 0, 9.8), 3.7, 0.14)
        p.lantern(stage, (side * 1.6, 3.4, 8), 4, 0.62)
        with stage.at(side * 5.1, 0, 8.3):
            f.pedestal(stage, s.PLAQUE, s.EBONY, 0.9, 0.95)
            with stage.at(y=0.95, scale=0.85):
                p.urn(stage, 6)
        p.scroll(stage, art.PLUM, 1.3, (side * 7.7, 1.5, 9.9))
        with stage.at(side * 4.45, 0, 5.7, scale=0.85):
            f.palm(stage, s.CELADON, 0.9)
        stage.lamp((side * 2.5, 3, 4.5), f.LAMPLIGHT, 10, 1)
    return stage


def hall() -> Stage:
    stage = Stage(Camera(2.6, 400), Mood("#48565e", "#141010", 0.9, 0.7))
    stage.level(s.FLOOR, 24, 2, 21)
    stage.level(s.runner(1000), 4.4, 4, 14, 0.02)
    stage.panel(s.WALL, 20, 8, (0, 0, 20))
    p.timber_ceiling(stage, 18, 7, 5, 20)
    for side in (-1, 1):
        stage.panel(s.SCREEN, 3.2, 4, (side * 6, 1.5, 19.9))
        with stage.at(side * 8.6, 0, 14, turn=side * 90):
            stage.panel(s.WALL, 14, 8)
            for x in (-3.6, 0, 3.6):
                stage.panel(s.SCREEN, 2, 3.6, (x, 1.4, -0.05))
        for k, z in enumerate((9.2, 12.5, 16)):
            p.column(stage, (side * 6.9, 0, z), 6.8, 0.3)
            p.lantern(stage, (side * 4.4, 5.5, z + 1), 5)
            with stage.at(side * 5.7, 5.6 + k * 0.25, z):
                f.banner(stage, s.banner(SUITS[(k + side + 1) % 4], (s.RED, s.JADE)[k % 2]), 0.8, 1.9)
        with stage.at(side * 3.45, 0, 6.3):
            f.pedestal(stage, s.PLAQUE, s.EBONY, 0.65, 0.8)
            with stage.at(y=0.8, scale=0.95):
                f.trophy(stage, s.LACQUER)
        with stage.at(side * 5.3, 0, 8):
            f.pedestal(stage, s.PLAQUE, s.EBONY, 1, 0.9)
            with stage.at(y=0.9, scale=0.9):
                p.urn(stage, 5)
        with stage.at(side * 3.2, 1, 15.4, scale=1.3):
            f.palm(stage, s.CELADON)
        p.lantern(stage, (side * 3, 4.7, 15.4), 4)
        stage.lamp((side * 3, 4, 5), f.LAMPLIGHT, 14, 1)
    with stage.at(z=13.2):
        f.steps(stage, s.BEAM, s.LACQUER, (9.5, 1, 2), 4, 0.4)
        stage.box(s.EBONY, (8.3, 1, 5), (0, 0, 4.5))
        with stage.at(0, 1, 4):
            for x in (-2.2, 2.2):
                p.column(stage, (x, 0, -0.6), 4.2)
            p.roof(stage, 6.6, 3.6, 1.2, (0, 4.2, 0))
            p.gong(stage, 1.3, (0, 2.3, 0.4))
            with stage.at(z=-1.4, scale=1.5):
                f.trophy(stage, s.EBONY)
    stage.lamp((0, 4.2, 12.5), f.LAMPLIGHT, 12)
    return stage
