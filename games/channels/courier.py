"""Sends what is due to one device or chat, and decides when to try again."""

import logging
import math
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.channels.channel import Channel, Parcel, Undeliverable
from games.channels.chat import TableChat
from games.channels.push import Push
from games.models import Chat, Delivery, Device
from games.models.channels import Trouble
from zombiecinema.celery import DATABASE_DOWN
from zombiecinema.http import outgoing

log = logging.getLogger(__name__)

Destination = Device | Chat

# Longer than an attempt takes. If the sender dies, another goes on after this time.
LEASE = timedelta(seconds=20)
# After each failure in a row. One more, and the channel gives up.
RETRIES = [timedelta(seconds=seconds) for seconds in (5, 30, 120, 600, 3600, 4 * 3600)]
# Several, since another sender may take one first.
CANDIDATES = 4
LONGEST_WAIT = timedelta(days=1)
# These leave no row behind, so that there can be another.
REPEATED = (Delivery.Kind.TEST, Delivery.Kind.NEWS)


def next_due() -> Destination | None:
    """Leases a destination that has something due. Those that have failed least come first."""
    now = timezone.now()
    due = Delivery.objects.filter(due_at__lte=now)
    chats = Chat.objects.filter(stopped=False, pk__in=due.values("chat"))
    devices = Device.objects.filter(pk__in=due.values("device"))
    found: list[Destination] = []
    for rows in (chats, devices):
        found += rows.filter(rests_until__lte=now).order_by("failures", "rests_until")[:CANDIDATES]
    for each in sorted(found, key=lambda each: (each.failures, each.rests_until)):
        if _row(each).filter(rests_until=each.rests_until).update(rests_until=now + LEASE):
            return each
    return None


def deliver(destination: Destination) -> None:
    """Makes one attempt. Should the process die after the post, the message goes once more."""
    channel = Push(destination) if isinstance(destination, Device) else TableChat(destination)
    try:
        parcel = channel.pack()
        rest = _post(destination, channel, parcel) if parcel.body else timedelta(0)
    except Undeliverable as failure:
        _failed(destination, channel, failure)
    except DATABASE_DOWN:
        raise
    except Exception:
        log.exception("A message for %s could not be written.", _name(destination))
        _failed(destination, channel, Undeliverable(Trouble.DOWN))
    else:
        _settle(destination, channel, parcel, rest)


def _post(destination: Destination, channel: Channel, parcel: Parcel) -> timedelta:
    """Returns how long the service wants to be left alone."""
    try:
        answer = outgoing.post(
            destination.address, channel.hosts, parcel.body, dict(parcel.headers)
        )
    except outgoing.Unlisted:
        raise Undeliverable(Trouble.UNLISTED) from None
    except outgoing.Unreachable as problem:
        log.warning("%s could not be reached (%s).", _name(destination), problem)
        raise Undeliverable(Trouble.DOWN) from None
    headers = answer.headers
    exhausted = headers.get("X-RateLimit-Remaining") == "0"
    rest = max(channel.pause, _wait(headers.get("X-RateLimit-Reset-After", "") * exhausted))
    if 200 <= answer.status < 300:
        return rest
    log.warning("%s answered %s.", _name(destination), answer.status)
    raise Undeliverable(_trouble(answer.status), max(rest, _wait(headers.get("Retry-After", ""))))


def _trouble(status: int) -> Trouble:
    if 300 <= status < 400:
        return Trouble.MOVED
    known = {401: Trouble.FORBIDDEN, 403: Trouble.FORBIDDEN, 404: Trouble.GONE, 410: Trouble.GONE}
    known[429] = Trouble.BUSY
    return known.get(status, Trouble.REFUSED if status < 500 else Trouble.DOWN)


def _wait(header: str) -> timedelta:
    """Reads a number of seconds, or a date."""
    seconds = 0.0
    try:
        seconds = float(header)
    except ValueError:
        with suppress(ValueError, TypeError, OverflowError):
            seconds = (parsedate_to_datetime(header) - timezone.now()).total_seconds()
    seconds = 0 if math.isnan(seconds) else seconds
    return timedelta(seconds=max(0, min(seconds, LONGEST_WAIT.total_seconds())))


def _settle(destination: Destination, channel: Channel, parcel: Parcel, rest: timedelta) -> None:
    now, rows = (
        timezone.now(),
        Delivery.objects.filter(pk__in=[row.pk for row in parcel.deliveries]),
    )
    with transaction.atomic():
        # First, since it may take the film's lock, which comes before any other.
        channel.settled(parcel)
        rows.filter(kind__in=REPEATED).delete()
        rows.update(due_at=None)
        arrived = {"failures": 0, "trouble": "", "reached_at": now} if parcel.body else {}
        _row(destination).update(rests_until=now + rest, **arrived)


def _failed(destination: Destination, channel: Channel, failure: Undeliverable) -> None:
    is_last = destination.failures >= len(RETRIES) or channel.is_final(failure.trouble)
    wait = max(failure.wait, RETRIES[0 if is_last else destination.failures])
    _row(destination).update(
        failures=F("failures") + 1, trouble=failure.trouble, rests_until=timezone.now() + wait
    )
    if is_last:
        channel.give_up(failure.trouble)


def _row(destination: Destination) -> "QuerySet[Device] | QuerySet[Chat]":
    return type(destination).objects.filter(pk=destination.pk)


def _name(destination: Destination) -> str:
    """Returns what to call it in the log."""
    if isinstance(destination, Chat):
        return f"The chat channel of film {destination.game_id}"
    return f"The push service of device {destination.pk}"
