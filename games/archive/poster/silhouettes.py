"""The black shapes of a poster: survivors, the dead's hands, and a skyline."""

from itertools import pairwise
from math import atan2, cos, sin
from random import Random

from PIL.ImageDraw import ImageDraw

Point = tuple[float, float]
Colour = tuple[int, int, int]
# A place, and how thick the limb is there.
Joint = tuple[float, float, float]


class Brush:
    """Paints a shape in its own measure: from its foot, with y upward and its height as 1."""

    def __init__(self, draw: ImageDraw, ink: Colour, foot: Point, size: float, lean: float = 0):
        self.draw, self.ink, self.foot, self.size, self.lean = draw, ink, foot, size, lean
        self.mirrored = False

    def shape(self, *points: Point) -> None:
        self.draw.polygon([self._place(*point) for point in points], self.ink)

    def box(self, left: float, bottom: float, right: float, top: float) -> None:
        self.shape((left, bottom), (right, bottom), (right, top), (left, top))

    def limb(self, *joints: Joint) -> None:
        for x, y, radius in joints:
            self.draw.circle(self._place(x, y), radius * self.size, self.ink)
        for (x, y, r), (u, v, s) in pairwise(joints):
            angle = atan2(v - y, u - x)
            dx, dy = -sin(angle), cos(angle)
            self.shape(
                (x + dx * r, y + dy * r),
                (u + dx * s, v + dy * s),
                (u - dx * s, v - dy * s),
                (x - dx * r, y - dy * r),
            )

    def _place(self, x: float, y: float) -> Point:
        x = -x if self.mirrored else x
        x, y = x * cos(self.lean) + y * sin(self.lean), y * cos(self.lean) - x * sin(self.lean)
        return self.foot[0] + x * self.size, self.foot[1] - y * self.size


def survivor(brush: Brush, chance: Random, pose: int) -> None:
    stride, girth = chance.uniform(0.08, 0.14), chance.uniform(0.9, 1.15)
    for way in (-1, 1):
        foot = way * stride
        brush.limb((way * 0.04, 0.5, 0.052), (foot * 0.72, 0.27, 0.036), (foot, 0.02, 0.022))
        brush.limb((foot, 0.015, 0.022), (foot + way * 0.04, 0.005, 0.016))
    brush.limb((0, 0.52, 0.078 * girth), (0, 0.63, 0.072 * girth), (0, 0.74, 0.088 * girth))
    brush.limb((-0.085, 0.785, 0.036), (0, 0.8, 0.04), (0.085, 0.785, 0.036))
    brush.limb((0, 0.8, 0.028), (0.004, 0.88, 0.026))
    brush.limb((0.008, 0.905, 0.043), (0.002, 0.935, 0.052))
    if chance.random() < 0.45:  # A long coat.
        brush.shape((-0.08, 0.66), (0.08, 0.66), (0.125, 0.32), (-0.06, 0.29), (-0.18, 0.35))
    brush.limb((-0.1, 0.78, 0.033), (-0.145, 0.62, 0.026), (-0.14 + pose % 2 * 0.06, 0.49, 0.02))
    shoulder = 0.1, 0.78, 0.033
    match pose % 6:
        case 0:  # An axe.
            brush.limb(shoulder, (0.15, 0.63, 0.026), (0.19, 0.49, 0.021))
            brush.limb((0.175, 0.55, 0.01), (0.27, 0.15, 0.011))
            brush.shape((0.23, 0.24), (0.34, 0.3), (0.365, 0.18), (0.245, 0.18))
        case 1:  # A lantern.
            brush.limb(shoulder, (0.21, 0.72, 0.026), (0.29, 0.84, 0.02))
            brush.limb((0.3, 0.84, 0.005), (0.3, 0.76, 0.005))
            brush.shape((0.3, 0.79), (0.34, 0.75), (0.33, 0.66), (0.27, 0.66), (0.26, 0.75))
        case 2:  # A bat.
            brush.limb(shoulder, (0.19, 0.65, 0.027), (0.21, 0.77, 0.022))
            brush.limb((0.22, 0.73, 0.009), (0.18, 0.92, 0.013), (0.135, 1.13, 0.023))
        case 3:  # A spade.
            brush.limb(shoulder, (0.16, 0.65, 0.026), (0.25, 0.62, 0.021))
            brush.limb((0.255, 0.72, 0.011), (0.255, 0.1, 0.009))
            brush.shape((0.2, 0.18), (0.31, 0.18), (0.3, 0.03), (0.255, -0.02), (0.21, 0.03))
        case 4:  # A rucksack, and a hand over the eyes.
            brush.limb(shoulder, (0.22, 0.84, 0.025), (0.08, 0.945, 0.016))
            brush.limb((-0.13, 0.75, 0.055), (-0.14, 0.62, 0.062))
        case _:  # A hat and a case.
            brush.limb(shoulder, (0.14, 0.62, 0.026), (0.17, 0.45, 0.02))
            brush.box(0.11, 0.27, 0.27, 0.42)
            brush.limb((-0.09, 0.95, 0.008), (0.095, 0.965, 0.008))
            brush.box(-0.045, 0.95, 0.048, 1.02)


