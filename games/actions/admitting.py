"""Asking for a seat at an open table, and the host's answer."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import listed_seats, listings, lobby, seat_requests, table_notes
from games.actions.record import locked
from games.audience.table_affairs import standing, waiting
from games.audience.tables import Vacancy, for_strangers, listing_of, open_to
from games.audience.track_record import track_record
from games.door.moment import Matter, MatterKind
from games.door.names import own_name
from games.door.problem import Code, Problem
from games.door.strangers import checked_line
from games.models import Game
from games.models.tables import Listing, SeatRequest
from zombiecinema.accounts.limits import Limit
from zombiecinema.accounts.models import Player

ASKED = Limit("seats asked for", 10, timedelta(days=1))
Status = SeatRequest.Status


def ask(listing: Listing, player: Player, line: str, name: str = "") -> SeatRequest:
    """Asks the host for a seat, or takes one if they admit anyone. Asking twice counts once."""
    line = checked_line(line)
    with locked(listing.game_id) as game:
        listing = Listing.objects.get(pk=listing.pk)
        listing.game = game
        earlier = listing.requests.filter(player=player).first()
        seated = Vacancy.of(listing).seats_player(player)
        if earlier and (seated or earlier.status == Status.WAITING):
            return earlier
        if seated:
            raise Problem(_("You have a seat at this table already."))
        if not _is_open_to(listing, player) or (earlier and earlier.status == Status.TURNED_AWAY):
            raise Problem(_("This table has no seat for you."), code=Code.NO_SEAT)
        if not (line or listing.admits_anyone):
            raise Problem(_("Write a line about yourself for the host."), code=Code.NEEDS_TEXT)
        if not player.name:
            player.name = own_name(name)
            player.save(update_fields=["name"])
        if not ASKED.allows(player.pk):
            raise Problem(_("You can ask for {most} seats a day.").format(most=ASKED.most))
        fresh = {"line": line, "status": Status.WAITING, "created_at": timezone.now()}
        request = listing.requests.update_or_create(player=player, defaults=fresh)[0]
        context = {
            "who": for_strangers(player.name),
            "line": for_strangers(line),
            "record": track_record(player),
            "path": listings.page_of(listing),
        }
        if listing.admits_anyone:
            _seat(listing, request)
            table_notes.write_to(listing.host, "tables/seat_taken.txt", context)
        else:
            matter = Matter(MatterKind.ADMIT, request.pk)
            table_notes.ask(listing.host, "tables/seat_asked.txt", context, matter)
        game.edited()
        return request


def withdraw(listing: Listing, player: Player) -> bool:
    with locked(listing.game_id) as game:
        if withdrawn := waiting(listing).filter(player=player).update(status=Status.LAPSED):
            game.edited()
        return bool(withdrawn)


def answer(game: Game, request_id: int, admits: bool) -> str:
    """Takes the host's answer to a request, and says what came of it. Under the film's lock."""
    listing = listing_of(game)
    request = listing.requests.filter(pk=request_id).first() if listing else None
    if not (listing and request):
        raise Problem(_("Nobody is asking for a seat."))
    who = for_strangers(request.player.name)
    ended = _("The request of {who} has ended, so nothing has changed.").format(who=who)
    if request.status == Status.ADMITTED:
        return _("{who} has been given a seat already.").format(who=who)
    if request.status != Status.WAITING and not admits:
        listing.requests.filter(pk=request.pk).update(status=Status.TURNED_AWAY)
        return _("{who} gets no seat in this film.").format(who=who)
    if request.status != Status.WAITING:
        return ended
    listings.renew(listing)
    game.edited()
    if not admits:
        seat_requests.end(listing, [request], Status.TURNED_AWAY)
        return _("We tell {who} that there is no seat for them.").format(who=who)
    if (vacancy := Vacancy.of(listing)).yet_to_agree:
        raise Problem(standing(vacancy))
    if not _is_open_to(listing, request.player):
        seat_requests.end(listing, [request])
        return ended
    _seat(listing, request)
    return _("{who} has a seat, and we tell them.").format(who=who)


def end_hopeless(listing: Listing) -> None:
    """Ends the requests that can no longer be granted, as when the table is full."""
    if listing.status == Listing.Status.OPEN:
        rows = waiting(listing)
        vacancy = Vacancy.of(listing)
        seated = [row.pk for row in rows if vacancy.seats_player(row.player)]
        rows.filter(pk__in=seated).update(status=Status.LAPSED)
        hopeless = [row for row in rows.all() if not _is_open_to(listing, row.player)]
        seat_requests.end(listing, hopeless)


def _is_open_to(listing: Listing, player: Player) -> bool:
    return player.is_active and bool(open_to(player, Listing.objects.filter(pk=listing.pk)))


def _seat(listing: Listing, request: SeatRequest) -> None:
    seat = lobby.admit(listing.game, request.player, Vacancy.of(listing).vacant[0])
    request.status, request.seat = Status.ADMITTED, seat
    request.save(update_fields=["status", "seat"])
    # Whoever comes by a listing has no need to be asked about it.
    listing.agreed.append(seat.pk)
    listing.save(update_fields=["agreed"])
    listed_seats.hold(Vacancy.of(listing))
    end_hopeless(listing)
