"""Paints a poster: the cast against the moon, and their paths across the dark toward them."""

import io
from itertools import pairwise
from random import Random
from textwrap import shorten

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from games.archive.poster import Motif, Star, lettering, silhouettes
from games.archive.poster.silhouettes import Brush, Colour, Point

INK = 10, 8, 12
FLESH = 104, 128, 84
CREAM = 252, 243, 220
# The sky at the top, half way down and at the horizon, and the moon.
SKIES = (
    ((26, 4, 12), (140, 16, 22), (244, 92, 34), (255, 214, 130)),
    ((6, 16, 16), (20, 78, 52), (150, 190, 58), (238, 246, 178)),
    ((8, 10, 36), (18, 62, 112), (70, 178, 190), (226, 246, 238)),
    ((20, 6, 40), (104, 24, 104), (248, 104, 108), (255, 222, 176)),
    ((24, 12, 8), (138, 58, 12), (246, 166, 40), (255, 240, 190)),
    ((8, 22, 30), (26, 84, 92), (238, 132, 72), (255, 226, 160)),
    ((14, 12, 16), (56, 50, 62), (150, 136, 136), (226, 44, 36)),
)
LIGHTS = {
    "red": (255, 84, 72),
    "blue": (88, 166, 255),
    "green": (92, 220, 126),
    "yellow": (255, 222, 72),
    "purple": (198, 132, 255),
    "orange": (255, 152, 56),
}
# Pillow draws jagged edges, so all is drawn larger and then reduced.
FINER = 2
LONGEST_NAME = 26


def paint(motif: Motif, width: int, height: int) -> bytes:
    painting = Painting(motif, width * FINER, height * FINER)
    painting.sky()
    painting.land()
    painting.paths()
    painting.cast()
    painting.hands()
    painting.words()
    file = io.BytesIO()
    painting.image.reduce(FINER).save(file, "JPEG", quality=82, optimize=True, subsampling=0)
    return file.getvalue()


