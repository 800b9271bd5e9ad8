"""A stretch of the thread, found by post numbers, so that its cost is the same in any film."""

from dataclasses import dataclass

from django.db.models import Subquery

from games.audience.film import Film
from games.audience.thread import Entry, events_of, thread
from games.models import Event, Game

PAGE = 15
# How far a page that is open at the end of the film grows by itself.
LONGEST_PAGE = 4 * PAGE


@dataclass(frozen=True)
class Window:
    first: int
    last: int
    # How many posts the film has.
    posts: int

    @classmethod
    def starting(cls, post: int, posts: int) -> "Window":
        """The full page that starts at this post, or earlier if the thread ends too soon."""
        first = max(1, min(post, posts - PAGE + 1))
        return cls(first, min(first + PAGE - 1, posts), posts)

    @property
    def earlier(self) -> int | None:
        return max(1, self.first - PAGE) if self.first > 1 else None

    @property
    def later(self) -> int | None:
        return self.last + 1 if self.last < self.posts else None

    def entries(self, game: Game, film: Film) -> list[Entry]:
        """Lists the page's posts, each with whatever happened before the next one."""
        # The game was read first, and the film may have gone on since.
        rows = events_of(game).filter(number__lte=game.last_event)
        if self.earlier:
            rows = rows.filter(number__gte=_event_of(game, self.first))
        if self.later:
            rows = rows.filter(number__lt=_event_of(game, self.later))
        return thread(film, rows)


def _event_of(game: Game, post: int) -> Subquery:
    return Subquery(Event.objects.filter(post__game=game, post__number=post).values("number"))
