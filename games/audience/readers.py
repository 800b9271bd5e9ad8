"""A public film's applause and comments, as one reader sees them."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from games.audience.masking import masked_html
from games.models import Comment, Game, Seat
from zombiecinema.accounts.models import Player

COMMENTS_A_PAGE = 20
GONE: dict[str, object] = {
    Comment.Status.DELETED: _("Its author deleted this comment."),
    Comment.Status.REMOVED: _("The film's players removed this comment."),
    Comment.Status.HIDDEN: _("A moderator hid this comment."),
}


@dataclass(frozen=True)
class ShownComment:
    """A comment. Unless it stands, it has no name or words, except for a table that removed it."""

    number: int
    status: str
    name: str
    html: SafeString
    answers: int | None
    at: datetime
    edited: bool
    own: bool
    # Anyone can sign any name, so this is what tells a player from a stranger.
    by_a_player: bool = False

    @property
    def gone(self) -> str:
        return str(GONE.get(self.status, ""))


class Readers:
    """The page of comments that holds the comment `around`, or else the latest comments."""

    def __init__(self, game: Game, reader: Player | None, around: int | None = None) -> None:
        self._game, self._reader = game, reader
        self.slug = game.slug
        self.path = game.public_path
        self.signed_in = reader is not None
        self.public = game.public
        self.running = game.finished_at is None
        self.takes_comments = game.public and not game.comments_off
        numbers = game.comments.order_by("-number").values_list("number", flat=True)
        last = numbers.first() or 0
        if around is None:
            self._first = max(last - COMMENTS_A_PAGE, 0) + 1
        else:
            self._first = max(min(around, last) - 1, 0) // COMMENTS_A_PAGE * COMMENTS_A_PAGE + 1
        # A comment on the page before this one, and on the page after it.
        self.earlier = self._first - 1
        self.later = self._first + COMMENTS_A_PAGE if self._first + COMMENTS_A_PAGE <= last else 0

    @cached_property
    def applause(self) -> int:
        return self._game.applause.filter(stands=True).count()

    @cached_property
    def applauds(self) -> bool:
        return self._game.applause.filter(player=self._reader, stands=True).exists()

    @cached_property
    def follows(self) -> bool:
        return self._game.followings.filter(player=self._reader).exists()

    @cached_property
    def at_the_table(self) -> bool:
        return self._reader is not None and seat_of(self._game, self._reader) is not None

    @cached_property
    def count(self) -> int:
        return self._game.comments.filter(status=Comment.Status.STANDING).count()

    @cached_property
    def comments(self) -> list[ShownComment]:
        page = range(self._first, self._first + COMMENTS_A_PAGE)
        rows = self._game.comments.filter(number__in=page).order_by("number")
        return [self.shown(row) for row in rows]

    def shown(self, row: Comment) -> ShownComment:
        readable = row.status == Comment.Status.STANDING or (
            row.status == Comment.Status.REMOVED and self.at_the_table
        )
        return ShownComment(
            number=row.number,
            status=row.status,
            name=row.name if readable else "",
            # Sanitised when it was saved.
            html=mark_safe(masked_html(row.html) if readable else ""),
            answers=row.answers,
            at=row.created_at,
            edited=row.edited_at is not None,
            own=self._reader is not None and row.player_id == self._reader.pk,
            by_a_player=row.player_id in self._players,
        )

    @cached_property
    def _players(self) -> set[int]:
        return players_of(self._game)


def players_of(game: Game) -> set[int]:
    """Returns the ids of those who are at the film's table."""
    seats = game.seats.filter(left=False)
    return {seat.player_id for seat in seats if seat.player_id and not seat.has_left}


def seat_of(game: Game, player: Player) -> Seat | None:
    """Returns the player's seat, if they are at the film's table now."""
    seat = game.seats.filter(player=player, left=False).first()
    return seat if seat and not seat.has_left else None


def usual_name(player: Player) -> str:
    """Returns the name to offer for a comment: their last one's, or else their own."""
    signed = player.comments.exclude(name="").order_by("pk").values_list("name", flat=True)
    return signed.last() or player.name
