"""A terraced temple court, a pillared chamber, and an avenue of obelisks, all under glass."""

from tools.art.floors import furniture as f
from tools.art.floors.egypt import pieces as p
from tools.art.floors.egypt import surfaces as s
from tools.art.floors.egypt.glyphs import CARNELIAN, LAPIS
from tools.art.floors.ornament import SUITS
from tools.art.floors.studio.stage import Camera, Mood, Stage

_TERRACE = 3.5
_GATES = (
    # Name, place in the picture, height, distance, turn, width of the door, and size of the sign.
    ("lift", 200, 0, 11, -22, 1.3, (1.5, 0.62)),
    ("poker", 565, 0, 13.5, 0, 1.35, (1.8, 0.8)),
    ("slots", 1035, 0, 13.5, 0, 1.35, (1.8, 0.8)),
    ("cashier", 1212, 0, 13.5, 0, 1.35, (1.8, 0.8)),
    ("exit", 1405, 0, 11, 22, 1.3, (1.5, 0.62)),
    ("vault", 470, _TERRACE + 0.5, 17, 0, 1.45, (2.2, 0.95)),
    ("tournaments", 800, _TERRACE, 16.5, 0, 1.6, (3.3, 0.72)),
    ("online", 1130, _TERRACE + 0.5, 17, 0, 1.45, (2.2, 0.95)),
)


def lobby() -> Stage:
    stage = Stage(Camera(2.8, 480), Mood("#48548a", "#0c0e20"))
    stage.level(s.FLOOR, 28.6, 2, 15)
    stage.level(s.RUNNER, 3, 5, 11.6, 0.02)
    p.glass_roof(stage, 40, 5.4, 23, 325)
    stage.box(s.WALL, (36, 1.9, 0.5), (0, _TERRACE, 19))
    p.cornice(stage, 36, 0.5, (0, 5.1, 19))
    for name, x, y, z, turn, w, sign in _GATES:
        with stage.at(stage.across(x, z), y, z, turn=turn):
            p.pylon(stage, name, w, sign)
            stage.lamp((0, 2.6, -2.4), f.LAMPLIGHT, 2.6)
    with stage.at(z=11.6):
        f.steps(stage, s.RISER, s.STONE, (2.3, _TERRACE, 4.4), 16)
    for side in (-1, 1):
        stage.box(s.WALL, (12, _TERRACE - 0.4, 5), (side * 7.15, 0, 16.5))
        p.cornice(stage, 11.7, 5, (side * 7.2, _TERRACE - 0.4, 16.5))
        p.obelisk(stage, (side * 2.75, _TERRACE, 15.4), 3.7)
        p.torch(stage, (side * 1.4, 0, 11.5), 1.7, 6)
        for x in (3.55, 6.75):
            p.torch(stage, (side * x, _TERRACE, 15), 1.35, 4.5)
        with stage.at(side * 9.3, _TERRACE, 16, scale=1.3):
            f.palm(stage, s.CAPITAL)
        p.column(stage, (side * 5.95, 0, 7.6), 6.2, 0.42)
        stage.lamp((side * 4, 3.5, 5.5), f.FIRELIGHT, 7, 1)
    p.torch(stage, (stage.across(1305, 8.6), 0, 8.6), 1.25, 5)
    p.sun(stage, (0, 8.75, 16.9), 0.8, 8)
    f.podium(stage, 378, 8.6, s.PLAQUE, s.BASALT, -1.8)
    stage.spots["championship"] = 650, 725, 300, 110
    return stage


def room() -> Stage:
    stage = Stage(Camera(2.1, 310), Mood("#444e82", "#0a0c1c", 0.68, 0.9))
    stage.level(s.CARPET, 24, 2, 11)
    p.glass_roof(stage, 24, 3.3, 12.4, 215)
    stage.panel(s.WALL, 22, 2.9, (0, 0, 10.4))
    p.cornice(stage, 22, 0.3, (0, 2.9, 10.5), 0.3)
    for x in (-4.15, 0, 4.15):
        stage.panel(s.NICHE, 2.2, 2.5, (x, 0.3, 10.35))
    p.sun(stage, (0, 4.1, 10.2), 0.36, 1)
    for side in (-1, 1):
        p.obelisk(stage, (side * 2.62, 0, 10), 3.9)
        p.torch(stage, (side * 1.85, 0, 9.2), 2.55, 4)
        p.column(stage, (side * 5.7, 0, 9.5), 4.5, 0.42)
        p.torch(stage, (side * 5.1, 0, 8.5), 2.45, 4.5)
        p.column(stage, (side * 5.3, 0, 6.8), 4.2, 0.38)
        stage.box(s.WALL, (0.7, 0.5, 6), (side * 5.6, 4.4, 7))
        stage.lamp((side * 2.5, 3, 4.2), f.LAMPLIGHT, 10, 1)
    return stage


def hall() -> Stage:
    stage = Stage(Camera(2.6, 420), Mood("#444e84", "#0c0e20", 0.85, 0.7))
    stage.level(s.FLOOR, 33.8, 2, 24)
    stage.level(s.RUNNER, 3.8, 4, 14, 0.02)
    p.glass_roof(stage, 40, 5, 24, 315)
    stage.panel(s.WALL, 40, 4.4, (0, 0, 23))
    for side in (-1, 1):
        stage.box(s.WALL, (5, 6.2, 2), (side * 4.4, 0, 21), -0.5)
        p.cornice(stage, 4, 1, (side * 4.4, 6.2, 21), 0.6)
        for z in (9.6, 13, 16.4):
            p.column(stage, (side * 7.3, 0, z), 6, 0.48)
            p.torch(stage, (side * 6.3, 0, z - 0.6), 2.3, 6)
        stage.box(s.WALL, (0.8, 0.65, 11), (side * 7.3, 6, 12))
        for k, (x, z) in enumerate(((5.3, 9), (5.2, 13))):
            with stage.at(side * x, 5.65 + k * 0.6, z):
                f.banner(stage, s.banner(SUITS[k + side + 1], (LAPIS, CARNELIAN)[k]), 0.9, 2.4)
        p.obelisk(stage, (side * 4, 0, 15), 6.6)
        p.torch(stage, (side * 2, 1.2, 16.2), 1.9, 7)
        with stage.at(side * 4.05, 0, 7):
            f.pedestal(stage, s.PLAQUE, s.BASALT, 0.85, 1.05)
            with stage.at(y=1.05, scale=1.15):
                f.trophy(stage, s.BASALT)
        stage.lamp((side * 3, 4, 5), f.LAMPLIGHT, 12, 1)
    with stage.at(z=14):
        f.steps(stage, s.RISER, s.STONE, (7, 1.5, 4), 6, 0.7)
        with stage.at(0, 1.5, 3.6):
            f.pedestal(stage, s.PLAQUE, s.BASALT, 1.3, 1.1)
            with stage.at(y=1.1, scale=2):
                f.trophy(stage, s.BASALT)
    p.sun(stage, (0, 7.9, 19), 1.15, 16)
    stage.lamp((0, 4.2, 13), f.LAMPLIGHT, 9)
    return stage
