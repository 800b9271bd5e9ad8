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

LENGTH = timedelta(seconds=8)
RENEWAL_SECONDS = 2.0


def take(due: Callable[[], QuerySet[OutgoingMail]]) -> OutgoingMail | None:
    while mail := due().order_by("due_at", "pk").first():
        # The count of attempts also says whose lease it is.
        unclaimed = due().filter(pk=mail.pk, attempts=mail.attempts)
        mail.attempts += 1
        if unclaimed.update(due_at=timezone.now() + LENGTH, attempts=mail.attempts):
            return mail
    return None


def held(mail: OutgoingMail) -> QuerySet[OutgoingMail]:
    """Its row, unless another sender has taken over."""
    return OutgoingMail.objects.filter(
        pk=mail.pk, attempts=mail.attempts, status=OutgoingMail.Status.WAITING
    )


@contextmanager
def kept(mail: OutgoingMail) -> Iterator[None]:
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
