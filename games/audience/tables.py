"""A listed film as strangers see it. `OpenTable` is an allow-list: no address, slug or link."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import box
from games.audience.film import Film
from games.audience.masking import masked
from games.models import Game, Seat
from games.models.tables import Listing, PersonalBlock, SeatRequest, Tempo
from games.rules.state import Status
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import keys


@dataclass(frozen=True)
class OpenTable:
    path: str
    title: str
    setting: str
    note: str
    host: str
    language: str
    language_code: str
    pace: str
    terms: list[str]
    content_notes: list[str]
    players: int
    free: int
    admits_anyone: bool
    # The turn that a running film has reached, or 0.
    turn: int
    listed_at: datetime

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}{self.path}"

    @property
    def facts(self) -> str:
        free = ngettext("{count} free seat", "{count} free seats", self.free)
        pace = _("{pace} a move").format(pace=self.pace)
        return " · ".join([self.language, pace, free.format(count=self.free)])


class Vacancy:
    """What a listing offers, as its film stands."""

    def __init__(self, listing: Listing, seats: list[Seat], requests: Iterable[SeatRequest]):
        self.listing, self.game, self.seats = listing, listing.game, seats
        self.players = [seat for seat in seats if seat.player and not seat.has_left]
        admitted = {request.seat_id for request in requests}
        self.filled = sum(seat.pk in admitted for seat in self.players)
        self.vacant = vacant_seats(self.game, seats)
        self.free = max(0, min(len(self.vacant), listing.seats - self.filled))

    @classmethod
    def of(cls, listing: Listing) -> "Vacancy":
        return cls(listing, listing.game.seated_unlocked(), listing.requests.all())

    @property
    def is_outdated(self) -> bool:
        """Whether the film has begun or ended, or got another host, since it was listed."""
        state, hosts = self.game.state, [s for s in self.players if s.pk == self.listing.host_id]
        begun = state.status is not Status.CASTING
        same_stage = state.status is not Status.FINISHED and begun == self.listing.mid_film
        return not (same_stage and hosts and hosts[0].number == state.acting_host)

    @property
    def yet_to_agree(self) -> list[Seat]:
        """The present players of a running film who have not agreed to a newcomer."""
        present = present_players(self.game, self.seats) if self.listing.mid_film else []
        return [seat for seat in present if seat.pk not in self.listing.agreed]

    @property
    def is_open(self) -> bool:
        listing = self.listing
        live = listing.status == Listing.Status.OPEN and listing.expires_at > timezone.now()
        return live and self.free > 0 and not (self.is_outdated or self.yet_to_agree)

    def seats_player(self, player: Player) -> bool:
        return any(seat.player_id == player.pk for seat in self.players)

    def shown(self) -> OpenTable:
        listing, film = self.listing, Film(self.game, self.seats)
        host = next((seat.player for seat in self.seats if seat.pk == listing.host_id), None)
        return OpenTable(
            path=listing.get_absolute_url(),
            title=for_strangers(film.title),
            setting=for_strangers(film.setting),
            note=for_strangers(listing.note),
            host=for_strangers(host.name if host else ""),
            language=listing.get_language_display(),
            language_code=listing.language,
            pace=film.pace,
            terms=film.terms,
            content_notes=[str(box.CONTENT_NOTES[code]) for code in self.game.content_notes],
            players=len(self.players),
            free=self.free,
            admits_anyone=listing.admits_anyone,
            turn=film.turn,
            listed_at=listing.listed_at,
        )


def for_strangers(words: str) -> str:
    return masked(keys.scrub(words))


def listing_of(game: Game) -> Listing | None:
    listing = Listing.objects.filter(game=game).first()
    if listing:
        listing.game = game
    return listing


def vacant_seats(game: Game, seats: list[Seat]) -> list[Seat]:
    """The seats that a stranger could have, in the order in which they are given away.

    The seat of someone who has named a date for their return is never among them.
    """
    if game.status == Status.CASTING:
        vacant = [seat for seat in seats if seat.player is None or seat.has_left]
        return sorted(vacant, key=lambda seat: seat.has_left)
    vacant = [seat for seat in seats if seat.is_free and not seat.away_until]
    return sorted(vacant, key=lambda s: (not s.has_left, bool(game.state.seat(s.number).fate)))


def present_players(game: Game, seats: list[Seat]) -> list[Seat]:
    """Those who are neither away nor merely offered their seat."""
    here = {seat.number for seat in game.state.seats if not (seat.away or seat.offered)}
    return [seat for seat in seats if seat.player and seat.number in here]


def open_to(reader: Player | None, listings: QuerySet[Listing] | None = None) -> list[Vacancy]:
    """Returns the open tables, newest first, but none that the reader can't be seated at."""
    listings = Listing.objects.all() if listings is None else listings
    if reader:
        removed = reader.seats.filter(parting=Seat.Parting.REMOVED)
        listings = listings.exclude(game__in=removed.values("game"))
    seats = Seat.objects.current().select_related("player").order_by("number")
    rows = (
        listings.filter(status=Listing.Status.OPEN)
        .select_related("game")
        .prefetch_related(Prefetch("game__seats", seats), "requests")
        .order_by("-listed_at", "-pk")
    )
    apart = PersonalBlock.objects.apart_from(reader) if reader else set()
    found = []
    for row in rows:
        current = list(row.game.seats.all())
        # Without the lock, a seat may have come or gone between the two queries.
        if len(current) == len(row.game.stored_state["seats"]):
            vacancy = Vacancy(row, current, row.requests.all())
            if vacancy.is_open and apart.isdisjoint(seat.player_id for seat in vacancy.players):
                found.append(vacancy)
    return found


def suits(listing: Listing, language: str, tempo: str) -> bool:
    """Whether it is of this language and tempo. An empty one stands for any."""
    return language in ("", listing.language) and tempo in ("", Tempo.of(listing.game.pace))