class Painting:
    def __init__(self, motif: Motif, width: int, height: int) -> None:
        self.motif, self.width, self.height = motif, width, height
        self.is_wide = width > height
        self.seed = " ".join([motif.title, *(star.name for star in motif.stars)])
        self.top, self.middle, self.low, self.moon = self._chance("sky").choice(SKIES)
        # The moon's radius measures the whole scene.
        self.radius = height * 0.37 if self.is_wide else width * 0.36
        self.centre = width * (0.745 if self.is_wide else 0.5)
        self.horizon = height * (0.66 if self.is_wide else 0.675)
        self.image = Image.new("RGB", (width, height), INK)
        self.draw = ImageDraw.Draw(self.image)

    def sky(self) -> None:
        chance, radius = self._chance("stars"), self.radius
        shades = ImageOps.colorize(
            Image.linear_gradient("L"), self.top, self.low, self.middle, midpoint=150
        )
        self.image.paste(shades.resize((self.width, round(self.horizon + radius * 0.2))))
        for _star in range(90):
            place = chance.uniform(0, self.width), chance.uniform(0, self.horizon * 0.7)
            self.draw.circle(place, radius * chance.uniform(0.001, 0.004), self.low)
        y = self.horizon - radius * 0.46
        for size, share in ((1.34, 22), (1.16, 40), (1, 255)):
            ring = ImageDraw.Draw(self.image, "RGBA")
            ring.circle((self.centre, y), radius * size * 0.88, (*self.moon, share))
        for _bird in range(chance.randint(4, 7)):
            x = self.centre + radius * chance.uniform(-0.45, 0.45)
            place = x, y - radius * chance.uniform(0.45, 0.72)
            size = radius * chance.uniform(0.025, 0.05)
            bird = Brush(self.draw, INK, place, size, chance.uniform(-0.5, 0.5))
            for way in (-1, 1):
                bird.limb((0, 0, 0.13), (way * 0.45, 0.38, 0.1), (way, 0.3, 0.02))

    def land(self) -> None:
        chance = self._chance("land")
        shape = chance.choice(silhouettes.SKYLINES)
        haze = _mixed(self.middle, INK, 0.35)
        for ink, size, clearing in ((haze, 0.36, 0.9), (INK, 0.3, 1.12)):
            x = 0.0
            while x < self.width + self.radius / 5:
                if abs(x - self.centre) > self.radius * clearing:
                    scale = 0.6 if self.is_wide and x < self.centre else 1
                    foot = x, self._ground(x)
                    shape(Brush(self.draw, ink, foot, self.radius * size * scale), chance)
                x += self.radius * chance.uniform(0.07, 0.15)
        ridge = [(x, self._ground(x)) for x in (self.width * n / 60 for n in range(61))]
        self.draw.polygon([*ridge, (self.width, self.height), (0, self.height)], INK)

    def paths(self) -> None:
        """Each runs from the foreground to its character, and bends as their pawn moved."""
        # Only the ground, since this takes five copies of it.
        top = round(self.horizon - self.radius * 0.1)
        ground = self.image.crop((0, top, self.width, self.height))
        lights = Image.new("RGB", ground.size)
        draw = ImageDraw.Draw(lights)
        for index, star in enumerate(self.motif.stars):
            joints = [(x, top - y, radius) for x, y, radius in self._trail(index, star)]
            Brush(draw, LIGHTS[star.colour], (0, 0), 1).limb(*joints)
        glow = lights.reduce(8).filter(ImageFilter.GaussianBlur(self.radius / 200))
        lit = ImageChops.screen(lights, glow.resize(lights.size, Image.Resampling.BILINEAR))
        self.image.paste(ImageChops.lighter(ground, lit), (0, top))
        # They come out of the dark, which leaves room for the names.
        start = round(self.horizon + (self.height - self.horizon) * 0.4)
        depth = round((self.height - start) * (1.3 if self.is_wide else 0.58))
        dark = Image.linear_gradient("L").resize((self.width, depth))
        self.image.paste(INK, (0, start), dark)
        self.image.paste(INK, (0, start + depth, self.width, max(self.height, start + depth)))

    def cast(self) -> None:
        poses = self._chance("poses").sample(range(6), 6)
        tall = self.radius * (0.72 if len(self.motif.stars) < 5 else 0.58)
        for index, star in enumerate(self.motif.stars):
            chance, x = Random(star.name), self._standing(index)
            brush = Brush(self.draw, INK, (x, self._ground(x)), tall * chance.uniform(0.9, 1.05))
            brush.mirrored = x < self.centre
            silhouettes.survivor(brush, chance, poses[index])

    def hands(self) -> None:
        chance = self._chance("hands")
        bottom = self.height * (1.02 if self.is_wide else 0.93)
        for way in (-1, 1):
            for out, size, shade in ((0.82, 0.62, 0.3), (1.3, 1.25, 0)):
                x = self.centre + way * self.radius * out * (0.95 if self.is_wide else 1)
                size *= self.radius * chance.uniform(0.88, 1.05) * (0.75 if self.is_wide else 1)
                lean, fingers = -way * chance.uniform(0.1, 0.3), chance.random()
                # First in the sky's colour and a little aside, which leaves a rim of light.
                rim = _mixed(self.low, INK, shade), -way * size * 0.012
                for ink, shift in (rim, (_mixed(FLESH, INK, 0.45 + shade), 0)):
                    brush = Brush(self.draw, ink, (x + shift, bottom - abs(shift)), size, lean)
                    brush.mirrored = way > 0
                    silhouettes.hand(brush, Random(fingers))
        if not self.is_wide:
            fade = Image.linear_gradient("L").resize((self.width, round(self.height * 0.07)))
            self.image.paste(INK, (0, round(self.height * 0.83)), fade)
            self.image.paste(INK, (0, round(self.height * 0.899), self.width, self.height))

    def words(self) -> None:
        w, h, draw = self.width, self.height, self.draw
        left, right = (w * 0.04, w * 0.5) if self.is_wide else (w * 0.07, w * 0.93)
        rows = (0.075, 0.12, 0.62, 0.79, 0.93) if self.is_wide else (0.04, 0.055, 0.33, 0.9, 0.975)
        presents, title_top, title_bottom, names_top, names_bottom = (h * row for row in rows)
        words = lettering.drawable(self.motif.presents)
        tint = _mixed(self.moon, CREAM, 0.5)
        lettering.spaced(draw, words, ((left + right) / 2, presents), self.radius * 0.075, tint)
        title = lettering.drawable(self.motif.title) or "ZOMBIE CINEMA"
        lettering.title(draw, title, (left, title_top, right, title_bottom), CREAM, INK)
        names = [_short(lettering.drawable(star.name)) for star in self.motif.stars]
        box = left, names_top, right * (0.9 if self.is_wide else 1), names_bottom
        lettering.billing(draw, list(filter(None, names)), box, CREAM)

    def _trail(self, index: int, star: Star) -> list[silhouettes.Joint]:
        end = self._standing(index)
        reach = max(3, *(abs(space) for each in self.motif.stars for space in each.path))
        points: list[Point] = [(0, 0), *enumerate(star.path, 1), (len(star.path) + 1, 0)]
        for _round in range(4):
            points = _rounded(points)
        joints = []
        for step, space in points:
            near = 1 - step / (len(star.path) + 1)
            depth = 0.35 * near + 0.65 * near**2
            x = end + (end - self.centre) * depth * 0.7
            x += space / reach * self.radius * 0.75 * min(1, near * 2.2)
            y = self._ground(end) + self.radius * 0.012
            y += (self.height * (1.03 if self.is_wide else 0.92) - y) * depth
            joints.append((x, y, self.radius * (0.004 + 0.022 * depth)))
        return joints

    def _standing(self, index: int) -> float:
        count = len(self.motif.stars)
        return self.centre + self.radius * min(0.42, 1.5 / count) * (index - (count - 1) / 2)

    def _ground(self, x: float) -> float:
        away = min(abs(x - self.centre) / self.radius, 1.6)
        return self.horizon + self.radius * 0.06 * away**2

    def _chance(self, part: str) -> Random:
        """Each part has dice of its own, so the picture stays the same while the paths grow."""
        return Random(f"{part} {self.seed}")


def _rounded(points: list[Point]) -> list[Point]:
    """Cuts a line's corners (Chaikin)."""
    cut = [
        (x + (u - x) * share, y + (v - y) * share)
        for (x, y), (u, v) in pairwise(points)
        for share in (0.25, 0.75)
    ]
    return [points[0], *cut, points[-1]]


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def _short(name: str) -> str:
    return (
        shorten(name, LONGEST_NAME, placeholder="", break_long_words=False) or name[:LONGEST_NAME]
    )
