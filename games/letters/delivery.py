"""What follows when one of our mails has gone out, or has come back."""

import re

from django.db import transaction
from django.db.models import F

from games.actions import clock
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.reading import Bounce

# RFC 3463: the address itself is bad. Other refusals may be about us, or about one message.
BAD_ADDRESS = re.compile(r"\b5\.1\.[0-6]\b")


def settled(mail: OutgoingMail) -> None:
    clock.start_clocks(mail)
    if mail.status == OutgoingMail.Status.REFUSED and BAD_ADDRESS.search(mail.error):
        _count_bounce(mail)


@transaction.atomic
def bounced(bounce: Bounce) -> None:
    """Only a bounce that names a mail of ours counts, and only once for that mail."""
    # The returned headers also name the older mails of the thread, so the latest is the one.
    mail = OutgoingMail.objects.filter(message_id__in=bounce.message_ids[:50]).order_by("pk").last()
    if bounce.permanent and mail and mail.status == OutgoingMail.Status.SENT:
        mail.status, mail.error = OutgoingMail.Status.BOUNCED, bounce.reason
        mail.save(update_fields=["status", "error"])
        _count_bounce(mail)


def _count_bounce(mail: OutgoingMail) -> None:
    Player.objects.filter(email=mail.to).update(bounces=F("bounces") + 1)
