"""Nothing makes a player's phone ring while they are asleep or off."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Delivery
from zombiecinema.accounts.models import Player

# They may change their hours meanwhile.
LOOK_AGAIN = timedelta(minutes=2)


def quiet_until(player: Player) -> datetime | None:
    """Returns when the player's rest ends, if they are in one now."""
    now = timezone.now()
    awake_at = player.hours.awake_at(now) if player.hours else now
    return awake_at if awake_at > now else None


def holds(delivery: Delivery, player: Player) -> bool:
    """Says whether the delivery must wait for its player, and if so puts it off."""
    if until := quiet_until(player):
        again = min(until, timezone.now() + LOOK_AGAIN)
        Delivery.objects.filter(pk=delivery.pk).update(due_at=again)
    return until is not None
