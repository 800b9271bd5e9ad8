"""What `doctor` and /monitor report. Anyone can read the latter, so these name nobody."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Min
from django.utils import timezone

from games.actions import clock
from games.models import Heartbeat, Notice
from zombiecinema.background import pulse
from zombiecinema.celery import QUEUES, first_line, has_redis, queue_length
from zombiecinema.mailroom import backoff, budget, inbox, stoppage
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail
from zombiecinema.models import Pulse

SLOW_WORKER = timedelta(minutes=2)
# Greylisting holds a mail for some minutes, and is nothing to wake anyone for.
SLOW_RELAY = timedelta(minutes=30)
# SQLite needs room for its log, and each door for one message.
LEAST_FREE_BYTES = 100 * 10**6


@dataclass(frozen=True)
class Vital:
    name: str
    ok: bool
    # For the operator alone: they may quote another server.
    words: str
    seconds: int | None = None
    count: int | None = None


def take() -> list[Vital]:
    try:
        stored = [*_work(), *_mail()]
    except Exception as problem:
        words = f"can't be used ({first_line(problem)}); check DATABASE_URL, and run `migrate`"
        return [Vital("database", False, words), _broker(), _disk()]
    return [Vital("database", True, connection.display_name), _broker(), _disk(), *stored]


def _disk() -> Vital:
    folder = next(each for each in (settings.DATA_DIR, *settings.DATA_DIR.parents) if each.exists())
    free = shutil.disk_usage(folder).free
    words = f"{free // 10**6:,} MB free in {folder}"
    if free < LEAST_FREE_BYTES:
        return Vital("disk", False, f"the disk is full or nearly so, with {words}; make room")
    return Vital("disk", True, words)


def _broker() -> Vital:
    if not has_redis():
        return Vital("broker", True, "inside `serve`")
    try:
        tasks = sum(map(queue_length, QUEUES))
    except Exception as problem:
        return Vital("broker", False, f"Redis can't be reached ({first_line(problem)})")
    return Vital("broker", True, f"Redis; tasks waiting: {tasks}", count=tasks)


def _work() -> Iterator[Vital]:
    doors = list(Pulse.objects.order_by("part"))
    swept = Heartbeat.objects.values_list("at", flat=True).first()
    advice = "run `serve`, or `beat`, `worker games` and each part below"
    yield (sweep := _recent("sweep", swept, pulse.SILENCE, advice))
    # Without sweeps, that is the reason.
    stuck = clock.stuck_since(timezone.now() - SLOW_WORKER) if sweep.ok else []
    advice = "nothing explains it; see the log of `worker games`"
    yield _pile("overdue", len(stuck), min(stuck, default=None), SLOW_WORKER, advice)
    for door in doors:
        advice = f"start `{door.part}`, or run `doctor --retire {door.part}` if it is gone for good"
        yield _recent(door.part, door.at, pulse.SILENCE, advice)
    if settings.MAIL_MAILBOX:
        polled = inbox.complete_until(timezone.now())
        failure = backoff.current(settings.MAIL_MAILBOX)
        advice = "check IMAP_URL" + (f" ({failure.error})" if failure else " and `worker mail`")
        yield _recent("imap", polled, SLOW_WORKER, advice)


def _mail() -> Iterator[Vital]:
    due = Notice.objects.filter(due_at__lte=timezone.now())
    oldest = due.aggregate(at=Min("due_at"))["at"]
    yield _pile("unwritten", due.count(), oldest, SLOW_WORKER, "see the log of `worker games`")

    crashed = Notice.objects.exclude(crash="")
    if last := crashed.order_by("due_at").last():
        seats = crashed.values("seat").distinct().count()
        words = f"{seats} parked after {last.crash[:200]}; see the log of `worker games`"
        yield Vital("letters", False, words, count=seats)
    if settings.MAIL_RELAY:
        yield _relay()

    unsent = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING)
    first = unsent.defer("raw").order_by("due_at").exclude(error="").first()
    advice = f"a last try ended in: {first.error}" if first else "is `worker mail` running?"
    oldest = unsent.aggregate(at=Min("created_at"))["at"]
    yield _pile("unsent", unsent.count(), oldest, SLOW_RELAY, advice)

    unread = inbox.unread()
    oldest = unread.aggregate(at=Min("arrived_at"))["at"]
    yield _pile("unread", unread.count(), oldest, SLOW_WORKER, "is `worker games` running?")

    # It blocks nothing, so it is no alarm.
    parked = IncomingMail.objects.filter(status=IncomingMail.Status.PARKED).count()
    yield Vital("parked", True, f"{parked}; see `retrymail`" if parked else "none", count=parked)


def _relay() -> Vital:
    sent, most = budget.spent(), settings.MAIL_DAILY_BUDGET
    words = f"mails taken in the last 24 h: {sent}" + (f" of {most}" if most else "")
    if (stopped := stoppage.current()) is None:
        return Vital("relay", True, words, count=sent)
    seconds = _seconds_since(stopped.since)
    words = f"mail and its deadlines have waited {_spoken(seconds)}; {stopped.reason} ({words})"
    return Vital("relay", False, words, seconds, sent)


def _recent(name: str, at: datetime | None, limit: timedelta, advice: str) -> Vital:
    if at is None:
        return Vital(name, False, f"never; {advice}")
    if (ahead := at - timezone.now()) > limit:
        words = f"{_spoken(int(ahead.total_seconds()))} in the future, so the clock was set back"
        return Vital(name, False, f"{words}; {advice}")
    seconds = _seconds_since(at)
    ok = seconds <= limit.total_seconds()
    words = f"{_spoken(seconds)} ago" + ("" if ok else f", so deadlines wait; {advice}")
    return Vital(name, ok, words, seconds)


def _pile(name: str, count: int, oldest: datetime | None, limit: timedelta, advice: str) -> Vital:
    if oldest is None:
        return Vital(name, True, "none", count=0)
    seconds = _seconds_since(oldest)
    ok = seconds <= limit.total_seconds()
    words = f"{count}, the oldest for {_spoken(seconds)}" + ("" if ok else f"; {advice}")
    return Vital(name, ok, words, seconds, count)


def _seconds_since(at: datetime) -> int:
    return max(0, int((timezone.now() - at).total_seconds()))


def _spoken(seconds: int) -> str:
    for unit, length in (("d", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length} {unit}"
    return f"{seconds} s"
