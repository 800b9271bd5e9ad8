"""An invitation mails someone who never asked for it, so there can be only so much of that."""

from django.conf import settings
from django.utils.translation import gettext as _

from games.door.problem import Problem
from games.models import Seat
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
        raise Problem(problem.format(most=limits.INVITATIONS_SENT.most))
    if not limits.INVITATIONS_RECEIVED.allows(invitee.pk):
        problem = _("{address} has had enough invitations for one day; try again tomorrow.")
        raise Problem(problem.format(address=address))


def is_pestered(seat: Seat) -> bool:
    """Whether an invitee who never answered has had all the letters that they may get.

    Without this limit a host could invite a stranger, and have every post mailed to them.
    """
    if not settings.RATE_LIMITS or not seat.player or seat.player.replies or seat.player.last_login:
        return False
    return seat.letters.exclude(mail=None).count() >= LETTERS_TO_A_STRANGER
