"""Where things stand in the picture of the board."""

from dataclasses import dataclass

from games.audience.film import Film, Member, Space

WIDTH = 340
TRACK = 34
PAWN = 24


@dataclass(frozen=True)
class Cell:
    space: Space
    left: int
    middle: int
    overrun: bool
    # Each with its height above the track.
    pawns: list[tuple[Member, int]]


@dataclass(frozen=True)
class Picture:
    view_box: str
    cell_width: int
    cells: list[Cell]


def draw(film: Film) -> Picture:
    """The track's top edge is y = 0. Pawns pile up on it, and on the zombies if they are there."""
    spaces = film.spaces
    step = WIDTH // len(spaces)
    cells = [
        Cell(
            space,
            left=space.number * step + 1,
            middle=space.number * step + step // 2,
            overrun=space.number <= film.zombies,
            pawns=[
                (member, -PAWN // 2 - 2 - PAWN * level)
                for level, member in enumerate(space.pawns, 2 if space.zombies else 0)
            ],
        )
        for space in spaces
    ]
    top = min([-2 * PAWN, *(y - PAWN * 3 // 4 for cell in cells for _, y in cell.pawns)])
    return Picture(f"0 {top} {WIDTH} {TRACK - top}", step - 2, cells)
