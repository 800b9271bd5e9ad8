"""A player's own bookkeeping: how far they have read, what they are typing, what is held."""

from typing import Any

from django.utils.translation import gettext_noop

from games.actions import play
from games.actions.record import locked
from games.language.xcard import split_xcards
from games.models import Desk, Seat
from games.models.posts import LONGEST_POST
from zombiecinema.mailroom import keys

LONGEST_TYPING = 5 * LONGEST_POST
PUT_ASIDE = gettext_noop("You put this aside.")


def mark_read(seat: Seat, post: int) -> None:
    Desk.objects.get_or_create(seat=seat)
    Desk.objects.filter(seat=seat, read_up_to__lt=post).update(read_up_to=post)


def save_typing(seat: Seat, typed: dict[str, Any], token: str) -> bool:
    text = _storable(typed["text"])
    if text is None:
        return False
    Desk.objects.get_or_create(seat=seat)
    desk = Desk.objects.filter(seat=seat)
    unsent = desk.exclude(sent_token=token) if token else desk
    return bool(unsent.update(typed=typed | {"text": text}))


def clear_typing(seat: Seat, token: str) -> None:
    Desk.objects.update_or_create(seat=seat, defaults={"typed": {}, "sent_token": token})


def put_aside(seat: Seat, text: str) -> None:
    with locked(seat.game_id):
        play.hold(seat, _storable(text) or "", PUT_ASIDE)


def discard(seat: Seat, draft: int) -> None:
    with locked(seat.game_id):
        seat.drafts.filter(pk=draft).delete()


def _storable(text: str) -> str | None:
    """No row may show who typed an X-card, even one that is only half typed."""
    if len(text) > LONGEST_TYPING:
        return None
    xcards, rest = split_xcards(text)
    return keys.scrub(text if xcards is None else rest)
