"""Making and revoking a film's secret link. All under the film's lock."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.actions import table_notes
from games.audience.sharing import Sharing
from games.door.problem import Problem
from games.models import Game, Seat
from games.models.film import new_token
from zombiecinema.accounts import limits


def say(game: Game, seat: Seat, willing: bool) -> None:
    """Stores a player's answer. A first or repeated yes asks the others; a no revokes the link."""
    before, theirs = Sharing.of(game), game.seats.filter(player=seat.player_id)
    was_open, asks = before.open, not before.proposed or theirs.filter(shares=True).exists()
    if not any(voter.player_id == seat.player_id for voter in before.voters):
        raise Problem(_("You no longer have a seat in this film."))
    if willing and (game.barred or not game.began_at_event):
        raise Problem(before.sentence)
    theirs.update(shares=willing)
    game.edited(secret_token=(game.secret_token or new_token()) if willing else "")
    after = Sharing.of(game)
    tell_if_shut(game, seat, was_open)
    if after.open and not was_open:
        _pass_round(after)
    elif willing and asks and after.to_ask and limits.SHARING_ASKED.allows(game.pk):
        for other in after.to_ask:
            page = ("former_posts", other.pk) if other.has_left else ("readers", game.slug)
            context = {"path": reverse(page[0], args=[page[1]])}
            table_notes.write_to(other, "readers/share_asked.txt", context, about_sharing=True)


def renew(game: Game) -> None:
    """Replaces the link, so that whoever has the old one is shut out."""
    if Sharing.of(game).open:
        game.edited(secret_token=new_token())
        _pass_round(Sharing.of(game))


def is_open(game: Game) -> bool:
    return bool(game.secret_token) and Sharing.of(game).open


def tell_if_shut(game: Game, mover: Seat, was_open: bool) -> None:
    """Tells the others that a link which they may have handed on is shut, but not by whom."""
    if was_open and not is_open(game) and limits.LINKS_SHUT.allows(game.pk):
        for seat in Sharing.of(game).voters:
            if not seat.has_left and seat.player_id != mover.player_id:
                context = {"for_good": not game.secret_token, "public": game.public}
                table_notes.write_to(seat, "readers/share_shut.txt", context)


def _pass_round(sharing: Sharing) -> None:
    if limits.LINKS_PASSED_ROUND.allows(sharing.game.pk):
        for seat in sharing.voters:
            if not seat.has_left:
                table_notes.write_to(seat, "readers/share_open.txt", {"url": sharing.url})
