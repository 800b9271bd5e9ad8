"""Deadlines. Each function can run twice, or beside itself, without harm."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.actions import notices, waits
from games.actions.record import apply, locked
from games.models import Game, Heartbeat, Notice, Seat, Wait
from games.rules import commands as c
from games.rules.casting import enough_have_cast
from games.rules.state import Owed
from zombiecinema.mailroom import inbox
from zombiecinema.mailroom.models import OutgoingMail

# A gap in the heartbeat is an outage if it is longer than both of these.
SHORTEST_OUTAGE = timedelta(seconds=5)
OUTAGE_IN_PACES = 1 / 20


def start_clocks(mail: OutgoingMail) -> None:
    """The mail is out, or never will be: only now does the time for its questions run."""
    asked = Wait.objects.filter(letter__mail=mail, deadline=None, lapsed=False)
    if (game_id := asked.values_list("game", flat=True).first()) is None:
        return
    with locked(game_id) as game:
        state = game.state
        for row in asked.select_related("seat__player"):
            waits.start(game, state, row, timezone.now())
            row.save()
        waits.keep_sides_behind_the_answer(game)


def beat() -> None:
    """Note that the sweep runs. If it did not for a while, give the time back first."""
    now = timezone.now()
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if now - last > SHORTEST_OUTAGE:
        hit = Game.objects.filter(
            waits__deadline__isnull=False, pace__lt=(now - last) / OUTAGE_IN_PACES
        )
        for game_id in list(hit.values_list("pk", flat=True).distinct()):
            _give_time_back(game_id)
    Heartbeat.objects.update(at=timezone.now())


def films_due() -> set[int]:
    now = timezone.now()
    return {
        *Wait.objects.filter(deadline__lte=now).values_list("game", flat=True),
        *Wait.objects.filter(remind_at__lte=now).values_list("game", flat=True),
        *Seat.objects.filter(away_until__lte=now).values_list("game", flat=True),
        *Game.objects.filter(resume_at__lte=now).values_list("pk", flat=True),
    }


def run(game_id: int) -> None:
    with locked(game_id) as game:
        now = timezone.now()
        _end_breaks(game, now)
        if _in_an_outage(game, now):
            return
        waits.respect_new_hours(game, game.waits.all())
        # One at a time, since each default can close or open other waits.
        spared: list[int] = []
        while row := _next_due(game, now, spared):
            if not _run_out(game, row, now):
                spared.append(row.pk)
        for row in game.waits.filter(remind_at__lte=now).select_related("seat"):
            row.remind_at, row.reminded = None, True
            row.save()
            notices.notify(row.seat, Notice.Kind.REMINDER, now)


def _end_breaks(game: Game, now: datetime) -> None:
    for seat in game.seats.filter(away_until__lte=now):
        Seat.objects.filter(pk=seat.pk).update(away_until=None)
        if not seat.left and not apply(game, c.EndAbsence(seat.number)):
            notices.notify(seat, Notice.Kind.URGENT, now)
    if game.resume_at and game.resume_at <= now:
        apply(game, c.EndPause())


def _in_an_outage(game: Game, now: datetime) -> bool:
    """A task queued before an outage can run before the first sweep after it."""
    heartbeat = Heartbeat.objects.first()
    gap = now - heartbeat.at if heartbeat else timedelta(0)
    return gap > max(SHORTEST_OUTAGE, game.pace * OUTAGE_IN_PACES)


def _next_due(game: Game, now: datetime, spared: list[int]) -> Wait | None:
    due = game.waits.filter(deadline__lte=now).exclude(pk__in=spared).select_related("seat")
    return due.order_by("deadline", "kind", "pk").first()


def _run_out(game: Game, row: Wait, now: datetime) -> bool:
    assert row.deadline
    if inbox.may_hold_mail(str(game.pk), row.deadline):
        return False
    if row.kind == Owed.CAST:
        others = game.waits.filter(kind=Owed.CAST, lapsed=False).exclude(pk=row.pk)
        still_running = others.filter(Q(deadline=None) | Q(deadline__gt=now)).exists()
        if still_running or not enough_have_cast(game.state):
            row.lapsed, row.deadline = True, None
            row.save()
            return True
    quiet = now - game.last_move_at >= game.pace
    return apply(game, c.TimeOut(row.owed, quiet)) is None


def _give_time_back(game_id: int) -> None:
    with locked(game_id) as game:
        state, soonest = game.state, timezone.now() + game.pace / 2
        for row in game.waits.filter(deadline__lt=soonest).select_related("seat__player"):
            waits.move_deadline(game, state, row, soonest)
            row.save()
        waits.keep_sides_behind_the_answer(game)
