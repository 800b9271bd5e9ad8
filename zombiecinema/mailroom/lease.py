"""One sender at a time for each mail: briefly if it dies, for as long as it takes if it lives."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from zombiecinema.celery import DATABASE_DOWN
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.selects import changes

LENGTH = timedelta(seconds=8)
RENEWAL_SECONDS = 2.0
# The count of attempts also says whose lease it is. Should we die now, nobody will know whether the
# mail arrived, so it is no longer held up, and goes again unchanged.
CLAIM = """
    UPDATE mailroom_outgoingmail SET due_at = %s, attempts = attempts + 1, held_up = FALSE
    WHERE id = %s AND attempts = %s AND status = 'waiting' AND due_at <= %s"""


def _longest_due(mails: QuerySet[OutgoingMail]) -> OutgoingMail | None:
    return mails.order_by("due_at", "pk").first()


def take(
    due: Callable[[], QuerySet[OutgoingMail]],
    pick: Callable[[QuerySet[OutgoingMail]], OutgoingMail | None] = _longest_due,
) -> OutgoingMail | None:
    """Leases the mail that `pick` chooses from those due, and returns it."""
    while mail := pick(due()):
        if claim(mail):
            return mail
    return None


def claim(mail: OutgoingMail) -> bool:
    """Leases a mail that was due when it was read, unless another sender was quicker."""
    now, mail.attempts = timezone.now(), mail.attempts + 1
    return bool(changes(CLAIM, now + LENGTH, mail.pk, mail.attempts - 1, now))


def held(mail: OutgoingMail) -> QuerySet[OutgoingMail]:
    """Returns its row, unless another sender has taken over."""
    return OutgoingMail.objects.filter(
        pk=mail.pk, attempts=mail.attempts, status=OutgoingMail.Status.WAITING
    )


@contextmanager
def kept(mail: OutgoingMail) -> Iterator[None]:
    """Renews the mail's lease until the block ends."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEWAL_SECONDS):
            with suppress(*DATABASE_DOWN):
                held(mail).update(due_at=timezone.now() + LENGTH)
            connection.close()

    keeper = threading.Thread(target=renew, name="lease", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        done.set()
        keeper.join()
