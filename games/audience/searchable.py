"""A film's words as search goes by them: for the table, or as the public may read them."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.audience.cuts import Cuts
from games.audience.masking import masked, masked_html
from games.language.asides import may_have_aside
from games.language.keywords import prose_in
from games.models import Cut, Game, Post, Seat
from games.rules.state import Kind

PREMISE = ("title", "setting", "opening", "blurb")


def premise_of(game: Game, public: bool) -> str:
    text = " ".join(getattr(game, field) for field in PREMISE)
    return masked(text) if public else text


def with_cuts(films: QuerySet[Game]) -> set[int]:
    """Returns the films of which `Cuts` may leave out more than asides."""
    cut = Cut.objects.filter(post__game__in=films).values_list("post__game", flat=True)
    deleted = Seat.objects.filter(game__in=films, player__deleted=True)
    return {*cut.distinct(), *deleted.values_list("game", flat=True)}


def posts_of(game: Game, public: bool, has_cuts: bool = True) -> Iterator[tuple[int, str, str]]:
    """Yields each standing post's number, its kind, and its title and prose, in order."""
    posts = Post.objects.filter(game=game, status=Post.Status.STANDING).order_by("number")
    posts = posts.exclude(kind=Kind.TALK) if public else posts
    cuts = Cuts(game, public)
    # Not as `Post`s, which take longer to make than to search.
    rows = posts.values_list("pk", "seat", "number", "kind", "title", "html")
    for pk, seat, number, kind, title, html in rows:
        if has_cuts or may_have_aside(title + html):
            post = Post(pk=pk, seat_id=seat, title=title, html=html)
            title, html = (
                (cuts.title(post), cuts.html(post)) if public else (cuts.title(post) or title, html)
            )
        if public:
            title, html = masked(title), masked_html(html)
        yield number, kind, titled(title, html)


def titled(title: str, html: str) -> str:
    return f"{title}: {prose_in(html)}" if title else prose_in(html)
