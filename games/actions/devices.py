"""Keeps the browsers that a player wants to be notified on."""

import base64
import re

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.door.problem import Code, Problem
from games.models import Delivery, Device, PushKey
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.background.nudges import nudge
from zombiecinema.http import destinations

MOST_DEVICES = 10
# 65 bytes that begin with 4, and 16 bytes (RFC 8291).
P256DH = re.compile(r"B[A-P][\w-]{85}=?", re.A)
AUTH = re.compile(r"[\w-]{22}(?:==)?", re.A)


def site_key() -> PushKey:
    """Returns the site's key pair, which is made the first time."""
    if key := PushKey.objects.first():
        return key
    # Imported only now, since it would cost an idle site memory.
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    pair = ec.generate_private_key(ec.SECP256R1())
    private = pair.private_numbers().private_value.to_bytes(32)
    public = pair.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    made = {"private": _encoded(private), "public": _encoded(public)}
    return PushKey.objects.get_or_create(pk=1, defaults=made)[0]


def subscribe(player: Player, address: str, p256dh: str, auth: str, name: str) -> Device:
    """Stores a browser's subscription, and has a test sent. Raises `Problem` for a bad one."""
    if not (host := destinations.host_of(address)) or not (
        P256DH.fullmatch(p256dh) and AUTH.fullmatch(auth)
    ):
        raise Problem(_("Your browser gave us a subscription that we can't use."))
    if not destinations.is_listed(address, settings.PUSH_HOSTS):
        problem = _(
            "Your browser takes notifications through {host}, which this site does not send to. "
            "Whoever runs the site can allow it."
        )
        raise Problem(problem.format(host=host[:80]))
    with transaction.atomic():
        # Someone else may have used this browser before.
        Device.objects.filter(address=address).exclude(player=player).delete()
        facts = {"player": player, "p256dh": p256dh, "auth": auth, "name": name}
        device = Device.objects.update_or_create(address=address, defaults=facts)[0]
        latest = player.devices.order_by("-pk").values("pk")[:MOST_DEVICES]
        player.devices.exclude(pk__in=latest).delete()
        send_test(device)
    return device


def send_test(device: Device) -> None:
    if not limits.TEST_MESSAGES.allows(device.player_id):
        raise Problem(_("That is enough test messages for one hour."), code=Code.TOO_FAST)
    now = timezone.now()
    Device.objects.filter(pk=device.pk).exclude(trouble__in=["", "busy"]).update(rests_until=now)
    device.deliveries.update_or_create(kind=Delivery.Kind.TEST, defaults={"due_at": now})
    nudge("channels.send")


def _encoded(key: bytes) -> str:
    return base64.urlsafe_b64encode(key).decode().rstrip("=")
