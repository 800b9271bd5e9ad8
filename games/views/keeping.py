"""Keeps what is in a player's composer until it is sent, and no longer."""

from django.http import HttpRequest

from games.actions import desk, submissions
from games.actions.sent_words import PostedSince
from games.models import Seat
from games.rules import storage
from games.views.typed import Typed, token


def is_sent(request: HttpRequest, seat: Seat, typed: Typed) -> bool:
    """Whether this form has sent these very words before, or they were posted some other way."""
    text = typed.text.strip()
    if not text or len(text) > desk.LONGEST_TYPING:
        return False
    by_this_form = submissions.has_sent(token(request.POST), text)
    return by_this_form or PostedSince(seat, typed.since).is_exactly(text)


def has_gone_out(request: HttpRequest, seat: Seat, typed: Typed) -> bool:
    """Whether saved words were sent from another device, perhaps after more work on them there."""
    text = typed.text[: desk.LONGEST_TYPING]
    posted = PostedSince(seat, typed.since)
    revised = posted.resembles(text) and Typed.saved(seat).text != text
    return revised or posted.includes(text) or is_sent(request, seat, typed)


def keep_typing(request: HttpRequest, seat: Seat, typed: Typed) -> bool:
    """Saves what is in the composer, if the form has one. Returns whether it was saved."""
    if "text" not in request.POST:
        return False
    if is_sent(request, seat, typed):
        desk.clear_typing(seat, token(request.POST), typed.text)
        return False
    return save(request, seat, typed)


def save(request: HttpRequest, seat: Seat, typed: Typed) -> bool:
    if hasattr(seat, "desk") and seat.desk.typed.get("text") and not Typed.saved(seat).has_words:
        # They have been posted, and must not be put aside as another tab's.
        desk.drop_typing(seat)
    return desk.save_typing(seat, storage.dump(typed), token(request.POST))
