"""Brings listings and removal votes up to date with their films. It can run twice without harm."""

from django.db.models import F, Max, Q
from django.utils import timezone

from games.actions import admitting, listings, seat_requests, table_alerts, table_notes, voting_out
from games.actions.record import locked
from games.audience import people
from games.audience.table_affairs import waiting
from games.audience.tables import Vacancy, listing_of
from games.door.moment import Matter, MatterKind
from games.models.tables import Listing, RemovalVote


def films_due() -> set[int]:
    now = timezone.now()
    behind = Listing.objects.filter(status__in=Listing.LIVE).filter(
        ~Q(checked_at_event=F("game__last_event"))
        | Q(expires_at__lte=now)
        | Q(announced=False, status=Listing.Status.OPEN)
        | Q(requests__status="waiting", requests__created_at__lte=now - listings.QUIET)
    )
    voting = RemovalVote.objects.values_list("target__game", flat=True)
    return {*behind.values_list("game", flat=True), *voting}


def keep_up(game_id: int) -> None:
    with locked(game_id) as game:
        votes = RemovalVote.objects.filter(target__game=game)
        votes.exclude(pk__in=people.standing_votes()).delete()
        voting_out.count_again(game)
        listing = listing_of(game)
        if listing and listing.status in Listing.LIVE:
            _keep_up(listing)


def _keep_up(listing: Listing) -> None:
    now, vacancy = timezone.now(), Vacancy.of(listing)
    if last_post := listing.host.posts.aggregate(at=Max("created_at"))["at"]:
        listing.expires_at = max(listing.expires_at, last_post + listings.QUIET)
    listing.checked_at_event = listing.game.last_event
    listing.save(update_fields=["expires_at", "checked_at_event"])
    if vacancy.is_outdated or (listing.mid_film and not vacancy.free):
        listings.close(listing)
    elif listing.expires_at <= now:
        listings.close(listing)
        if vacancy.free:
            context = {"path": listings.page_of(listing), "days": listings.QUIET.days}
            table_notes.ask(listing.host, "tables/expired.txt", context, Matter(MatterKind.RELIST))
    else:
        listings.settle(listing)
        ignored = waiting(listing).filter(created_at__lte=now - listings.QUIET)
        seat_requests.end(listing, ignored)
        admitting.end_hopeless(listing)
        if not listing.announced and listing.status == Listing.Status.OPEN:
            table_alerts.announce(Vacancy.of(listing))
