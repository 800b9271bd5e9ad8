"""Giving mail another try. Each says whether it did."""

from django.conf import settings
from django.utils import timezone

from games.actions.record import locked
from games.models import Letter, Revision
from zombiecinema.background.nudges import nudge
from zombiecinema.mailroom import backoff
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail


def send_again(mail: OutgoingMail) -> bool:
    letter = Letter.objects.filter(mail=mail).select_related("seat__player").first()
    if letter is None or mail.status == OutgoingMail.Status.WAITING:
        return _queue(mail)
    with locked(letter.seat.game_id) as game:
        # Hiding a post recalls only the mail that is waiting, so this one may still quote it.
        hidden = Revision.objects.filter(post__game=game, hidden=True)
        outdated = hidden.filter(replaced_at__gte=mail.created_at).exists()
        wanted = letter.seat.player and letter.seat.player.gets_mail
        return bool(wanted) and not outdated and _queue(mail)


def read_again(mail: IncomingMail) -> bool:
    parked = IncomingMail.objects.filter(pk=mail.pk, status=IncomingMail.Status.PARKED)
    nudge("mailroom.read", mail.queue)
    return bool(parked.update(status=IncomingMail.Status.UNREAD, note=""))


def _queue(mail: OutgoingMail) -> bool:
    unchanged = OutgoingMail.objects.filter(pk=mail.pk, status=mail.status).exclude(raw=b"")
    if settings.MAIL_RELAY:
        backoff.end_rest(settings.MAIL_RELAY)
    nudge("mailroom.send")
    return bool(unchanged.update(status=OutgoingMail.Status.WAITING, due_at=timezone.now()))
