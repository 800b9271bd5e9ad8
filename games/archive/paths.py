"""The chart of the pawns' paths: the board from left to right, and a row for each chapter."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.archive.story import Chapter, Story
from games.audience.film import Film, Member
from games.rules import events as e
from games.rules.state import Fate

WIDTH = 420
LABELS = 130
LABEL_LETTERS = 20
ROW = 30
TOP = 22
# One for each seat, so that colour is never the only cue.
SHAPES = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
    "M-4.5-4.5h9v9h-9z",
    "M0-6l6 10.5h-12z",
    "M0-6.2l6.2 6.2-6.2 6.2-6.2-6.2z",
    "M0 6l6-10.5h-12z",
    "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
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

    @property
    def words(self) -> str:
        zombies = _("The zombies are on {space}.").format(space=self.zombies)
        return " ".join([f"{self.heading}.", *(point.words for point in self.points), zombies])


class Chart:
    width, row_height = WIDTH, ROW

    def __init__(self, story: Story) -> None:
        self.film = film = story.film
        self.cell = (WIDTH - LABELS) // (film.board.escape + 1)
        self.rows = list(self._rows(story))
        self.height = TOP + ROW * len(self.rows)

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
        edge = "".join(f"H{LABELS + self.cell * (row.zombies + 1)}v{ROW}" for row in self.rows)
        return f"M{LABELS} {TOP}{edge}H{LABELS}z"

    @property
    def paths(self) -> list[tuple[Point, str]]:
        """Each pawn's first point, and the line through all of them."""
        lines: dict[int, list[str]] = {}
        for row in self.rows:
            for point in row.points:
                lines.setdefault(point.member.seat, []).append(f"{point.x},{point.y}")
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
        lane = (self.cell - 10) / max(seats - 1, 1)
        # Where the lanes are narrower than a point, neighbours also stand above and below.
        stagger = 7 if lane < 9 else 0
        middle = TOP + ROW * index + ROW // 2
        points = [
            Point(
                self.film.member(seat),
                space,
                board.exits.get(seat),
                round(self._middle(space) + min(lane, 11) * (seat - (seats + 1) / 2)),
                middle + stagger * (-1) ** seat,
            )
            for seat, space in board.pawns.items()
        ]
        return Row(anchor, heading, label, middle, board.zombies, points)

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
    return Truncator(chapter.title or chapter.label).chars(LABEL_LETTERS)


def chart_of(story: Story) -> Chart | None:
    return Chart(story) if story.chapters else None
