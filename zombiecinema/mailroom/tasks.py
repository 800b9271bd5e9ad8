import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from zombiecinema.background.backlog import Backlog
from zombiecinema.background.nudges import nudge
from zombiecinema.celery import app
from zombiecinema.mailroom import backoff, budget, imap, inbox, outbox
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

log = logging.getLogger(__name__)

KEEP_RAW = timedelta(days=30)
# For a new message's own nudge, so that the sweep does not have it read a second time.
HEAD_START = timedelta(seconds=0.5)

# A stalled mail server may hold one thread of a worker, never those that the clocks need.
# Between processes the rows themselves keep order: a lease, and a cursor that only advances.
_sending = threading.Lock()
_polling = threading.Lock()


@app.task(name="mailroom.send")
def send() -> None:
    while outbox.is_any_due() and _sending.acquire(blocking=False):
        try:
            if not outbox.send_due():
                return
        finally:
            _sending.release()


@app.task(name="mailroom.poll")
def poll() -> None:
    mailbox = settings.MAIL_MAILBOX
    if mailbox and not backoff.is_resting(mailbox) and _polling.acquire(blocking=False):
        try:
            imap.poll(mailbox)
        except imap.PollFailed as problem:
            log.warning("%s Deadlines wait until it can.", problem)
        finally:
            _polling.release()


@app.task(name="mailroom.read")
def read(queue: str) -> None:
    inbox.read_queue(queue)


queues = Backlog("mailroom.catch_up", inbox.read_queue)


def sweep() -> None:
    now = timezone.now()
    unread = inbox.unread().exclude(arrived_at__range=(now - HEAD_START, now))
    queues.hand_out(lambda: unread.values_list("queue", flat=True).distinct())
    if outbox.is_any_due():
        nudge("mailroom.send")


@app.task(name="mailroom.purge")
def purge() -> None:
    """Old bodies go. The rows stay, so that a very late second delivery is still known."""
    budget.purge()
    cutoff = timezone.now() - KEEP_RAW
    incoming = IncomingMail.objects.filter(arrived_at__lt=cutoff).exclude(raw=b"")
    incoming.exclude(status__in=["unread", "parked"]).update(raw=b"")
    outgoing = OutgoingMail.objects.filter(created_at__lt=cutoff).exclude(raw=b"")
    outgoing = outgoing.exclude(status__in=["waiting", "local"])
    for pk in list(outgoing.values_list("pk", flat=True)):
        if mail := outgoing.filter(pk=pk).first():
            outgoing.filter(pk=pk).update(raw=b"", kept_wording=mail.wording_to_keep())
