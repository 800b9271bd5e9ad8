"""A player's own data about playing with strangers, for their download."""

from typing import Any

from django.db.models import F

from games.models.tables import Listing, RemovalVote, TableAlert
from zombiecinema.accounts.models import Player


def strangers_data(player: Player) -> dict[str, Any]:
    """Holds nothing of who has blocked the player, or has voted to remove them."""
    listings = Listing.objects.filter(host__player=player).order_by("pk")
    votes = RemovalVote.objects.filter(voter__player=player).order_by("pk")
    requests = player.seat_requests.order_by("pk")
    return {
        "listings": list(
            listings.values("language", "note", "status", "listed_at", film=F("game__slug"))
        ),
        "seat_requests": list(requests.values("line", "created_at", table=F("listing__code"))),
        "table_alert": TableAlert.objects.filter(player=player).values("language", "tempo").first(),
        "blocked": list(player.blocks.order_by("pk").values("name", "created_at")),
        "votes_to_remove": list(
            votes.values("created_at", film=F("target__game__slug"), seat=F("target__number"))
        ),
    }
