"""What follows when one of our mails has gone out, or has come back."""

from itertools import takewhile

from django.db.models import F

from games.actions import clock, invitations, undelivered
from games.actions.record import locked
from games.models import Letter
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import outbox
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.reading import Bounce

Status, Trouble = OutgoingMail.Status, OutgoingMail.Trouble


def settled(mail: OutgoingMail) -> None:
    """Starts the clocks of a mail that the relay has taken, or that we have given up."""
    if mail.status == Status.REFUSED:
        _lost(mail)
    clock.start_clocks(mail)


def bounced(bounce: Bounce, key: str = "") -> None:
    """Acts on a bounce that names a mail of ours by its id or its key, once for that mail."""
    # The returned headers also name the older mails of the thread, so the key is the surer sign,
    # and else the latest is the one.
    if key and Letter.objects.filter(key=key).exists():
        mail = OutgoingMail.objects.filter(letter__key=key).first()
    else:
        mail = (
            OutgoingMail.objects.filter(message_id__in=bounce.message_ids[:50])
            .order_by("pk")
            .last()
        )
    if bounce.permanent and mail and mail.status == Status.SENT:
        status = "" if bounce.status in bounce.reason else bounce.status
        outbox.came_back(mail, f"{status} {bounce.reason}".strip())


def returned(mail: OutgoingMail) -> None:
    """Stops the clocks of a mail that came back and will go again, or else counts it as lost."""
    if mail.status == Status.WAITING:
        clock.stop_clocks(mail)
    else:
        _lost(mail)


def _lost(mail: OutgoingMail) -> None:
    """Keeps its story for the next letter, and counts it against an address that is at fault."""
    if letter := Letter.objects.filter(mail=mail).select_related("seat", "mail").first():
        with locked(letter.seat.game_id) as game:
            seat = game.seats.get(pk=letter.seat_id)
            sunk = _refused_for_their_content(letter) if mail.trouble == Trouble.MESSAGE else 0
            # Story that has sunk two letters would sink every later one. The third goes without.
            if sunk < 2:
                undelivered.rewind(seat, [letter])
                undelivered.mark_later_ones_outdated(letter)
            if sunk in (1, 2):
                undelivered.ask_again(letter)
            else:
                invitations.tell_the_host_if_lost(game, letter)
    if mail.trouble in (Trouble.ADDRESS, Trouble.OVERTAKEN):
        Player.objects.filter(email=mail.to).update(bounces=F("bounces") + 1)


def _refused_for_their_content(letter: Letter) -> int:
    """Returns how many of the seat's letters in a row were, up to this one; three at most."""
    earlier = letter.seat.letters.filter(pk__lt=letter.pk).exclude(mail=None).order_by("-pk")
    troubles = earlier.values_list("mail__trouble", flat=True)[:2]
    return 1 + len(list(takewhile(lambda trouble: trouble == Trouble.MESSAGE, troubles)))
