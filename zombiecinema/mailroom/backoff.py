"""Leaves a failing mail server alone for ever longer. All processes share one record of it."""

from dataclasses import astuple
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from zombiecinema.environment import Relay
from zombiecinema.mailroom.models import Backoff
from zombiecinema.selects import Select

BACKOFFS = Select(Backoff)
LONGEST_REST = timedelta(minutes=5)
# Providers lock an account after too many wrong passwords.
LONGEST_REST_AFTER_SIGN_IN = timedelta(minutes=15)


def delay(failures: int, longest: timedelta = LONGEST_REST) -> timedelta:
    """Returns 1, 2, 4 … seconds for the first, second, third … failure."""
    return min(timedelta(seconds=1 << min(max(failures - 1, 0), 16)), longest)


def current(server: Relay) -> Backoff | None:
    """Returns the server's failure, unless it has worked since."""
    return BACKOFFS.first("server = %s", _name(server))


def is_resting(server: Relay) -> bool:
    """Says whether it is too soon to try the server again."""
    failure = current(server)
    return bool(failure and not failure.partial and failure.retry_at > timezone.now())


@transaction.atomic
def failed(server: Relay, error: str, *, sign_in: bool = False, partial: bool = False) -> Backoff:
    """Notes a failure, and doubles the server's rest. `sign_in` says that it refused ours."""
    row = Backoff.objects.select_for_update().get_or_create(server=_name(server))[0]
    row.failures += 1
    longest = LONGEST_REST_AFTER_SIGN_IN if sign_in else LONGEST_REST
    row.retry_at = timezone.now() + delay(row.failures, longest)
    row.error, row.partial = error, partial
    row.save()
    return row


@transaction.atomic
def rest(server: Relay, error: str, time: timedelta) -> None:
    """Notes a failure that showed only later, and leaves the server alone for about that time."""
    row = Backoff.objects.select_for_update().get_or_create(server=_name(server))[0]
    row.retry_at = max(row.retry_at, timezone.now() + min(time, LONGEST_REST))
    row.error, row.partial = error, False
    row.save()


def succeeded(server: Relay) -> None:
    """Forgets the server's failures."""
    # Looking first spares SQLite a write for every mail and poll.
    if current(server):
        _row(server).delete()


def end_rest(server: Relay) -> None:
    """Lets the server be tried now, because an operator has asked for that."""
    _row(server).update(retry_at=timezone.now())


def _row(server: Relay) -> QuerySet[Backoff]:
    return Backoff.objects.filter(server=_name(server))


def _name(server: Relay) -> str:
    return salted_hmac("backoff", ascii(astuple(server)), algorithm="sha256").hexdigest()
