"""A stretch of the thread, found by post numbers, so that its cost is the same in any film."""

from bisect import bisect_left
from dataclasses import dataclass

from games.audience import event_rows
from games.audience.cuts import Cuts
from games.audience.film import Film
from games.audience.thread import STANDS, Entry, Shown, thread
from games.models import Event, Game, Post
from games.rules.state import Kind

PAGE = 15
# How far an open page grows, as its reader reads on or the film goes on.
LONGEST_PAGE = 8 * PAGE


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
        return thread(film, self.events(game))

    def events(self, game: Game, lead_in: bool = False) -> list[Event]:
        """Returns the page's events; with `lead_in`, also those since the post before its first."""
        return event_rows.between(game, self.first if self.earlier else 1, self.later, lead_in)


@dataclass(frozen=True)
class PublicWindow(Window):
    """Counts only the posts that the public sees, so that no page is empty."""

    visible: tuple[int, ...]

    @staticmethod
    def visible_in(game: Game) -> tuple[int, ...]:
        """Returns the numbers of the posts that the public sees. It reads all of them."""
        rows = game.posts.exclude(kind=Kind.TALK).filter(status__in=STANDS).order_by("number")
        cuts = Cuts(game, public=True)
        return tuple(
            row.number
            for row in rows.only("number", "status", "seat", "html", "game")
            if cuts.html(row) or (row.status == Post.Status.GAP and not cuts.drops(row))
        )

    @classmethod
    def among(cls, post: int, visible: tuple[int, ...]) -> "PublicWindow":
        start = max(0, min(bisect_left(visible, post), len(visible) - PAGE))
        page = visible[start : start + PAGE] or (1,)
        return cls(page[0], page[-1], max(visible, default=1), visible)

    @property
    def earlier(self) -> int | None:
        start = bisect_left(self.visible, self.first)
        return self.visible[max(0, start - PAGE)] if start else None

    @property
    def later(self) -> int | None:
        return next((number for number in self.visible if number > self.last), None)

    def entries(self, game: Game, film: Film) -> list[Entry]:
        """Lists them without a gap whose words a caption beside it has too."""
        entries = super().entries(game, film)

        def repeats(index: int, post: Shown | None) -> bool:
            near = entries[max(index - 3, 0) : index + 3]
            return bool(post and post.is_gap and any(post.text in each.caption for each in near))

        return [entry for index, entry in enumerate(entries) if not repeats(index, entry.post)]
