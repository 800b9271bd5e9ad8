"""Listing a film among the open tables, and ending that. Under the film's lock."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import listed_seats, lobby, publishing, seat_requests, table_notes
from games.audience.table_affairs import standing, waiting
from games.audience.tables import Vacancy, listing_of, vacant_seats
from games.door.moment import Matter, MatterKind
from games.door.problem import Problem
from games.door.strangers import ListFilm, checked_line
from games.lexicon.verbs import Verb, spell
from games.models import Game, Seat
from games.models.tables import Listing
from games.rules.state import MOST_PLAYERS, Status
from zombiecinema.accounts.limits import Limit

# A listing expires this long after its host was last heard from.
QUIET = timedelta(days=7)
LISTED = Limit("films listed", 10, timedelta(days=1))
# The size of table that a host gets who names no number of seats.
USUAL_PLAYERS = 4


def list_film(game: Game, host: Seat, wish: ListFilm) -> str:
    """Lists the film or changes its listing, and says how that stands."""
    assert host.player
    listing = listing_of(game) or Listing(game=game, language=host.player.language, seats=0)
    _check(game, host, listing)
    is_new = listing.status not in Listing.LIVE or Vacancy.of(listing).is_outdated
    # The table has agreed to a newcomer whom the host picks, not to just anyone.
    asks_anew = is_new or bool(wish.admits_anyone and not listing.admits_anyone)
    if asks_anew and not LISTED.allows(host.player_id):
        raise Problem(_("You can list {most} films a day.").format(most=LISTED.most))
    if is_new:
        if listing.pk and listing.host.player_id != host.player_id:
            # These were the word of the host before.
            listing.note, listing.admits_anyone = "", False
        listing.host, listing.mid_film = host, game.status != Status.CASTING
        listing.status, listing.listed_at = Listing.Status.PROPOSED, timezone.now()
        listing.announced = False
    if asks_anew:
        listing.asked, listing.agreed = [host.pk], [host.pk]
    listing.language = wish.language or listing.language
    if wish.admits_anyone is not None:
        listing.admits_anyone = wish.admits_anyone
    if wish.note is not None:
        listing.note = checked_line(wish.note)
    listing.expires_at, listing.ready_at = timezone.now() + QUIET, None
    listing.save()
    if is_new or wish.seats is not None:
        listing.seats = Vacancy.of(listing).filled + _make_room(game, wish.seats)
        listing.save(update_fields=["seats"])
    if wish.content_notes is not None:
        publishing.note_content(game, wish.content_notes)
    settle(listing)
    game.edited()
    return standing(Vacancy.of(listing))


def agree(game: Game, seat: Seat, agrees: bool) -> str:
    """Takes a player's word on a newcomer to their running film. One no ends the listing."""
    listing = _live(game)
    if not agrees:
        return unlist(game, seat)
    listing.agreed = sorted({*listing.agreed, seat.pk})
    listing.save(update_fields=["agreed"])
    settle(listing)
    game.edited()
    return standing(Vacancy.of(listing))


def unlist(game: Game, seat: Seat) -> str:
    listing = _live(game)
    if seat.pk != listing.host_id:
        if not listing.mid_film:
            raise Problem(_("Only the host can take the film off the open tables."))
        tell_the_host(listing, "tables/not_agreed.txt")
    close(listing)
    return _("The film is not listed any more.")


def settle(listing: Listing) -> None:
    """Opens a live listing if all agree, asks those who have not said, and sets the clocks."""
    vacancy = Vacancy.of(listing)
    missing = vacancy.yet_to_agree
    for seat in missing:
        if seat.pk not in listing.asked:
            listing.asked.append(seat.pk)
            context = {"table": vacancy.shown, "path": page_of(listing)}
            table_notes.ask(seat, "tables/may_we_list.txt", context, Matter(MatterKind.AGREE))
    status = Listing.Status.PROPOSED if missing else Listing.Status.OPEN
    if status == Listing.Status.OPEN != listing.status and len(listing.asked) > 1:
        tell_the_host(listing, "tables/all_agreed.txt")
    listing.status = status
    listing.save(update_fields=["asked", "status"])
    listed_seats.hold(vacancy)


def renew(listing: Listing) -> None:
    """Notes a sign of life from the host. The upkeep then moves the listed seats' clocks."""
    listing.expires_at, listing.checked_at_event = timezone.now() + QUIET, 0
    listing.save(update_fields=["expires_at", "checked_at_event"])


def close(listing: Listing, status: Listing.Status = Listing.Status.CLOSED) -> None:
    listing.status = status
    listing.save(update_fields=["status"])
    seat_requests.end(listing, waiting(listing))
    listed_seats.release(listing.game)
    listing.game.edited()


def page_of(listing: Listing) -> str:
    return reverse("listing", args=[listing.game.slug])


def tell_the_host(listing: Listing, template: str, **context: object) -> None:
    table_notes.write_to(listing.host, template, {"path": page_of(listing), **context})


def _live(game: Game) -> Listing:
    listing = listing_of(game)
    if not listing or listing.status not in Listing.LIVE or Vacancy.of(listing).is_outdated:
        raise Problem(_("This film is not listed."))
    return listing


def _check(game: Game, host: Seat, listing: Listing) -> None:
    if game.practice or game.sample:
        raise Problem(_("A practice film can't be listed."))
    if listing.status == Listing.Status.TAKEN_DOWN:
        raise Problem(_("A moderator has taken this film off the open tables."))
    if Listing.objects.filter(host__player=host.player_id, status=Listing.Status.TAKEN_DOWN):
        raise Problem(_("A moderator has taken a listing of yours down, so you can list no film."))
    if not (host.player and host.player.name):
        problem = _("A listing shows its host's name, so give yours first: {command}, or at {link}")
        link = settings.SITE_URL + reverse("account_settings")
        raise Problem(problem.format(command=spell(Verb.NAME, _("NAME")), link=link))


def _make_room(game: Game, wanted: int | None) -> int:
    """Returns how many seats to list. Before the film begins, it adds those that are lacking."""
    seats = game.seated()
    vacant = len(vacant_seats(game, seats))
    most = room_for_strangers(game, seats)
    if not most:
        raise Problem(_("This film has no free seat to list."))
    if wanted is None:
        wanted = usual_seats(game, seats)
    if not 1 <= wanted <= most:
        problem = _("The most seats that this film can list is {most}, and the fewest is 1.")
        raise Problem(problem.format(most=most))
    for _lacking in range(wanted - vacant):
        lobby.add_seat(game, None)
    return wanted


def room_for_strangers(game: Game, seats: list[Seat]) -> int:
    unbuilt = MOST_PLAYERS - len(seats) if game.status == Status.CASTING else 0
    return len(vacant_seats(game, seats)) + unbuilt


def usual_seats(game: Game, seats: list[Seat]) -> int:
    return len(vacant_seats(game, seats)) or max(1, USUAL_PLAYERS - len(seats))
