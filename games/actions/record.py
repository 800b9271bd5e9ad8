"""The one write path: under the film's lock, events become posts, waits and notices."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone

from games.actions import ahead, notices, publishing, waits
from games.actions.posts import Scribe
from games.door.proposal import Writing
from games.models import Event, Game, Seat
from games.models.film import GAMES
from games.rules import commands as c
from games.rules import events as e
from games.rules import storage
from games.rules.ahead import WORDED
from games.rules.decide import decide
from games.rules.evolve import evolve
from games.rules.refusals import Refusal
from games.rules.state import State
from games.rules.undo import ASIDE
from games.rules.waits import waits as open_waits
from zombiecinema.mailroom.models import IncomingMail

# All that a move can change in the film's row.
CHANGING = (
    *("stored_state", "status", "last_event", "began_at_event", "last_messages", "last_move_at"),
    *("paused_at", "resume_at", "finished_at", "pace"),
)


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """SQLite has no row locks, but there the transaction itself shuts other writers out."""
    lock = "" if connection.vendor == "sqlite" else "FOR NO KEY UPDATE"
    with transaction.atomic():
        if not (found := GAMES.where(f"game.id = %s {lock}", game_id)):
            raise Game.DoesNotExist
        yield found[0]


def apply(game: Game, command: c.Command) -> Refusal | None:
    """Decide and record a command that has no words."""
    events = decide(game.state, command, game.dice)
    if isinstance(events, Refusal):
        return events
    record(game, events)
    return None


def record(
    game: Game,
    events: Sequence[e.Event],
    mover: Seat | None = None,
    writings: Mapping[int, Writing] = {},
    html: Mapping[str, str] = {},
    mail: IncomingMail | None = None,
    seats: list[Seat] | None = None,
    written_ahead: Sequence[Writing] = (),
) -> None:
    """Stores events, with the posts, waits and notices that follow from them.

    `seats` spares a query, if the caller has read them under this lock and changed none.
    `written_ahead` has the words of each framing and narration that the events give ahead.
    """
    now = timezone.now()
    state = game.state
    seats = seats or game.seated()
    made, quiet = events, mover is None and game.is_quiet(now)
    events = [*made, *ahead.following(game, made, quiet)]
    scribe = Scribe(game, dict(writings), html, mail, now, list(written_ahead))
    unused = []
    # A wait that closes and reopens on the way is a new one, with a fresh clock.
    unbroken = set(open_waits(state))
    rows: list[Event] = []
    for event in events:
        game.last_event += 1
        post = scribe.follow(event, seats, rows)
        kind, data = storage.event_name(type(event)), storage.dump(event)
        rows.append(
            Event(game=game, number=game.last_event, kind=kind, data=data, post=post, at=now)
        )
        before, state = state, evolve(state, event)
        unbroken &= set(open_waits(state))
        match event:
            case e.FilmBegan(kept):
                game.seats.filter(left=True).update(number=0)
                seats = _renumber(seats, kept, before, early=mover is not None)
                game.began_at_event = game.last_event
                unbroken.clear()
            case e.AheadLapsed(seat, owed, why) if owed in WORDED:
                given = before.given_ahead(seat, owed)
                assert given
                unused.append((ahead.take(game, seat, owed), given, why))
            case e.Paused():
                game.paused_at, game.resume_at = now, None
            case e.Resumed():
                game.paused_at, game.resume_at, game.last_move_at = None, None, now
            case e.FilmFinished():
                game.finished_at = now
            case e.Undone(seat) if not state.seat(seat).away:
                Seat.objects.filter(pk=seats[seat - 1].pk).update(away_until=None)
            case e.CameBack(seat) | e.Quitted(seat) | e.WentAway(seat):
                Seat.objects.filter(pk=seats[seat - 1].pk).update(away_until=None)
    Event.objects.bulk_create(rows)
    game.stored_state, game.status = storage.dump(state), state.status
    if mover:
        game.last_move_at = now
        _note_message(game, mover, made, rows[0].number if rows else 0)
        if not mover.joined and not any(isinstance(event, e.Quitted) for event in events):
            Seat.objects.filter(pk=mover.pk).update(joined=True)
    game.save(update_fields=CHANGING)
    asked = waits.sync(game, state, seats, unbroken, events, now)
    notices.tell_the_table(game, state, seats, events, asked, mover, now, scribe.writings)
    for words, given, why in unused:
        ahead.give_back(game, words, given, why, state, now, events)
    only_words = all(isinstance(event, e.Posted | e.Played) for event in events)
    if not only_words and (game.agreed_at or any(seat.agrees for seat in seats)):
        publishing.reconsider(game, mover)


def _note_message(game: Game, mover: Seat, events: Sequence[e.Event], first: int) -> None:
    """Notes which events an undo by this seat would be about."""
    if any(isinstance(event, e.Undone | e.TakenBack) for event in events):
        game.last_messages.pop(str(mover.pk), None)
    elif not all(isinstance(event, ASIDE) for event in events):
        game.last_messages[str(mover.pk)] = [first, first + len(events) - 1]


def _renumber(seats: list[Seat], kept: tuple[int, ...], before: State, early: bool) -> list[Seat]:
    """R6: uncast seats are dropped, and the rest close up."""
    staying = [seats[number - 1] for number in kept]
    for seat in seats:
        seat.left = seat not in staying
        if seat.left:
            declined = before.seat(seat.number).quit
            notices.tell_the_dropped(seat, declined)
            if early and not declined:
                Seat.objects.filter(pk=seat.pk).update(parting=Seat.Parting.LEFT_OUT)
        seat.number = 0 if seat.left else staying.index(seat) + 1
    Seat.objects.bulk_update(seats, ["number", "left"])
    return staying
