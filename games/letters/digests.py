"""Tells a film's table of new applause and comments, in one mail."""

from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from games.actions import table_notes
from games.actions.record import locked
from games.audience.masking import masked_html
from games.audience.readers import players_of
from games.language.keywords import prose_in
from games.letters.stop_links import stop_url
from games.models import Comment, Digest, Game, Seat
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import budget
from zombiecinema.mailroom.models import OutgoingMail

NEWS = OutgoingMail.Priority.NEWS
MOST_COMMENTS = 10
EXCERPT = 400


def films_due() -> set[int]:
    return set(Digest.objects.filter(due_at__lte=timezone.now()).values_list("game", flat=True))


def write_due(game_id: int) -> None:
    if not budget.is_worth_writing(NEWS):
        return
    with locked(game_id) as game:
        due = Digest.objects.filter(game=game, due_at__lte=timezone.now())
        if not due.update(due_at=None):
            return
        seats = [] if game.sample else [seat for seat in game.seated() if not seat.has_left]
        if [seat for seat in seats if _write(game, seat)]:
            Digest.objects.filter(game=game).update(sent_at=timezone.now())
        for rows in (game.applause.filter(stands=True), game.comments, game.followings):
            rows.filter(told=False).update(told=True)


def _write(game: Game, seat: Seat) -> bool:
    """Mails one player what is new, less what they did themselves. Says whether it did."""
    player = seat.player
    if player is None or player.no_digests:
        return False
    # They want mail only when it is their move.
    if player.mail == Player.Mail.OWED:
        return False
    applause = game.applause.filter(stands=True)
    standing = game.comments.filter(told=False, status=Comment.Status.STANDING)
    comments = list(standing.exclude(player=player).order_by("number"))
    context = {
        "applause": applause.filter(told=False).exclude(player=player).count(),
        "all_applause": applause.count(),
        "followers": game.followings.filter(told=False).exclude(player=player).count(),
        "comments": [(row, _excerpt(row)) for row in comments[:MOST_COMMENTS]],
        "players": players_of(game),
        "more": len(comments[MOST_COMMENTS:]),
        "path": reverse("comments", args=[game.slug]),
    }
    if not (comments or context["applause"] or context["followers"]):
        return False
    return table_notes.write_to(seat, "readers/digest.txt", context, NEWS, stop_url(player))


def _excerpt(comment: Comment) -> str:
    return Truncator(prose_in(masked_html(comment.html))).chars(EXCERPT)
