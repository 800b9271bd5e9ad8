"""An invitation mails someone who never asked for it, so there can be only so much of that."""

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import notices
from games.door.problem import Code, Problem
from games.models import Game, Letter, Notice, Seat
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player

# The invitation and the news of an ordinary casting, with room to spare.
LETTERS_TO_A_STRANGER = 8


def count(host: Player, invitee: Player, address: str) -> None:
    """Counts an invitation against both people's daily limits, or raises `Problem`.

    Call it in the invitation's own transaction, so that a refused one costs nothing.
    """
    if not limits.INVITATIONS_SENT.allows(host.pk):
        problem = _("You can send {most} invitations a day; pass on the film's link instead.")
        raise Problem(problem.format(most=limits.INVITATIONS_SENT.most), code=Code.TOO_FAST)
    if not limits.INVITATIONS_RECEIVED.allows(invitee.pk):
        raise refusal(address)


def refusal(address: str) -> Problem:
    """Returns the one refusal for an invitee's daily limit and for a personal block."""
    problem = _(
        "{address} can't be invited just now, and may have had enough invitations for one day. "
        "Try again tomorrow, or invite someone else."
    )
    return Problem(problem.format(address=address), code=Code.TOO_FAST)


def tell_the_host_if_lost(game: Game, letter: Letter) -> None:
    """Has the host told at once that an invitation did not arrive. Call it under the lock."""
    seat = game.seats.get(pk=letter.seat_id)
    if seat.joined or seat.has_left or seat.letters.filter(pk__lt=letter.pk).exists():
        return
    game.edited()
    host = game.seated()[game.state.acting_host - 1]
    if host != seat and not host.has_left:
        notices.notify(host, Notice.Kind.URGENT, timezone.now())


def is_pestered(seat: Seat) -> bool:
    """Whether an invitee who never answered has had all the letters that they may get.

    Without this limit a host could invite a stranger, and have every post mailed to them.
    """
    if not settings.RATE_LIMITS or not seat.player or seat.player.replies or seat.player.last_login:
        return False
    return seat.letters.exclude(mail=None).count() >= LETTERS_TO_A_STRANGER
