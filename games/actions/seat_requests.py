"""Mail to those who look for a seat, and the end of their requests. Under the film's lock."""

from collections.abc import Iterable, Mapping

from games.audience.tables import for_strangers
from games.models.tables import Listing, ListingKey, SeatRequest
from zombiecinema.accounts import notes
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail


def end(
    listing: Listing,
    requests: Iterable[SeatRequest],
    status: SeatRequest.Status = SeatRequest.Status.LAPSED,
) -> None:
    """Tells each player that there is no seat, in the same words whatever the reason."""
    for request in requests:
        request.status = status
        request.save(update_fields=["status"])
        notes.write_to(request.player, "tables/no_seat.txt", _facts(listing))


def write_to(
    listing: Listing,
    player: Player,
    template: str,
    context: Mapping[str, object],
    priority: OutgoingMail.Priority = OutgoingMail.Priority.NOTE,
    unsubscribe: str = "",
) -> None:
    """Sends a mail about the listing, which the player can answer though they have no seat."""
    key = ListingKey.objects.get_or_create(listing=listing, player=player)[0].key
    notes.write_to(player, template, {**_facts(listing), **context}, priority, unsubscribe, key)


def _facts(listing: Listing) -> dict[str, object]:
    return {"title": for_strangers(listing.game.title), "path": listing.get_absolute_url()}