def hand(brush: Brush, chance: Random) -> None:
    brush.limb((0, -0.3, 0.1), (0.01, 0.2, 0.075), (0, 0.52, 0.048), (0, 0.64, 0.082))
    # What is left of a sleeve.
    cuff = [(x / 50, 0.22 + chance.uniform(0, 0.05) + x % 2 * 0.07) for x in range(-5, 6)]
    brush.shape((-0.13, -0.3), *cuff, (0.135, -0.3))
    claw = chance.uniform(0.2, 0.5)
    fingers = ((-0.062, -0.6, 0.8), (-0.024, -0.24, 1), (0.018, 0.02, 1.08), (0.058, 0.3, 0.98))
    for x, angle, length in (*fingers, (0.06, 1.15, 0.75)):
        is_thumb = angle > 1
        y, angle = 0.59 if is_thumb else 0.71 - abs(x) / 3, angle + chance.uniform(-0.1, 0.1)
        joints = [(x * 0.6, y - 0.07, 0.03), (x, y, 0.03 if is_thumb else 0.023)]
        for bone, radius in ((0.125, 0.021), (0.08, 0.016), (0.06, 0.007)):
            x, y = x + sin(angle) * bone * length, y + cos(angle) * bone * length
            joints.append((x, y, radius))
            angle += (-1 if is_thumb else 1) * (claw + chance.uniform(-0.1, 0.2))
        brush.limb(*joints)


def house(brush: Brush, chance: Random) -> None:
    half, eaves = chance.uniform(0.22, 0.34), chance.uniform(0.25, 0.5)
    brush.box(-half, -0.5, half, eaves)
    brush.shape((-half - 0.04, eaves), (0, eaves + 0.25), (half + 0.04, eaves))
    brush.box(half / 3, eaves, half / 3 + 0.07, eaves + 0.27)
    if chance.random() < 0.22:
        brush.box(-0.1, 0, 0.1, 0.9)
        brush.shape((-0.12, 0.9), (0, 1.5), (0.12, 0.9))


def tower_block(brush: Brush, chance: Random) -> None:
    half, top = chance.uniform(0.14, 0.26), chance.uniform(0.5, 1.4)
    brush.box(-half, -0.5, half, top)
    brush.box(-half / 2, top, half / 3, top + 0.08)
    brush.limb((0, top, 0.008), (0, top + chance.choice((0, 0.3)), 0.004))


def fir(brush: Brush, chance: Random) -> None:
    top = chance.uniform(0.7, 1.4)
    brush.box(-0.02, -0.5, 0.02, top / 2)
    for tier in range(7):
        y, half = top * tier / 8, 0.24 * (1 - tier / 8)
        brush.shape((-half, y), (0, y + top / 4), (half, y + chance.uniform(-0.03, 0.03)))


def dead_tree(brush: Brush, chance: Random) -> None:
    def branch(x: float, y: float, angle: float, length: float) -> None:
        u, v = x + sin(angle) * length, y + cos(angle) * length
        brush.limb((x, y, length / 11), (u, v, length / 16))
        for way in (-1, 1) if length > 0.08 else ():
            turn = way * chance.uniform(0.15, 0.7)
            branch(u, v, angle + turn, length * chance.uniform(0.6, 0.78))

    if chance.random() < 0.4:
        branch(0, -0.1, 0, chance.uniform(0.35, 0.5))
    else:
        brush.limb((0, -0.2, 0.07), (chance.uniform(-0.04, 0.04), 0.16, 0.07))


SKYLINES = (house, tower_block, fir, dead_tree)
