"""Mends the times that are left in the future when the wall clock is set back.

Deadlines stay, since mail has named them.
"""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import F

from games.models import Heartbeat, Notice
from zombiecinema.accounts.models import Use
from zombiecinema.mailroom.models import Backoff, Cursor, IncomingMail, OutgoingMail
from zombiecinema.models import Pulse

log = logging.getLogger(__name__)


def catch_up(heartbeat: datetime, now: datetime) -> None:
    """Brings the heartbeat, and all work that waits for a time, back by the same step."""
    step = heartbeat - now
    with transaction.atomic():
        if not Heartbeat.objects.filter(at=heartbeat).update(at=now):
            return
        Pulse.objects.filter(at__gt=now).update(at=now)
        Use.objects.update(until=F("until") - step)
        Cursor.objects.filter(complete_until__gt=now).update(complete_until=now)
        Backoff.objects.filter(retry_at__gt=now).update(retry_at=now)
        Backoff.objects.filter(since__gt=now).update(since=now)
    log.warning("The clock was set back by %d s.", step.total_seconds())
    # One by one, since others lock these rows in an order of their own.
    unread = IncomingMail.objects.filter(status=IncomingMail.Status.UNREAD, arrived_at__gt=now)
    for pk in list(unread.values_list("pk", flat=True)):
        unread.filter(pk=pk).update(arrived_at=now)
    unsent = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING, due_at__gt=now)
    for pk, due_at in list(unsent.values_list("pk", "due_at")):
        unsent.filter(pk=pk, due_at=due_at).update(due_at=due_at - step)
    for pk, due_at in list(Notice.objects.filter(due_at__gt=now).values_list("pk", "due_at")):
        Notice.objects.filter(pk=pk, due_at=due_at).update(due_at=due_at - step)
