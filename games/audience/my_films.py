"""All of one player's films, in the same few queries however many there are."""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import Count, OuterRef, Prefetch, Subquery
from django.db.models.functions import Coalesce

from games.audience.film import Debt, Film, Member
from games.models import Post, Seat
from games.rules.state import Status
from zombiecinema.accounts.models import Player

NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Listing:
    film: Film
    me: Member
    unread: int

    @property
    def owed(self) -> list[Debt]:
        return [debt for debt in self._debts if debt.member == self.me]

    @property
    def awaited(self) -> str:
        return self.film.names.listed({debt.member.seat for debt in self._debts})

    @property
    def due(self) -> datetime:
        return min((debt.deadline or NEVER for debt in self.owed), default=NEVER)

    @property
    def _debts(self) -> list[Debt]:
        return [] if self.film.status is Status.PAUSED else self.film.debts


@dataclass(frozen=True)
class MyFilms:
    waiting: list[Listing]
    running: list[Listing]
    shelved: list[Listing]
    finished: list[Listing]


def films_of(player: Player) -> MyFilms:
    films = MyFilms([], [], [], [])
    for listing in _listings(player):
        if listing.film.status is Status.FINISHED:
            films.finished.append(listing)
        elif listing.film.shelved:
            films.shelved.append(listing)
        else:
            (films.waiting if listing.owed else films.running).append(listing)
    films.waiting.sort(key=lambda listing: listing.due)
    return films


def _listings(player: Player) -> list[Listing]:
    unread = (
        Post.objects.filter(
            game=OuterRef("game"), number__gt=Coalesce(OuterRef("desk__read_up_to"), 0)
        )
        .exclude(seat=OuterRef("pk"))
        .values("game")
        .annotate(count=Count("pk"))
        .values("count")
    )
    seated = Seat.objects.current().select_related("player").order_by("number")
    seats = (
        Seat.objects.current()
        .filter(player=player)
        .select_related("game")
        .prefetch_related(Prefetch("game__seats", seated), "game__waits")
        .annotate(unread=Subquery(unread))
        .order_by("-game__last_move_at")
    )
    listings = []
    for seat in seats:
        table = list(seat.game.seats.all())
        # A film may begin, and drop seats, between these queries.
        if len(table) == len(seat.game.state.seats) and not seat.has_left:
            film = Film(seat.game, table)
            listings.append(Listing(film, film.member(seat.number), seat.unread or 0))
    return listings
