"""What a player has yet to read, as far as one page of the thread can tell."""

from dataclasses import dataclass

from games.audience.paging import Window
from games.audience.thread import Entry
from games.models import Seat
from games.rules import events as e
from games.rules.state import By


@dataclass(frozen=True)
class Bookmark:
    """The last post and the last event that a player was shown."""

    post: int = 0
    event: int = 0


@dataclass(frozen=True)
class Unread:
    # The event that the line marked "New" stands above.
    first_event: int | None
    posts: int
    # Whether there are unread posts before this page. Reading it then moves no bookmark.
    skipped: bool


def unread_in(window: Window, entries: list[Entry], mark: Bookmark, seat: Seat) -> Unread:
    first, own, after_post = None, 0, window.first - 1
    for entry in entries:
        if entry.post:
            after_post = entry.post.number
            is_new = after_post > mark.post
            if is_new and entry.post.seat_id == seat.pk:
                own, is_new = own + 1, False
        else:
            is_new = after_post >= mark.post and entry.number > mark.event
            is_new = is_new and not _is_own_doing(entry.event, seat)
        if is_new and first is None:
            first = entry.number
    return Unread(first, max(0, window.posts - mark.post - own), window.first > mark.post + 1)


def _is_own_doing(event: e.Event, seat: Seat) -> bool:
    if not isinstance(event, e.Answer | e.Challenged | e.SceneFramed | e.Entered):
        return False
    return event.seat == seat.number and getattr(event, "by", By.PLAYER) is By.PLAYER
