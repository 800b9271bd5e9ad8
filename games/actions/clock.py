"""Deadlines. Each function can run twice, or beside itself, without harm."""

from datetime import UTC, datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.actions import notices, sealed_story, set_back, waits
from games.actions.record import apply, locked
from games.models import Game, Heartbeat, Letter, Notice, Seat, Wait
from games.models.film import SEATS
from games.models.waits import PLAYERS_WAITS
from games.rules import commands as c
from games.rules.casting import enough_have_cast
from games.rules.state import Owed
from zombiecinema.background import pulse
from zombiecinema.mailroom import inbox, stoppage
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.models import CLOCKS_DIFFER, Lease
from zombiecinema.selects import Select, values

# A gap in the heartbeat, or a mail's delay, is an outage if it is longer than both of these.
SHORTEST_OUTAGE = timedelta(seconds=5)
OUTAGE_IN_PACES = 1 / 20
LONG_AGO = datetime.min.replace(tzinfo=UTC)
LETTERS = Select(Letter, "seat", "seat__game", letter=["seat"], seat=["game"], game=["pace"])
UNSENT = Select(Letter, "seat", "mail", letter=["seat", "mail"], seat=[], mail=["created_at"])
HEARTBEAT = Select(Heartbeat)
# The waits whose question is on its way, or could not be written.
UNTOLD = """
    SELECT wait.game_id, wait.kind FROM games_wait wait JOIN games_seat seat ON seat.id = seat_id
    WHERE wait.deadline IS NULL AND NOT wait.lapsed AND (
        wait.letter_id IS NOT NULL
        OR EXISTS (SELECT 1 FROM games_notice WHERE seat_id = seat.id AND crash <> '')
    )"""
PARKED_RECEIPTS = """
    SELECT seat_id FROM games_notice JOIN games_seat seat ON seat.id = seat_id
    WHERE kind = 'receipt' AND crash <> '' """


def start_clocks(mail: OutgoingMail) -> None:
    """Starts the time for a mail's questions, now that it is out or never will be."""
    delay = timezone.now() - mail.created_at
    if not (letter := LETTERS.first("letter.mail_id = %s", mail.pk)):
        return
    seat, asks = letter.seat, values("SELECT 1 FROM games_wait WHERE letter_id = %s", letter.pk)
    if asks or is_outage(seat.game, delay):
        with locked(seat.game_id) as game:
            state, now = game.state, timezone.now()
            unstarted = "wait.letter_id = %s AND wait.deadline IS NULL AND NOT wait.lapsed"
            for row in PLAYERS_WAITS.where(unstarted, letter.pk):
                waits.start(game, state, row, now)
                row.save(update_fields=["deadline", "remind_at", "hours"])
            if is_outage(game, delay):
                # These were held for this mail's sake, and must not run out as it leaves.
                if asks:
                    _extend(game, game.waits.filter(kind=Owed.CLOSE), now + game.pace)
                _extend(game, game.waits.filter(seat=seat), now + game.pace / 2)
            waits.keep_sides_behind_the_answer(game)


def stop_clocks(mail: OutgoingMail) -> None:
    """Stops the time for a mail's questions, since it has come back and will go again."""
    if letter := Letter.objects.filter(mail=mail).select_related("seat").first():
        with locked(letter.seat.game_id):
            letter.waits.update(deadline=None, remind_at=None, reminded=False, lapsed=False)


def beat() -> None:
    """Note that the whole site runs. If it did not for a while, give the time back first."""
    up_at = pulse.all_open_at()
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": up_at})[0].at
    if last > (now := timezone.now()) + CLOCKS_DIFFER:
        set_back.catch_up(last, now)
    elif up_at - last > SHORTEST_OUTAGE:
        if not _give_time_back(up_at - last):
            return
        up_at = pulse.all_open_at()
    if up_at > last:
        # Unless a restored backup has just put the heartbeat back.
        Heartbeat.objects.filter(at=last).update(at=up_at)


def films_due() -> set[int]:
    """Returns the films in which a deadline, a reminder or the end of a break has come."""
    now = timezone.now()
    ringing = list(Wait.objects.filter(Q(deadline__lte=now) | Q(remind_at__lte=now)))
    return {
        *(row.game_id for row in _ripe(ringing, now)),
        *(row.game_id for row in ringing if row.remind_at and row.remind_at <= now),
        *Seat.objects.filter(away_until__lte=now).values_list("game", flat=True),
        *Game.objects.filter(resume_at__lte=now).values_list("pk", flat=True),
    }


def stuck_since(before: datetime) -> list[datetime]:
    """Returns the deadlines up to then that have not run out, though nothing holds them."""
    overdue = list(Wait.objects.filter(deadline__lte=before))
    if not overdue or ((stopped := stoppage.current()) and not stopped.partial):
        return []
    unread = set(inbox.unread().values_list("queue", flat=True))
    ripe = _ripe(overdue, timezone.now())
    return [row.deadline for row in ripe if row.deadline and str(row.game_id) not in unread]


