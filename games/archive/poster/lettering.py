"""The words on a poster, in Oswald (see OFL.txt)."""

import unicodedata
from importlib import resources
from itertools import combinations, pairwise
from textwrap import wrap

from PIL import ImageFont
from PIL.ImageDraw import ImageDraw

from games.archive.poster.silhouettes import Colour

# Left, top, right and bottom.
Box = tuple[float, float, float, float]

FILE = str(resources.files(__package__) / "Oswald-SemiBold.ttf")
# Shares of the font's size.
CAPITALS, LEADING = 0.81, 0.17
LONGEST_WORD = 22


def font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FILE, max(size, 1), layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str:
    """Returns it in capitals, without what the font lacks: emoji, and scripts such as Chinese."""
    face = font(20)
    missing = bytes(face.getmask("\u4e00"))
    letters = unicodedata.normalize("NFC", text.upper())
    return " ".join("".join(c for c in letters if bytes(face.getmask(c)) != missing).split())


def title(draw: ImageDraw, text: str, box: Box, ink: Colour, shadow: Colour) -> None:
    """Fills the box with the title, each line as large as it can be."""
    left, top, right, bottom = box
    lines = max(_layouts(text, right - left, bottom - top), key=_merit)
    y = (top + bottom - _height(lines)) / 2
    for line, size in lines:
        y += size * (CAPITALS + _gap(line))
        x = (left + right) / 2
        draw.text((x + size / 40, y + size / 32), line, shadow, font(size), "ms")
        draw.text((x, y), line, ink, font(size), "ms")


def billing(draw: ImageDraw, names: list[str], box: Box, ink: Colour) -> None:
    left, top, right, bottom = box
    half = (len(names) + 1) // 2
    rows = [names] if len(" ".join(names)) < 40 else [names[:half], names[half:]]
    lines = ["  ·  ".join(row) for row in rows if row]
    step = (bottom - top) / 2
    size = min([step * 0.72, *(_size_for(line, right - left) for line in lines)])
    for index, line in enumerate(lines):
        y = (top + bottom) / 2 + step * (index - (len(lines) - 1) / 2)
        draw.text(((left + right) / 2, y), line, ink, font(size), "mm")


def spaced(
    draw: ImageDraw, text: str, middle: tuple[float, float], size: float, ink: Colour
) -> None:
    face, gap = font(size), size * 0.3
    x = middle[0] - (sum(face.getlength(letter) + gap for letter in text) - gap) / 2
    for letter in text:
        draw.text((x, middle[1]), letter, ink, face, "lm")
        x += face.getlength(letter) + gap


def _layouts(text: str, width: float, height: float) -> list[list[tuple[str, float]]]:
    """Ways to break the text into lines, each line with the size at which they fit."""
    words = [part for word in text.split() for part in wrap(word, LONGEST_WORD)]
    if len(words) > 8:
        ways = [wrap(text, len(text) // count + 6) for count in (2, 3, 4, 5)]
    else:
        ways = [
            [" ".join(words[a:b]) for a, b in pairwise((0, *breaks, len(words)))]
            for count in range(4)
            for breaks in combinations(range(1, len(words)), count)
        ]
    layouts = []
    for lines in ways:
        sizes = [_size_for(line, width) for line in lines]
        # "THE" on a line of its own must not dwarf the rest.
        sizes = [
            min(size, min(sizes) * (1.7 if len(line) > 3 else 0.6))
            for line, size in zip(lines, sizes, strict=True)
        ]
        fit = min(1, height / _height(list(zip(lines, sizes, strict=True))))
        layouts.append([(line, size * fit) for line, size in zip(lines, sizes, strict=True)])
    return layouts


def _merit(lines: list[tuple[str, float]]) -> float:
    return sum(len(line.replace(" ", "")) * size * size for line, size in lines)


def _height(lines: list[tuple[str, float]]) -> float:
    return sum(size * (CAPITALS + _gap(line)) for line, size in lines)


def _gap(line: str) -> float:
    """The room above a line, which accents need more of."""
    return LEADING if unicodedata.normalize("NFD", line) == line else 2 * LEADING


def _size_for(line: str, width: float) -> float:
    return 100 * width / max(font(100).getlength(line), 1)
