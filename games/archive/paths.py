"""The chart of the pawns' paths: the board from left to right, and a row for each chapter."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from unicodedata import east_asian_width

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.archive.story import Chapter, Story
from games.audience.film import Film, Member
from games.rules import events as e
from games.rules.state import Fate

# One unit is a pixel on a phone of 360.
WIDTH = 330
# The margins on the left and at the top. A row's label has a line of its own.
LABELS, TOP = 0, 0
LABEL_LETTERS = 24
ROW = 48
# In a row, the label's line ends here, and the paths have reached their pawns' lanes there.
BELOW_LABEL, IN_LANE = 19, 32
# Above three players, a row has three levels, so that all pawns fit on one space.
LEVEL = 13
# So many rows fit on a page.
ROWS_A_SHEET = 6
# One for each seat, so that colour is never the only cue. None is like the cross of a death.
SHAPES = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
    "M-4.5-4.5h9v9h-9z",
    "M0-6l6 10.5h-12z",
    "M0-6.2l6.2 6.2-6.2 6.2-6.2-6.2z",
    "M0 6l6-10.5h-12z",
    "M0-7l2 4.6 5 .4-3.8 3.3 1.1 4.9-4.3-2.6-4.3 2.6 1.1-4.9-3.8-3.3 5-.4z",
)


@dataclass(frozen=True)
class Point:
    member: Member
    space: int
    # Only in the row in which they leave the board.
    fate: Fate | None
    x: int
    y: int

    @property
    def shape(self) -> str:
        return SHAPES[self.member.seat - 1]

    @property
    def words(self) -> str:
        line = {
            None: _("{who} is on {space}."),
            Fate.DEAD: _("{who} dies."),
            Fate.ESCAPED: _("{who} escapes."),
        }[self.fate]
        return line.format(who=self.member.name, space=self.space)


@dataclass(frozen=True)
class Row:
    """How things stand when a chapter ends."""

    anchor: str
    heading: str
    label: str
    y: int
    zombies: int
    points: list[Point]
    top: int = 0

    @property
    def words(self) -> str:
        zombies = _("The zombies are on {space}.").format(space=self.zombies)
        return " ".join([f"{self.heading}.", *(point.words for point in self.points), zombies])


@dataclass(frozen=True)
class Sheet:
    """A stretch of the chart, which is never divided between pages."""

    top: int
    height: int
    rows: list[Row]


class Chart:
    width, row_height = WIDTH, ROW

    def __init__(self, story: Story) -> None:
        self.film = film = story.film
        self.cell = (WIDTH - LABELS) // (film.board.escape + 1)
        self.levels = 3 if len(film.members) > 3 else 1
        self.row_height = ROW + LEVEL * (self.levels - 1)
        self.rows = list(self._rows(story))
        self.height = TOP + self.row_height * len(self.rows)

    @property
    def sheets(self) -> list[Sheet]:
        size = ceil(len(self.rows) / ceil(len(self.rows) / ROWS_A_SHEET))
        batches = (self.rows[start : start + size] for start in range(0, len(self.rows), size))
        return [Sheet(rows[0].top, self.row_height * len(rows), rows) for rows in batches]

    @property
    def grid(self) -> str:
        edges = (LABELS + self.cell * space for space in range(1, self.film.board.escape + 1))
        return "".join(f"M{x} {TOP}V{self.height}" for x in edges)

    @property
    def columns(self) -> list[tuple[int, int]]:
        """Each space, and the middle of its column."""
        return [(space, self._middle(space)) for space in range(self.film.board.escape + 1)]

    @property
    def escape_left(self) -> int:
        return LABELS + self.cell * self.film.board.escape

    @property
    def horde(self) -> str:
        """The outline of all that the zombies have taken."""
        reach = (LABELS + self.cell * (row.zombies + 1) for row in self.rows)
        edge = "".join(f"H{x}v{self.row_height}" for x in reach)
        return f"M{LABELS} {TOP}{edge}H{LABELS}z"

    @property
    def trails(self) -> list[tuple[Member, str]]:
        """Each pawn's path as SVG path data. It is broken wherever it would cross a label."""
        drawn: dict[int, str] = {}
        lanes: dict[int, int] = {}
        for row in self.rows:
            for point in row.points:
                seat, x = point.member.seat, lanes.get(point.member.seat)
                if x is None:
                    drawn[seat] = f"M{point.x} {point.y}"
                else:
                    pen = "M" if x < _width(row.label) else "L"
                    drawn[seat] += f"{pen}{x} {row.top + BELOW_LABEL}L{point.x} {row.top + IN_LANE}"
                stop = point.y if point.fate or row is self.rows[-1] else row.top + self.row_height
                drawn[seat] += f"V{stop}"
                lanes[seat] = point.x
        return [(self.film.member(seat), path) for seat, path in drawn.items()]

    @property
    def paths(self) -> list[tuple[Point, str]]:
        """Each pawn's first point, and the line through all of them."""
        lines: dict[int, list[str]] = {}
        for row in self.rows:
            for point in row.points:
                # Straight down beside the other pawns, so that paths cross only between rows.
                start = point.y if row is self.rows[0] else row.top + ROW - 16
                stop = point.y if point.fate or row is self.rows[-1] else row.top + self.row_height
                line = lines.setdefault(point.member.seat, [])
                line += f"{point.x},{start}", f"{point.x},{stop}"
        return [(first, " ".join(lines[first.member.seat])) for first in self.rows[0].points]

    def _rows(self, story: Story) -> Iterator[Row]:
        board = _Board(self.film)
        yield self._row(board, "cast", _("Cast"), _("Cast"), 0)
        happened = list(reversed(story.entries))
        for index, chapter in enumerate(story.chapters, 1):
            if not board.clear_exits():
                return
            while happened and happened[-1].number <= chapter.last_event:
                board.follow(happened.pop().event)
            yield self._row(board, chapter.anchor, chapter.heading, _label(chapter), index)

    def _row(self, board: "_Board", anchor: str, heading: str, label: str, index: int) -> Row:
        seats = len(self.film.members)
        # Each seat has its own lane within a column, so that no path hides another.
        lane = (self.cell - 9) / max(seats - 1, 1)
        top = TOP + self.row_height * index
        points = [
            Point(
                self.film.member(seat),
                space,
                board.exits.get(seat),
                round(self._middle(space) + min(lane, 13) * (seat - (seats + 1) / 2)),
                top + ROW - 10 + LEVEL * ((seat - 1) % self.levels),
            )
            for seat, space in board.pawns.items()
        ]
        return Row(anchor, heading, label, top + self.row_height // 2, board.zombies, points, top)

    def _middle(self, space: int) -> int:
        return LABELS + self.cell * space + self.cell // 2


class _Board:
    def __init__(self, film: Film) -> None:
        self.pawns = {member.seat: film.board.start for member in film.members}
        self.zombies = 0
        self.exits: dict[int, Fate] = {}

    def follow(self, event: e.Event) -> None:
        match event:
            case e.Rolled(steps=steps) | e.WonWithoutDice(steps=steps):
                self.pawns |= {step.seat: step.space for step in steps}
            case e.Sacrificed(giver=giver, taker=taker):
                self.pawns |= {giver.seat: giver.space, taker.seat: taker.space}
            case e.ZombiesAdvanced(space):
                self.zombies = space
            case e.Exited(seat, fate=fate):
                self.exits[seat] = fate

    def clear_exits(self) -> bool:
        """Takes the pawns that have left off the board. Returns whether any remain."""
        self.pawns = {seat: space for seat, space in self.pawns.items() if seat not in self.exits}
        return bool(self.pawns)


def _label(chapter: Chapter) -> str:
    label = f"{chapter.number}. {chapter.title}" if chapter.title else chapter.label
    return Truncator(label).chars(LABEL_LETTERS)


def _width(label: str) -> int:
    """Returns where a label ends at the most, in whichever font the reader has."""
    wide = sum(east_asian_width(letter) in "WF" or letter in "MWmw…" for letter in label)
    return 10 + 8 * len(label) + 6 * wide + 2 * sum(map(str.isupper, label))


def chart_of(story: Story) -> Chart | None:
    return Chart(story) if story.chapters else None
