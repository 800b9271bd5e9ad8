"""A table's chat channel, on whichever service."""

import json
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.actions import chat as actions
from games.actions.record import locked
from games.audience import bulletin
from games.channels import planning, quiet_hours
from games.channels.bundles import bundle
from games.channels.channel import Channel, Parcel
from games.channels.dialects import DIALECTS
from games.door.chat import is_chat_id
from games.models import Chat, ChatSeat, Delivery, Seat
from games.models.channels import Trouble

Kind = Delivery.Kind
HEADERS = (("Content-Type", "application/json"),)


class TableChat(Channel):
    # Slack's limit. Discord names its own in each answer.
    pause = timedelta(seconds=1)

    def __init__(self, chat: Chat) -> None:
        self.chat, self.game, self.dialect = chat, chat.game, DIALECTS[chat.service]
        self.told_up_to = chat.told_up_to

    @property
    def hosts(self) -> list[str]:
        return settings.CHAT_HOSTS

    def pack(self) -> Parcel:
        """Takes a test alone, or else all that is waiting, due or not."""
        planning.plan_chats(Chat.objects.filter(pk=self.chat.pk))
        waiting = self.chat.deliveries.filter(due_at__isnull=False).select_related("seat__player")
        if not (rows := list(waiting)):
            return Parcel([])
        host = self.game.seated_unlocked()[self.game.state.acting_host - 1]
        with translation.override((host.player or self.chat.added_by).language):
            if tests := [row for row in rows if row.kind == Kind.TEST]:
                return self._parcel(tests, self._greeting(), [], {})
            return self._news([row for row in rows if not _is_held(row)])

    def settled(self, parcel: Parcel) -> None:
        chat = Chat.objects.filter(pk=self.chat.pk)
        untold = Seat.objects.current().filter(game=self.game, joined=True)
        if untold.filter(Q(in_chat=None) | Q(in_chat__told=False)).exists():
            with locked(self.game.pk) as game:
                if chat.exists():
                    actions.introduce(game, self.chat)
        chat.filter(told_up_to__lt=self.told_up_to).update(told_up_to=self.told_up_to)
        if parcel.body and all(row.kind != Kind.TEST for row in parcel.deliveries):
            quiet_until = timezone.now() + planning.quiet_time(self.game)
            chat.update(quiet_until=quiet_until)
            early = self.chat.deliveries.filter(due_at__lt=quiet_until).exclude(kind=Kind.TEST)
            early.update(due_at=quiet_until)

    def is_final(self, trouble: Trouble) -> bool:
        # The host is waiting to hear whether a new address works.
        if self.chat.reached_at is None:
            return trouble is not Trouble.BUSY
        return trouble in (Trouble.GONE, Trouble.UNLISTED)

    def give_up(self, trouble: Trouble) -> None:
        with locked(self.game.pk) as game:
            actions.stop(game, self.chat)

    def _greeting(self) -> list[bulletin.Item]:
        line = _(
            "This is a test from Zombie Cinema. This channel will hear whose move it is, the "
            "rolls, the deaths and the credits."
        )
        return [bulletin.Item(line)]

    def _news(self, rows: list[Delivery]) -> Parcel:
        items = bulletin.news(self.game, self.told_up_to)
        self.told_up_to = self.game.last_event
        waits = planning.open_waits().filter(game=self.game, seat__player__isnull=False)
        open_now = waits.in_bulk()
        fresh = [row for row in rows if row.kind in planning.OF_A_WAIT and row.about in open_now]
        called = ChatSeat.objects.filter(
            seat__in=[row.seat_id for row in fresh if row.kind == Kind.MENTION]
        )
        ids = {r.seat_id: r.chat_id for r in called if is_chat_id(r.chat_id, self.chat.service)}
        if not (items or ids or any(row.kind == Kind.MOVE for row in fresh)):
            return Parcel(rows)
        return self._parcel(rows, items, bulletin.turns(self.game, open_now.values()), ids)

    def _parcel(
        self,
        rows: list[Delivery],
        items: list[bulletin.Item],
        turns: list[bulletin.Turn],
        ids: dict[int, str],
    ) -> Parcel:
        message = bundle(self.dialect, self.game, items, turns, ids)
        payload = self.dialect.payload(message, sorted(set(ids.values())))
        return Parcel(rows, json.dumps(payload).encode(), HEADERS)


def _is_held(row: Delivery) -> bool:
    player = row.seat.player if row.seat and row.kind == Kind.MENTION else None
    return player is not None and quiet_hours.holds(row, player)
