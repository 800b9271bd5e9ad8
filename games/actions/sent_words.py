"""Whether the words in some composer have been posted since, from anywhere and by any button."""

from games.language.held import prose_of
from games.models import Event, Seat
from zombiecinema.selects import Select, marks, values

WORDED_EVENTS = ("posted", "gap_filled", "rewritten")
EVENTS = Select(Event, event=["data"])
STANDING = "SELECT title, text FROM games_post WHERE seat_id = %s AND status = 'standing'"
# The share of its words that a draft has in common with the post that it became.
REVISED = 2 / 3


class PostedSince:
    """What a seat has posted after an event. It costs no query while the film stands still."""

    def __init__(self, seat: Seat, event: int | None) -> None:
        self._passages: list[str] = []
        if event is None or event >= seat.game.last_event:
            return
        since = f"game_id = %s AND number > %s AND kind IN ({marks(WORDED_EVENTS)})"
        events = EVENTS.where(since, seat.game_id, event, *WORDED_EVENTS)
        numbers = [each.data["post"] for each in events if each.data["seat"] == seat.number]
        own = f"{STANDING} AND number IN ({marks(numbers)})"
        rows = values(own, seat.pk, *numbers) if numbers else []
        self._passages = [_spaced(passage) for row in rows for passage in row if passage]

    def is_exactly(self, text: str) -> bool:
        prose = self._prose(text)
        return bool(prose) and all(words in self._passages for words in prose)

    def includes(self, text: str) -> bool:
        prose, posted = self._prose(text), " ".join(self._passages)
        return bool(prose) and all(words in posted for words in prose)

    def resembles(self, text: str) -> bool:
        words = set(" ".join(self._prose(text)).split())
        posted = set(" ".join(self._passages).split())
        return bool(words) and len(words & posted) >= REVISED * len(words)

    def _prose(self, text: str) -> list[str]:
        return list(map(_spaced, prose_of(text))) if self._passages else []


def _spaced(text: str) -> str:
    return " ".join(text.split())
