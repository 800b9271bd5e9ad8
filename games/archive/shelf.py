"""Lists of films: the public shelf, and what a search finds there or among one's own."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models import Prefetch, QuerySet

from games.archive.search import Hit, Search
from games.audience.film import Film
from games.models import Game, Seat
from zombiecinema.accounts.models import Player

FILMS_A_PAGE = 12


@dataclass(frozen=True)
class Poster:
    film: Film
    path: str
    since: datetime
    hit: Hit | None = None

    @property
    def starring(self) -> str:
        return self.film.names.listed(m.seat for m in self.film.members if m.cast)


@dataclass(frozen=True)
class Shelf:
    posters: list[Poster]
    page: int
    goes_on: bool


def public_shelf(page: int = 1, typed: str = "", size: int = FILMS_A_PAGE) -> Shelf:
    return _shelf(Game.objects.public().order_by("-agreed_at", "-pk"), page, typed, size, True)


def own_shelf(player: Player, page: int, typed: str) -> Shelf:
    seats = player.seats.select_related("game").only(
        "left", "number", "game__stored_state", "player"
    )
    theirs = [seat.game_id for seat in seats if not seat.has_left]
    films = Game.objects.filter(pk__in=theirs).order_by("-last_move_at", "-pk")
    return _shelf(films, page, typed, FILMS_A_PAGE, False)


def _shelf(films: QuerySet[Game], page: int, typed: str, size: int, public: bool) -> Shelf:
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
        hit, seats = search.hit(game) if search else None, list(game.seats.all())
        # A film may begin, and drop seats, between these queries.
        if (hit or not search) and len(seats) == len(game.stored_state["seats"]):
            path = game.public_path if public else game.get_absolute_url()
            since = game.agreed_at if public and game.agreed_at else game.last_move_at
            posters.append(Poster(Film(game, seats, public), path, since, hit))
    return Shelf(posters, page, goes_on=len(keys) > size)
