"""Works out which deliveries there should be, from waits and events. It can run twice at once."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Chat, Delivery, Device, Game, Seat, Wait
from games.rules.state import Owed, Status

Kind = Delivery.Kind

OF_A_WAIT = (Kind.MOVE, Kind.REMINDER, Kind.MENTION)
# For how long after its end a film is news.
LATELY = timedelta(days=2)
SHORTEST = timedelta(seconds=2)


def gathering_time(game: Game) -> timedelta:
    """How long a chat's news waits for more."""
    return max(SHORTEST, min(game.pace / 60, timedelta(minutes=1)))


def quiet_time(game: Game) -> timedelta:
    """The least time between two bundles in a chat."""
    return max(SHORTEST, min(game.pace / 24, timedelta(minutes=10)))


def open_waits() -> QuerySet[Wait]:
    """The waits that someone should act on. Closing a scene counts once nothing else is open."""
    others = Wait.objects.filter(game=OuterRef("game")).exclude(kind=Owed.CLOSE)
    running = Wait.objects.filter(lapsed=False, game__practice=False)
    running = running.exclude(game__status=Status.PAUSED.value)
    return running.filter(~Q(kind=Owed.CLOSE) | ~Exists(others))


def plan() -> bool:
    """Adds missing deliveries, and deletes spent ones. False if the site uses no channel at all."""
    devices, chats = Device.objects.exists(), Chat.objects.filter(stopped=False)
    if devices:
        _store(_for_devices())
    if chatting := chats.exists():
        plan_chats(chats)
    if devices or chatting:
        _forget()
    return devices or chatting


def plan_chats(chats: QuerySet[Chat]) -> None:
    """A chat that has not answered its test message hears nothing."""
    chats = chats.filter(reached_at__isnull=False, game__practice=False)
    rows = Delivery.objects.filter(chat=OuterRef("pk"), kind=Kind.NEWS)
    behind = chats.filter(~Exists(rows), told_up_to__lt=F("game__last_event"))
    wanted = [
        Delivery(chat=chat, kind=Kind.NEWS, due_at=_next_bundle(chat))
        for chat in behind.select_related("game")
    ]
    waits = open_waits().filter(game__chat__in=chats, seat__player__isnull=False)
    for kind, these in (
        (Kind.MOVE, waits),
        (Kind.MENTION, waits.filter(seat__in_chat__chat_id__gt="")),
    ):
        rows = Delivery.objects.filter(chat=OuterRef("game__chat"), kind=kind, about=OuterRef("pk"))
        for wait in these.filter(~Exists(rows)).select_related("game__chat"):
            chat = wait.game.chat
            due = _next_bundle(chat)
            wanted.append(
                Delivery(chat=chat, seat_id=wait.seat_id, kind=kind, about=wait.pk, due_at=due)
            )
    _store(wanted)


def _for_devices() -> Iterable[Delivery]:
    waits = open_waits().filter(seat__player__is_active=True)
    waits = waits.annotate(to=F("seat__player__devices"), whose=F("seat"))
    ended = Seat.objects.current().filter(
        player__is_active=True,
        game__practice=False,
        game__finished_at__gt=timezone.now() - LATELY,
    )
    ended = ended.annotate(
        to=F("player__devices"), since=F("player__devices__created_at"), whose=F("pk")
    )
    for kind, reasons in (
        (Kind.MOVE, waits),
        (Kind.REMINDER, waits.filter(reminded=True)),
        (Kind.END, ended.filter(game__finished_at__gte=F("since"))),
    ):
        rows = Delivery.objects.filter(device=OuterRef("to"), kind=kind, about=OuterRef("pk"))
        missing = reasons.filter(~Exists(rows), to__isnull=False)
        for device, seat, about in missing.values_list("to", "whose", "pk"):
            yield Delivery(device_id=device, seat_id=seat, kind=kind, about=about)


def _forget() -> None:
    """A pause forgets a film's deliveries too, so that its waits are announced again after it."""
    running = Wait.objects.filter(pk=OuterRef("about"), seat=OuterRef("seat"), lapsed=False)
    running = running.exclude(game__status=Status.PAUSED.value)
    long_ago = Q(kind=Kind.END, seat__game__finished_at__lte=timezone.now() - LATELY)
    spent = Delivery.objects.filter((Q(kind__in=OF_A_WAIT) & ~Exists(running)) | long_ago)
    # Looking first, since even a delete of nothing waits for SQLite's one writer.
    if spent.exists():
        spent.delete()


def _next_bundle(chat: Chat) -> datetime:
    return max(timezone.now() + gathering_time(chat.game), chat.quiet_until)


def _store(wanted: Iterable[Delivery]) -> None:
    # A device or chat may have been deleted just now. The next round stores the rest.
    with suppress(IntegrityError):
        Delivery.objects.bulk_create(wanted, ignore_conflicts=True)
