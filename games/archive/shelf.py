"""Lists of films: the public shelf, and what a search finds there or among one's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models import Prefetch, QuerySet
from django.urls import reverse

from games.archive.filters import Filters
from games.archive.search import Hit, Search
from games.audience.film import Film
from games.models import Game, Seat
from zombiecinema.accounts.models import Player

FILMS_A_PAGE = 12
HITS_A_FILM, HITS_IN_ONE_FILM = 3, 50
NO_FILTERS = Filters()


@dataclass(frozen=True)
class Poster:
    film: Film
    path: str
    since: datetime
    # What a search found: its best hit, the best few, and in how many posts in all.
    hit: Hit | None = None
    hits: Sequence[Hit] = ()
    matching: int = 0

    @property
    def thread(self) -> str:
        return reverse("public_thread" if self.film.public else "film", args=[self.film.slug])

    @property
    def link(self) -> str:
        """Where its title leads: to the post that matches best, if there is one."""
        post = self.hit and self.hit.post
        return f"{self.thread}?post={post}#post-{post}" if post else self.path

    @property
    def starring(self) -> str:
        return self.film.names.listed(m.seat for m in self.film.members if m.cast)


@dataclass(frozen=True)
class Shelf:
    posters: list[Poster]
    page: int
    goes_on: bool


def public_shelf(
    page: int = 1, typed: str = "", size: int = FILMS_A_PAGE, filters: Filters = NO_FILTERS
) -> Shelf:
    films = Game.objects.public().order_by("-agreed_at", "-pk")
    return _shelf(films, page, typed, size, True, filters)


def own_shelf(player: Player, page: int, typed: str, filters: Filters = NO_FILTERS) -> Shelf:
    seats = player.seats.select_related("game").only(
        "left", "number", "game__stored_state", "player"
    )
    theirs = [seat.game_id for seat in seats if not seat.has_left]
    films = Game.objects.filter(pk__in=theirs).order_by("-last_move_at", "-pk")
    return _shelf(films, page, typed, FILMS_A_PAGE, False, filters)


def _shelf(
    films: QuerySet[Game], page: int, typed: str, size: int, public: bool, filters: Filters
) -> Shelf:
    films, most = filters.narrow(films), HITS_IN_ONE_FILM if filters.film else HITS_A_FILM
    search = Search(typed, public) if typed else None
    # One more than fits, to know whether there is a next page.
    start, stop = (page - 1) * size, page * size + 1
    if search:
        keys = list(islice(search.among(films), start, stop))
    else:
        keys = list(films.values_list("pk", flat=True)[start:stop])
    seated = Seat.objects.current().select_related("player").order_by("number")
    games = films.prefetch_related(Prefetch("seats", seated)).in_bulk(keys[:size])
    posters = []
    for game in (games[key] for key in keys if key in games):
        hits, matching = search.hits(game, most) if search else ([], 0)
        seats = list(game.seats.all())
        # A film may begin, and drop seats, between these queries.
        if (hits or not search) and len(seats) == len(game.stored_state["seats"]):
            path = game.public_path if public else game.get_absolute_url()
            since = game.agreed_at if public and game.agreed_at else game.last_move_at
            film, best = Film(game, seats, public), next(iter(hits), None)
            posters.append(Poster(film, path, since, best, hits, matching))
    return Shelf(posters, page, goes_on=len(keys) > size)
