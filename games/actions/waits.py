"""Keeps one clock for each open wait."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet

from games.models import Game, Seat, Wait
from games.models.waits import WAITS
from games.rules import events as e
from games.rules import state as rules
from games.rules.casting import enough_have_cast
from games.rules.state import Kind, Owed, State, Status
from games.rules.waits import can_be_missed, waits
from zombiecinema.accounts.hours import Hours
from zombiecinema.selects import changes, marks

# At a faster pace everyone is at their desk, whatever the hour.
SLOW_ENOUGH_TO_SLEEP = timedelta(hours=1)
# The sweep comes by once a second, and must find the reminder due before the deadline.
SHORTEST_WARNING = timedelta(seconds=1.5)


def sync(
    game: Game,
    state: State,
    seats: list[Seat],
    unbroken: set[rules.Wait],
    events: Sequence[e.Event],
    now: datetime,
) -> set[int]:
    """Brings the film's wait rows in line with its state. Returns the seats to ask by mail."""
    by_id = {seat.pk: seat for seat in seats}
    rows, stored, closed = {}, {}, []
    for row in WAITS.where("game_id = %s", game.pk):
        row.seat = by_id.get(row.seat_id) or row.seat
        if row.seat_id in by_id and row.owed in unbroken:
            rows[row.owed], stored[row.pk] = row, _fields(row)
        else:
            closed.append(row.pk)
    if closed:
        changes(f"DELETE FROM games_wait WHERE id IN ({marks(closed)})", *closed)
    for event in events:
        for row in rows.values():
            _adjust(game, state, row, event, now)
    if state.status is Status.CASTING and enough_have_cast(state):
        _last_call(game, list(rows.values()))
    asked = set()
    opened: list[Wait] = []
    for wait in waits(state):
        seat = seats[wait.seat - 1]
        row = rows.get(wait) or Wait(
            game=game, seat=seat, kind=wait.kind, about=wait.about, allowance=game.pace
        )
        if wait not in rows and any(isinstance(event, e.Extended) for event in events):
            row.extended, row.allowance = True, 2 * game.pace
        if row.unasked and state.status is not Status.PAUSED and not game.practice:
            if wait.kind is not Owed.CLOSE and seat.player and seat.player.gets_mail:
                asked.add(wait.seat)
            else:
                start(game, state, row, now)
        if row.pk is None:
            opened.append(row)
        elif changed := [
            name for name, value in _fields(row).items() if value != stored[row.pk][name]
        ]:
            row.save(update_fields=changed)
    if opened:
        Wait.objects.bulk_create(opened)
    if any(row.kind == Owed.SIDE and row.deadline for row in (*rows.values(), *opened)):
        keep_sides_behind_the_answer(game)
    return asked


def _fields(row: Wait) -> dict[str, object]:
    return {field.attname: getattr(row, field.attname) for field in Wait._meta.fields}


def start(game: Game, state: State, row: Wait, now: datetime) -> None:
    """Starts a wait's clock. Its deadline is never earlier than the one that its mail named."""
    move_deadline(game, state, row, max(now + row.allowance, row.promised or now))


def move_deadline(game: Game, state: State, row: Wait, deadline: datetime) -> None:
    row.deadline, row.hours = fair(game, row.seat, deadline), str(_hours(game, row.seat))
    row.remind_at = None
    if not row.reminded and can_be_missed(state, row.owed):
        row.remind_at = row.deadline - max(game.pace / 4, min(SHORTEST_WARNING, game.pace / 2))


def fair(game: Game, seat: Seat, deadline: datetime) -> datetime:
    hours = _hours(game, seat)
    return hours.fair(deadline) if hours else deadline


def has_new_hours(game: Game, row: Wait) -> bool:
    return row.deadline is not None and row.hours != str(_hours(game, row.seat))


def respect_new_hours(game: Game, rows: QuerySet[Wait]) -> None:
    """Moves running deadlines out of their players' quiet hours, once for each change of those."""
    for row in rows.select_related("seat__player"):
        if row.deadline and has_new_hours(game, row):
            move_deadline(game, game.state, row, row.deadline)
            row.save()
    keep_sides_behind_the_answer(game)


def _hours(game: Game, seat: Seat) -> Hours | None:
    return seat.player.hours if seat.player and game.pace >= SLOW_ENOUGH_TO_SLEEP else None


def keep_sides_behind_the_answer(game: Game) -> None:
    """Puts off each side's deadline that would run out before the answer's (T1)."""
    state = game.state
    if not state.conflict or state.conflict.accepted:
        return
    answer = game.waits.filter(kind=Owed.ANSWER, deadline__isnull=False).first()
    if answer and answer.deadline:
        early = game.waits.filter(kind=Owed.SIDE, deadline__lt=answer.deadline)
        for row in early.select_related("seat__player"):
            move_deadline(game, state, row, answer.deadline)
            row.save()


def _adjust(game: Game, state: State, row: Wait, event: e.Event, now: datetime) -> None:
    match event:
        case e.Posted(kind=Kind.STORY | Kind.SACRIFICE) if row.kind == Owed.CLOSE:
            if row.deadline:
                move_deadline(game, state, row, max(row.deadline, now + game.pace))
        case e.Extended() if not row.extended and not row.lapsed:
            row.extended = True
            row.allowance += game.pace
            if row.deadline:
                move_deadline(game, state, row, row.deadline + game.pace)
        case e.Paused():
            # T6: whatever was left, but at least half a pace.
            row.allowance = max(
                row.deadline - now if row.deadline else row.allowance, game.pace / 2
            )
            _stop(row)


def _last_call(game: Game, rows: list[Wait]) -> None:
    """Gives lapsed invitations half a pace more, now that enough players have cast."""
    invitations = [row for row in rows if row.kind == Owed.CAST]
    if all(row.lapsed for row in invitations):
        for row in invitations:
            row.lapsed, row.allowance = False, game.pace / 2
            _stop(row)


def _stop(row: Wait) -> None:
    row.letter = row.promised = row.deadline = row.remind_at = None