def run(game_id: int) -> None:
    """Ends the film's breaks, plays the defaults of overdue waits, and has reminders sent."""
    with locked(game_id) as game:
        now = timezone.now()
        _end_breaks(game, now)
        # A task queued before an outage can run before the first sweep after it.
        heartbeat = HEARTBEAT.first("TRUE")
        if heartbeat and is_outage(game, now - heartbeat.at):
            return
        rows = _waits_of(game)
        if any(waits.has_new_hours(game, row) for row in rows):
            waits.respect_new_hours(game, game.waits.all())
            rows = _waits_of(game)
        if _holds_for_the_relay(game, rows, now):
            return
        # One at a time, since each default can close or open other waits.
        while any(_run_out(game, row, now) for row in _ripe(rows, now)):
            rows = _waits_of(game)
        for row in rows:
            if row.remind_at and row.remind_at <= now:
                row.remind_at, row.reminded = None, True
                row.save()
                notices.notify(row.seat, Notice.Kind.REMINDER, now)


def _waits_of(game: Game) -> list[Wait]:
    return PLAYERS_WAITS.where("wait.game_id = %s", game.pk)


def _end_breaks(game: Game, now: datetime) -> None:
    for seat in game.own(SEATS.where("seat.game_id = %s AND seat.away_until <= %s", game.pk, now)):
        Seat.objects.filter(pk=seat.pk).update(away_until=None)
        if not seat.left and not apply(game, c.EndAbsence(seat.number)):
            notices.notify(seat, Notice.Kind.URGENT, now)
    if game.resume_at and game.resume_at <= now:
        apply(game, c.EndPause())


def is_outage(game: Game, gap: timedelta) -> bool:
    """Says whether so long a gap or delay matters at the film's pace."""
    return gap > max(SHORTEST_OUTAGE, game.pace * OUTAGE_IN_PACES)


def _holds_for_the_relay(game: Game, rows: list[Wait], now: datetime) -> bool:
    """Says whether overdue waits must hold because no mail leaves, and gives them more time."""
    overdue = [row.pk for row in rows if row.deadline and row.deadline <= now]
    stopped = stoppage.current() if overdue else None
    if stopped is None or stopped.partial:
        return False
    if is_outage(game, now - stopped.since):
        _extend(game, game.waits.filter(pk__in=overdue), now + game.pace / 2)
        waits.keep_sides_behind_the_answer(game)
    return True


def _ripe(rows: list[Wait], now: datetime) -> list[Wait]:
    """Returns those past their deadline, unless mail that is still on its way holds them up."""
    overdue = sorted(
        (r.deadline, r.kind, r.pk, r) for r in rows if r.deadline and r.deadline <= now
    )
    if not overdue or (fetched_until := inbox.complete_until(now)) is None:
        return []
    # One film is the usual case, and a list of all could be longer than a query may be.
    games = {row.game_id for row in rows}
    these = f"seat.game_id = {games.pop():d}" if len(games) == 1 else "TRUE"
    uninformed = _uninformed_since(these)
    untold = set(values(f"{UNTOLD} AND {these}"))
    films_untold = {game_id for game_id, _kind in untold}
    return [
        row
        for deadline, _kind, _pk, row in overdue
        if deadline <= fetched_until
        # They can't know yet that their reply did not count, or have not been reminded.
        and not (row.seat_id in uninformed and uninformed[row.seat_id] <= deadline)
        # A scene is not closed for being quiet while its players have not been told of it.
        and not (row.kind == Owed.CLOSE and row.game_id in films_untold)
        # T1: a side never runs out before the answer.
        and not (row.kind == Owed.SIDE and (row.game_id, Owed.ANSWER) in untold)
    ]


def _uninformed_since(films: str) -> dict[int, datetime]:
    """Returns, by seat, since when a letter has been waiting to leave."""
    waiting = UNSENT.where(f"mail.status = 'waiting' AND {films} ORDER BY mail.created_at DESC")
    since = {letter.seat_id: letter.mail.created_at for letter in waiting if letter.mail}
    return since | {seat: LONG_AGO for (seat,) in values(f"{PARKED_RECEIPTS} AND {films}")}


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
    if row.kind == Owed.ANSWER:
        sealed_story.post(game)
    return apply(game, c.TimeOut(row.owed, game.is_quiet(now))) is None


def _give_time_back(gap: timedelta) -> bool:
    """Extends the waits that an outage hit. False if another sweep is at it, as it takes long."""
    if (lease := Lease.take("games.outage")) is None:
        return False
    hit = Game.objects.filter(waits__deadline__isnull=False, pace__lt=gap / OUTAGE_IN_PACES)
    for game_id in list(hit.values_list("pk", flat=True).distinct()):
        with locked(game_id) as game:
            if not lease.renew():
                return False
            _extend(game, game.waits.all(), timezone.now() + game.pace / 2)
            waits.keep_sides_behind_the_answer(game)
    lease.release()
    return True


def _extend(game: Game, rows: QuerySet[Wait], soonest: datetime) -> None:
    for row in rows.filter(deadline__lt=soonest).select_related("seat__player"):
        waits.move_deadline(game, game.state, row, soonest)
        row.save()
