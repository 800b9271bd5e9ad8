"""A player's own bookkeeping: how far they have read, what they are typing, what is held."""

import hashlib
from datetime import timedelta
from typing import Any

from django.db.models.functions import Greatest
from django.utils import timezone

from games.actions import drafts
from games.actions.record import locked
from games.actions.submissions import new_token
from games.language.xcard import split_xcards
from games.models import Desk, Draft, Seat
from games.models.posts import LONGEST_POST
from zombiecinema.mailroom import keys

LONGEST_TYPING = 5 * LONGEST_POST
# An autosave that was on its way when its form was sent must not bring the text back.
IN_FLIGHT = timedelta(seconds=3)


def mark_read(seat: Seat, post: int, event: int = 0) -> None:
    """Moves the player's bookmark on, and never back."""
    further = _further(post, event)
    if not Desk.objects.filter(seat=seat).update(**further):
        Desk.objects.get_or_create(seat=seat)
        Desk.objects.filter(seat=seat).update(**further)


def _further(post: int, event: int) -> dict[str, Greatest]:
    return {"read_up_to": Greatest("read_up_to", post), "read_event": Greatest("read_event", event)}


def after_sending(seat: Seat, token: str, sent: str, post: int, event: int) -> None:
    """Does `clear_typing` and `mark_read`: in one query, if the desk is as the seat has it."""
    if hasattr(seat, "desk") and not _typed_elsewhere(seat.desk, token, sent):
        as_read = Desk.objects.filter(seat=seat, typed=seat.desk.typed)
        if as_read.update(typed={}, token=token, sent_at=timezone.now(), **_further(post, event)):
            return
    clear_typing(seat, token, sent)
    mark_read(seat, post, event)


def form_token(shown: str) -> str:
    """Returns a page's token, which also says which saved text it showed."""
    return f"{new_token()}.{_digest(_storable(shown) or '')}"


def save_typing(seat: Seat, typed: dict[str, Any], token: str) -> bool:
    text = _storable(typed["text"])
    desk = Desk.objects.get_or_create(seat=seat)[0]
    just_sent = desk.token == token and desk.sent_at and timezone.now() - desk.sent_at < IN_FLIGHT
    if text is None or just_sent:
        return False
    if others := _typed_elsewhere(desk, token, text):
        if not text.strip():
            return False
        put_aside(seat, others)
    Desk.objects.filter(seat=seat).update(typed=typed | {"text": text}, token=token, sent_at=None)
    return True


def clear_typing(seat: Seat, token: str, sent: str) -> None:
    desk = Desk.objects.get_or_create(seat=seat)[0]
    if not _typed_elsewhere(desk, token, sent):
        Desk.objects.filter(seat=seat).update(typed={}, token=token, sent_at=timezone.now())


def drop_typing(seat: Seat) -> None:
    """Empties the saved composer, unless it has been written to since the seat was read."""
    Desk.objects.filter(seat=seat, typed=seat.desk.typed).update(typed={})


def forget_form(seat: Seat) -> None:
    """Clears the desk's token and time, which would show whose form played an X-card."""
    Desk.objects.filter(seat=seat).update(token="", sent_at=None)


def _typed_elsewhere(desk: Desk, token: str, text: str) -> str:
    """Returns saved words that this form never had, which come from another tab or device."""
    saved: str = desk.typed.get("text", "")
    known = desk.token == token or token.endswith(f".{_digest(saved)}") or saved.strip() in text
    return "" if known else saved.strip()


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def put_aside(seat: Seat, text: str) -> None:
    with locked(seat.game_id):
        drafts.keep(seat, _storable(text) or "", Draft.Code.PUT_ASIDE)


def discard(seat: Seat, draft: int) -> None:
    with locked(seat.game_id):
        seat.drafts.filter(pk=draft).delete()


def _storable(text: str) -> str | None:
    """Returns the text without keys and X-cards, even half typed ones; None if it is too long."""
    if len(text) > LONGEST_TYPING:
        return None
    xcards, rest = split_xcards(text)
    return keys.scrub(text if xcards is None else rest)
