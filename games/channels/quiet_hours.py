"""Nothing makes a player's phone ring while they are asleep or off."""

from datetime import timedelta

from django.utils import timezone

from games.models import Delivery
from zombiecinema.accounts.models import Player

# They may change their hours meanwhile.
LOOK_AGAIN = timedelta(minutes=10)


def holds(delivery: Delivery, player: Player) -> bool:
    """Says whether the delivery must wait for its player, and if so puts it off."""
    now = timezone.now()
    awake_at = player.hours.awake_at(now) if player.hours else now
    if awake_at > now:
        Delivery.objects.filter(pk=delivery.pk).update(due_at=min(awake_at, now + LOOK_AGAIN))
    return awake_at > now
